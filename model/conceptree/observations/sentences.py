"""A transcript's lines as sentences, in any script, with or without punctuation."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from conceptree.core.hierarchy import TimedText
from conceptree.language.scripts import ends_sentence, joined, sentence_starts, word_count
from conceptree.language.signposts import turns

_PAUSE = 2.0  # seconds between lines, which ends a sentence
_MOST_WORDS = 45  # a transcript with fewer full stops than this allows is not punctuated
_ENOUGH_WORDS = 10  # without punctuation, a sentence ends with the line that brings it this far
_BEFORE_A_TURN = re.compile(
    r"(?<!\bright)(?<!\bfor)(?<!\bthe)(?<!\band)(?<!\bso)(?<!\bokay)(?<!\bnow) "
    r"(?=(?:(?:and|so|okay|alright) )+(?:now|next|first|finally|let's|the next)\b|now |let's )"
)


def sentences(lines: Sequence[TimedText], language: str | None) -> list[TimedText]:
    stops = sum(len(sentence_starts(x.text)) - 1 + ends_sentence(x.text) for x in lines)
    punctuated = stops * _MOST_WORDS >= sum(word_count(line.text) for line in lines)
    found: list[TimedText] = []
    for piece in (piece for line in lines for piece in _pieces(line, punctuated)):
        if (
            not found
            or ends_sentence(found[-1].text)
            or piece.start - found[-1].end > _PAUSE
            or word_count(found[-1].text) >= (_MOST_WORDS if punctuated else _ENOUGH_WORDS)
            or (not punctuated and word_count(found[-1].text) > 2 and turns(piece.text, language))
        ):
            found.append(piece)
        else:
            text = joined(found[-1].text, piece.text)
            found[-1] = TimedText(start=found[-1].start, end=piece.end, text=text)
    return found


def _pieces(line: TimedText, punctuated: bool) -> Iterator[TimedText]:
    """A line is taken as spoken at an even pace, letter by letter."""
    starts = set(sentence_starts(line.text))
    if not punctuated or word_count(line.text) > _MOST_WORDS * len(starts):
        starts |= {found.end() for found in _BEFORE_A_TURN.finditer(line.text)}
    pace = (line.end - line.start) / max(len(line.text), 1)
    for first, last in pairwise([*sorted(starts), len(line.text)]):
        if text := line.text[first:last].strip():
            start, end = (round(line.start + at * pace, 3) for at in (first, last))
            yield TimedText(start=start, end=end, text=text)
