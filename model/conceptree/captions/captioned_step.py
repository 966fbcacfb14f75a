"""A step with its actions, each with its caption."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conceptree.core.caption import Caption, unnamed
from conceptree.features.observed_video import Seconds


class CaptionedStep(NamedTuple):
    """A step's caption, and its actions with theirs. A flat model's steps have no children."""

    caption: Caption
    actions: Seconds
    children: list[Caption]


def unnamed_step(actions: Seconds) -> CaptionedStep:
    return CaptionedStep(unnamed(), actions, [unnamed()] * len(actions))


def spans_of(actions: Sequence[Seconds]) -> Seconds:
    """The steps that these actions tile."""
    return np.array([(each[0, 0], each[-1, 1]) for each in actions])
