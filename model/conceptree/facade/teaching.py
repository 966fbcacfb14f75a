"""Teaching from corrected videos, by their stored frames, so that no video is opened."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from conceptree.activities.names import mostly_among
from conceptree.cooking.recipe import read_recipe
from conceptree.datasets.collection import TrueSpan
from conceptree.observations.record import Observations
from conceptree.search.frames import Frames
from conceptree.search.question import ENCODER

__all__ = ["CorrectedVideo", "SeenVideo", "Taught", "TrueSpan", "recipe_agrees"]


class SeenVideo(NamedTuple):
    length: float
    frames: Frames


class CorrectedVideo(NamedTuple):
    name: str
    seen: SeenVideo
    steps: Sequence[TrueSpan]


class Taught:
    """Learns from the videos, and writes its checkpoint to `path`."""

    def __init__(self, videos: Sequence[CorrectedVideo], path: Path) -> None:
        from conceptree.training.video.teaching import Lesson, save_taught, teach

        lessons = [Lesson(name, _observations(seen), steps) for name, seen, steps in videos]
        self._model, _ = teach(lessons)
        self.checkpoint = save_taught(self._model, lessons, path)
        self.names = [name for task in self._model.config.tasks for name in task.names_in_order()]

    def recognises(self, video: SeenVideo) -> bool:
        """Whether it shows a task that was taught."""
        from conceptree.video.taught.model import SAME_TASK

        return self._model.recognise(_observations(video)).likeness >= SAME_TASK


def recipe_agrees(commentary: str, names: Sequence[str]) -> bool:
    """Whether a recipe's steps are mostly those that were taught."""
    return mostly_among(read_recipe(commentary).steps, names)


def _observations(video: SeenVideo) -> Observations:
    return Observations(video.length, video.frames.times, video.frames.vectors, ENCODER)
