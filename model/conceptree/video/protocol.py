"""What the tree builder asks of a checkpoint, of whatever kind."""

from collections.abc import Sequence
from typing import Protocol

from conceptree.boundaries.atoms import Atoms
from conceptree.boundaries.from_recipe import Placed
from conceptree.boundaries.grouper import Grouper
from conceptree.captions.captioned_step import CaptionedStep
from conceptree.core.hierarchy import Level, Notice
from conceptree.features.observed_video import ObservedVideo, Seconds
from conceptree.observations.record import Observations
from conceptree.reading.instructions import Instructions


class Inference(Protocol):
    """A checkpoint at work on one video."""

    observed: ObservedVideo
    warnings: list[Notice]
    instructions: Instructions  # what its speech tells
    atoms: Atoms
    grouper: Grouper | None
    taught: bool  # a person showed where such steps lie, so the speech must not move them

    def steps(self, detail: float) -> Seconds:
        """The high concepts' spans, in order."""

    def place(self, recipe: Sequence[str]) -> Placed:
        """The spans of those steps of a recipe that occur."""

    def actions(self, steps: Seconds, detail: float) -> list[Seconds]:
        """The low concepts' spans, which tile each step."""

    def named(self, actions: Sequence[Seconds], recipe: Sequence[str]) -> list[CaptionedStep]:
        """The checkpoint's own captions, empty where it has none. A `recipe` has a line a step."""

    def type_of(self, text: str, level: Level) -> str:
        """The concept type of a caption from another source, if the checkpoint has one for it."""


class VideoModel(Protocol):
    ignored_options: tuple[str, ...]

    def infer(self, seen: Observations, draft: bool) -> Inference:
        """A `draft` makes do with few frames, and leaves out whatever is slow."""
