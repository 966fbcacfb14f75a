"""What the tree builder asks of a checkpoint, of whatever kind."""

from collections.abc import Sequence
from typing import Protocol

from conceptree.boundaries.placement import Placed
from conceptree.captions.caption import Caption, Family
from conceptree.core.hierarchy import Notice
from conceptree.observations.footage import Footage, Seconds
from conceptree.observations.record import Observations


class Reading(Protocol):
    """A checkpoint at work on one video."""

    footage: Footage
    warnings: list[Notice]

    def steps(self, detail: float) -> Seconds:
        """The high concepts' spans, in order."""

    def place(self, recipe: Sequence[str]) -> Placed:
        """The spans of those steps of a recipe that occur."""

    def actions(self, steps: Seconds, detail: float) -> list[Seconds]:
        """The low concepts' spans, which tile each step."""

    def named(
        self, actions: Sequence[Seconds], given: Sequence[Caption] | None, detail: float | None
    ) -> list[Family]:
        """Captions and concept types. `given` are the steps' captions, where those are known.

        With a `detail`, neighbouring steps that would be called the same may be joined.
        """


class VideoModel(Protocol):
    ignored_options: tuple[str, ...]

    def read(self, seen: Observations, draft: bool) -> Reading:
        """A `draft` makes do with few frames, and leaves out whatever is slow."""
