"""A concept's name, and a step with its named actions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conceptree.core.hierarchy import CaptionSource
from conceptree.observations.footage import Seconds


class Caption(NamedTuple):
    text: str
    source: CaptionSource
    confidence: float
    concept_type: str = ""


class Family(NamedTuple):
    """A step's caption, and its actions with theirs. A flat model's steps have no children."""

    caption: Caption
    actions: Seconds
    children: list[Caption]


def spans_of(actions: Sequence[Seconds]) -> Seconds:
    """The steps that these actions tile."""
    return np.array([(each[0, 0], each[-1, 1]) for each in actions])
