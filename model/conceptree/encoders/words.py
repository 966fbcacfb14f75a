"""What a speech recogniser writes."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from conceptree.core.hierarchy import TimedText
from conceptree.language.scripts import UNSPACED


class Word(TimedText):
    """Its text has its punctuation, and the space that goes before it in scripts that have one."""

    probability: float


def whole_words(pieces: Iterable[Word]) -> list[Word]:
    """Tokens, punctuation and the rest of "3.5" join the word before, which is as sure as the
    least sure of them. Punctuation counts for neither its time nor its probability."""
    words: list[Word] = []
    for piece in pieces:
        spoken = any(character.isalnum() for character in piece.text)
        last = words[-1] if words else None
        apart = spoken and last and UNSPACED.search(last.text + piece.text)
        if not last or apart or (piece.text.startswith(" ") and last.text.strip()):
            words.append(piece)
            continue
        update: dict[str, object] = {"text": last.text + piece.text}
        if spoken:
            update["end"] = max(last.end, piece.end)
            update["probability"] = min(last.probability, piece.probability)
        words[-1] = last.model_copy(update=update)
    return [word for word in words if word.text.strip()]


def sureness(words: Sequence[Word]) -> float:
    """Their mean probability, and 0 for none."""
    return fmean(word.probability for word in words) if words else 0.0
