"""A concept's name, and a step with its named actions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conceptree.core.hierarchy import CaptionSource, Evidence
from conceptree.observations.footage import Seconds


class Caption(NamedTuple):
    text: str
    source: CaptionSource
    confidence: float
    concept_type: str = ""
    evidence: tuple[Evidence, ...] = ()


class Told(NamedTuple):
    """An action that is said or written, with the time of its words."""

    start: float
    end: float
    caption: Caption
    opens: float = 0.5  # the probability that a step starts with it
    ingredients: tuple[range, ...] = ()  # among its caption's words
    dish: int = 0  # which of the things that the video makes it belongs to
    unspaced: tuple[str, ...] = ()  # its ingredients in a script that has no spaces

    @property
    def names(self) -> list[str]:
        """Its ingredients'."""
        words = self.caption.text.split()
        names = [" ".join(words[x.start : x.stop]).strip(",.;:!?()") for x in self.ingredients]
        return [*names, *self.unspaced]


class Family(NamedTuple):
    """A step's caption, and its actions with theirs. A flat model's steps have no children."""

    caption: Caption
    actions: Seconds
    children: list[Caption]


def evidence_of_both(one: Caption, other: Caption) -> tuple[Evidence, ...]:
    return (*one.evidence, *(x for x in other.evidence if x not in one.evidence))


def unnamed(concept_type: str = "") -> Caption:
    """The tree builder numbers it: "Part 3"."""
    return Caption("", "none", 0.0, concept_type)


def is_learned(caption: Caption) -> bool:
    """Whether it comes from a checkpoint's own commentary, and not from one picture."""
    return bool(caption.text) and not caption.evidence


def unnamed_family(actions: Seconds) -> Family:
    return Family(unnamed(), actions, [unnamed()] * len(actions))


def spans_of(actions: Sequence[Seconds]) -> Seconds:
    """The steps that these actions tile."""
    return np.array([(each[0, 0], each[-1, 1]) for each in actions])
