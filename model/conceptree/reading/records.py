"""What every reader answers with, and the protocol that they share."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from conceptree.core.hierarchy import Notice
from conceptree.reading.script import Script

Kind = Literal["action", "caution", "need"]  # what is needed is only listed, and not yet used
GET = "get "  # makes an action of what is needed


class Written(NamedTuple):
    """A record as a reader words it."""

    kind: Kind
    text: str
    confidence: float


class Passage(NamedTuple):
    """A stretch of the speech that tells something, and what a reader made of it."""

    words: range
    written: list[Written]
    owed: frozenset[int]  # the words that its records must have, even if it takes a quote
    warns: frozenset[int] = frozenset()  # the words that belong to a caution
    idle: frozenset[int] = frozenset()  # the words that tell nothing: a record needs others too
    wanted: frozenset[int] = frozenset()  # more words, that a good record has; the rest is an aside


class Notes(NamedTuple):
    """A reader's account of a whole script. What is in no passage is an aside."""

    passages: list[Passage]  # in order, and apart
    void: frozenset[int] = frozenset()  # the words that were withdrawn, or are an advert
    names: Sequence[range] = ()  # where each thing that is made is first named
    turns: Sequence[float] = ()  # for each sentence, the probability that a chapter starts with it


class Record(NamedTuple):
    """One that has passed the check, with the words that it rests on."""

    kind: Kind
    text: str
    confidence: float
    words: range
    quoted: bool = False


class Outline(NamedTuple):
    """What a reader sees in one action, among the others."""

    opens: float  # the probability that a step starts with it
    ingredients: list[range]  # among its words, parted at spaces
    unspaced: tuple[str, ...] = ()  # its ingredients in a script that has no spaces


class Reader(Protocol):
    supplied: frozenset[str]  # the terms that it may write though they were not said
    general: frozenset[str] | None  # the same for a title, such as "sauce"; None allows any
    usual: frozenset[str]  # the types of steps that many videos have
    warnings: list[Notice]

    def read(self, script: Script) -> Notes: ...

    def read_again(
        self, script: Script, notes: Notes, lacking: Mapping[range, Sequence[int]]
    ) -> list[list[list[Written]]]:
        """For each passage that failed the check, with the words that it lacks: other answers."""

    def outline(self, actions: Sequence[str]) -> list[Outline]: ...

    def titles(self, subject: str, steps: Sequence[Sequence[str]]) -> list[list[Written]]:
        """For each step's actions, what it may be called, the best first. May be nothing."""

    def summaries(self, said: Sequence[str]) -> list[list[Written]]:
        """For each stretch of speech, instructions that sum it up. May be none."""

    def headings(self, said: str) -> list[Written]:
        """What a stretch of talk may be called. May be nothing."""
