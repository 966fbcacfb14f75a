"""A transcript as sentences of timed words, each short enough for the writer."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from conceptree.core.hierarchy import Evidence, TimedText
from conceptree.language.english import is_number
from conceptree.language.kitchen import VERBS

_MOST_WORDS, _MOST_IN_A_PIECE = 32, 12
_PAUSE = 2.0  # seconds between lines, which ends a sentence
_OPENERS = frozenset({"then", "now", "so", "next", "once", "after", "first", "finally"})
_BEFORE_A_THING = frozenset({"a", "an", "the", "of", "one", "half", "quarter"})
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

    def pieces(self) -> list["Utterance"]:
        return [Utterance(part) for part in _parts(self.words, _MOST_IN_A_PIECE)]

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
    return [Utterance(part) for run in runs for part in _parts(run, _MOST_WORDS)]


def _timed_words(line: TimedText) -> list[Word]:
    """A line is taken as spoken at an even pace, letter by letter."""
    said = line.text.split()
    letters = [0, *accumulate(len(word) + 1 for word in said)]
    times = [line.start + (line.end - line.start) * n / max(letters[-1], 1) for n in letters]
    return [Word(*span, word) for span, word in zip(pairwise(times), said, strict=True)]


def _ends_sentence(word: str) -> bool:
    """Whisper trails off with "..." where a passage ends in mid-sentence."""
    ends = word.endswith((".", "?", "!")) and not word.endswith("...")
    return ends and word.lower() not in _SHORT_FORMS


def _parts(run: list[Word], most: int) -> list[list[Word]]:
    """A run-on sentence is cut where a new clause most likely begins."""

    def clause_begins(n: int) -> tuple[int, int]:
        before, word, following = (each.text.lower() for each in run[n - 1 : n + 2])
        opens = (word in _OPENERS and before != "and") or (word == "and" and following in _OPENERS)
        if is_number(before) or before in _BEFORE_A_THING or "half" in (word, following):
            return -1, n  # within an amount
        return 3 * opens + 2 * before.endswith(",") + (word == "and" or word in VERBS), n

    parts, start, fewest = [], 0, most // 4
    while len(run) - start > most:
        last = min(start + most, len(run) - fewest)
        cut = max(range(start + fewest, last + 1), key=clause_begins)
        parts.append(run[start:cut])
        start = cut
    return [*parts, run[start:]]
