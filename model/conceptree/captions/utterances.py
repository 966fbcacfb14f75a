"""A transcript as sentences of timed words, each short enough for the writer."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from conceptree.core.hierarchy import Evidence, TimedText

_MOST_WORDS, _FEWEST_WORDS = 32, 8
_PAUSE = 2.0  # seconds between lines, which ends a sentence
_OPENERS = frozenset({"then", "now", "so", "next", "once", "after", "first", "finally"})
_SHORT_FORMS = frozenset({"tbsp.", "tsp.", "oz.", "lb.", "lbs.", "approx."})


class Word(NamedTuple):
    start: float
    end: float
    text: str


class Utterance(NamedTuple):
    words: list[Word]

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def evidence(self) -> Evidence:
        start, end = round(self.words[0].start, 2), round(self.words[-1].end, 2)
        return Evidence(kind="speech", start=start, end=end, text=self.text)


def utterances(lines: Sequence[TimedText]) -> list[Utterance]:
    runs: list[list[Word]] = []
    for word in (word for line in lines for word in _timed_words(line)):
        last = runs[-1][-1] if runs else None
        if last is None or word.start - last.end > _PAUSE or _ends_sentence(last.text):
            runs.append([])
        runs[-1].append(word)
    return [Utterance(part) for run in runs for part in _parts(run)]


def _timed_words(line: TimedText) -> list[Word]:
    """A line is taken as spoken at an even pace, letter by letter."""
    said = line.text.split()
    letters = [0, *accumulate(len(word) + 1 for word in said)]
    times = [line.start + (line.end - line.start) * n / max(letters[-1], 1) for n in letters]
    return [Word(*span, word) for span, word in zip(pairwise(times), said, strict=True)]


def _ends_sentence(word: str) -> bool:
    return word.endswith((".", "?", "!")) and word.lower() not in _SHORT_FORMS


def _parts(run: list[Word]) -> list[list[Word]]:
    """A run-on sentence is cut where a new clause most likely begins."""

    def clause_begins(n: int) -> tuple[int, int]:
        before, word, following = (each.text.lower() for each in run[n - 1 : n + 2])
        opens = (word in _OPENERS and before != "and") or (word == "and" and following in _OPENERS)
        return 3 * opens + 2 * before.endswith(",") + (word == "and"), n

    parts, start = [], 0
    while len(run) - start > _MOST_WORDS:
        last = min(start + _MOST_WORDS, len(run) - _FEWEST_WORDS)
        cut = max(range(start + _FEWEST_WORDS, last + 1), key=clause_begins)
        parts.append(run[start:cut])
        start = cut
    return [*parts, run[start:]]
