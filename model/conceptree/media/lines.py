"""Timed words, joined into lines that a person can read."""

from collections.abc import Iterable

from conceptree.core.hierarchy import TimedText

_PAUSE = 1.0
_LONGEST_LINE = 12.0  # seconds, for scripts that put no space between words
_WORDS_TO_A_COMMA = 10
_MOST_WORDS = 18


def sentences(words: Iterable[TimedText]) -> list[TimedText]:
    """A word's text starts with the space that goes before it. Punctuation may come by itself."""
    lines: list[TimedText] = []
    for word in words:
        spoken = any(character.isalnum() for character in word.text)
        if not lines or ((spoken or word.text.startswith(" ")) and _ends(lines[-1], word)):
            lines.append(word.model_copy(update={"text": word.text.lstrip()}))
        else:
            line = lines[-1]
            end = max(line.end, word.end) if spoken else line.end
            lines[-1] = TimedText(start=line.start, end=end, text=line.text + word.text)
    return lines


def _ends(line: TimedText, following: TimedText) -> bool:
    spaced, count = following.text.startswith(" "), len(line.text.split())
    if not spaced and following.text.isascii():
        return False  # the rest of "3.5" or "one-pan"
    return (
        following.start - line.end > _PAUSE
        or following.end - line.start > _LONGEST_LINE
        or line.text.endswith((".", "?", "!", "。", "？", "！"))
        or (spaced and count >= (_WORDS_TO_A_COMMA if line.text.endswith(",") else _MOST_WORDS))
    )
