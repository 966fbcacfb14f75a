"""A transcript as the readers take it: timed words, in sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

import numpy as np

from conceptree.core.hierarchy import Evidence, TimedText
from conceptree.language.terms import terms
from conceptree.language.tokens import printed_words
from conceptree.language.vocabulary import in_language, vocabulary_of
from conceptree.observations.record import Observations
from conceptree.observations.sentences import sentences


class Word(NamedTuple):
    start: float
    end: float
    text: str
    printed: str  # as the transcript has it, with the space before it if there is one


@dataclass(frozen=True)
class Script:
    words: list[Word]
    sentences: list[range]  # of words; they tile them
    language: str | None = "en"

    @classmethod
    def of(cls, seen: Observations) -> Self:
        """Words have the times at which they were heard. A subtitle's share its time evenly."""
        said = [_words(x.text, seen.language) for x in sentences(seen.transcript, seen.language)]
        texts = [word for sentence in said for word in sentence]
        starts, ends = _letter_times(seen.words or seen.transcript)
        places = pairwise([0, *accumulate(len(text) for text, _ in texts)])
        words = [
            Word(round(starts[first], 3), round(ends[last - 1], 3), *text)
            for (first, last), text in zip(places, texts, strict=True)
        ]
        edges = [0, *accumulate(len(sentence) for sentence in said if sentence)]
        return cls(words, [range(*pair) for pair in pairwise(edges)], seen.language)

    @cached_property
    def terms(self) -> list[frozenset[str]]:
        """Each word's."""
        with in_language(self.language):
            return [terms(word.text) for word in self.words]

    def texts(self, places: Iterable[int]) -> list[str]:
        return [self.words[place].text for place in places]

    def text(self, places: Iterable[int]) -> str:
        """As it is written, which in some scripts is without spaces."""
        return "".join(self.words[n].printed for n in places).lstrip()

    def sentences_of(self, places: range) -> list[range]:
        """Those that have one of these words."""
        first, last = np.searchsorted(self._starts, [places[0], places[-1]], side="right")
        return self.sentences[first - 1 : last]

    def evidence(self, places: range) -> Evidence:
        """The whole sentences in which these words are said."""
        around = self.sentences_of(places)
        start, end = self.words[around[0][0]].start, self.words[around[-1][-1]].end
        text = self.text(range(around[0].start, around[-1].stop))
        return Evidence(kind="speech", start=round(start, 2), end=round(end, 2), text=text)

    @cached_property
    def _starts(self) -> np.ndarray[tuple[int], np.dtype[np.intp]]:
        return np.array([sentence.start for sentence in self.sentences], np.intp)


def _words(sentence: str, language: str | None) -> list[tuple[str, str]]:
    """Each closed up, and as it is printed."""
    vocabulary = vocabulary_of(language)
    each = (vocabulary.pieces(x) if vocabulary else [x] for x in printed_words(sentence))
    return [
        ("".join(piece.split()), " " * (not place) + piece)
        for pieces in each
        for place, piece in enumerate(pieces)
    ]


def _letter_times(lines: Sequence[TimedText]) -> tuple[list[float], list[float]]:
    """When each character but the spaces starts and ends."""
    starts: list[float] = []
    ends: list[float] = []
    for line in lines:
        edges = np.linspace(line.start, line.end, len("".join(line.text.split())) + 1).tolist()
        starts += edges[:-1]
        ends += edges[1:]
    return starts, ends
