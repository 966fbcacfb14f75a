"""What corrected videos teach: how each named step looks, how long it takes, and what follows."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from scipy.ndimage import gaussian_filter1d
from torch import Tensor, nn, zeros

from conceptree.features.observed_video import ObservedVideo, Seconds
from conceptree.observations import grid
from conceptree.observations.grid import Vectors
from conceptree.observations.record import Observations
from conceptree.video.frame_space import FrameSpace

# Recognition.likeness: from the first, a checkpoint that was asked to will name a video's steps.
# From the second, the video is taken for another recording of the task without being asked.
POSSIBLY_SAME_TASK, SAME_TASK = 0.25, 0.35
_PLACE_SPREAD = 0.35  # of a video's length: how far a step may lie from its usual place
_PEAK_WIDTH = 2  # cells
_COPIED = 0.7, 0.9  # two frames' cosine, less their video's mean: unrelated, and the same footage
_MOSTLY_COPIED = 0.4
UNNAMED, GAP = -2, -1  # as indices, they follow the names


class TaughtStep(NamedTuple):
    name: int
    start: float  # as shares of its video
    end: float


class TaskConfig(BaseModel):
    """Corrected videos that share their steps' names, such as the recordings of one recipe."""

    names: list[str]
    lessons: list[list[TaughtStep]]  # each video's named steps, in order
    stills: list[list[int]]  # of each video's kept frames: its name, or UNNAMED or GAP

    def middles(self) -> list[list[float]]:
        """Of each name's steps."""
        steps = [step for lesson in self.lessons for step in lesson]
        return [
            [(step.start + step.end) / 2 for step in steps if step.name == name]
            for name in range(len(self.names))
        ]

    def names_in_order(self) -> list[str]:
        usual = [np.mean(middles) for middles in self.middles()]
        return [self.names[name] for name in np.argsort(usual)]


class TaughtConfig(BaseModel):
    design: Literal["taught"] = "taught"
    dimension: int  # of a frame
    tasks: list[TaskConfig]


class Task(nn.Module):
    """Every buffer is fitted in training/video/teaching.py, to ObservedVideo.cells."""

    looks: Tensor  # (names + 1, dimension): ridge regression for each name, and for a gap
    edges: Tensor  # (2, dimension): the same for any step's start, and for its end
    marks: Tensor  # (names, dimension): the same against the other tasks' lessons too
    centres: Tensor  # (names, dimension): each name's mean cell
    means: Tensor  # (lessons, dimension): of each one's frames
    stills: Tensor  # (frames, dimension): some of each lesson's, less its mean, to know a copy by

    def __init__(self, config: TaskConfig, dimension: int) -> None:
        super().__init__()
        self.config, names = config, len(config.names)
        self.register_buffer("looks", zeros(names + 1, dimension))
        self.register_buffer("edges", zeros(2, dimension))
        self.register_buffer("marks", zeros(names, dimension))
        self.register_buffer("centres", zeros(names, dimension))
        self.register_buffer("means", zeros(len(config.lessons), dimension))
        self.register_buffer("stills", zeros(sum(map(len, config.stills)), dimension))


@dataclass(frozen=True)
class Recognition:
    """A video beside a task."""

    task: Task
    spans: Seconds  # its grid
    cells: Vectors
    likeness: float
    distinctness: float  # its likeness in what parts this task from the others
    copies: Vectors  # (cells, names + 2), from 0 to 1: it is a lesson's own footage of that name

    def pooled(self, vectors: Vectors, steps: Seconds) -> Vectors:
        return grid.pooled(vectors, np.append(self.spans[:, 0], self.spans[-1, 1]), steps)

    def fits(self, steps: Seconds, names: NDArray[np.intp]) -> Vectors:
        """How like its name each step looks, as a cosine; 0 for a step never taught."""
        centres = np.pad(grid.unit(self.task.centres.cpu().numpy()), ((0, 1), (0, 0)))
        cosines = (grid.unit(self.pooled(self.cells, steps)) * centres[names]).sum(1)
        copied = self.pooled(self.copies, steps)[np.arange(len(steps)), names]
        return np.asarray(np.maximum(cosines, copied) * centres[names].any(1))


class TaughtModel(nn.Module):
    def __init__(self, config: TaughtConfig) -> None:
        super().__init__()
        self.config = config
        self.space = FrameSpace(config.dimension, 1)
        self.tasks = [Task(task, config.dimension) for task in config.tasks]
        self.stored = nn.ModuleList(self.tasks)

    def recognise(self, seen: Observations) -> Recognition:
        """The task that the video is most like."""
        observed, spans = ObservedVideo(seen), grid_of(seen)
        own = observed.cells(spans)
        each = (_beside(task, observed, spans, own) for task in self.tasks)
        return max(each, key=lambda video: video.distinctness)


def grid_of(seen: Observations) -> Seconds:
    return grid.even_spans(0, seen.length, grid.cell_count(seen.length))


def places_of(cells: Vectors) -> Seconds:
    """(cells, 1): each one's middle, as a share of the video."""
    return (np.arange(len(cells))[:, None] + 0.5) / len(cells)


def _beside(task: Task, observed: ObservedVideo, spans: Seconds, cells: Vectors) -> Recognition:
    centres, marks = (grid.unit(each.cpu().numpy()) for each in (task.centres, task.marks))
    copies, mean = _copies(task, observed.frames)
    copies = grid.pooled(copies, observed.edges, spans)
    # Taking away a video's mean takes away its kitchen. But the mean of a lesson's excerpt is
    # its few steps, so that is seen from the lesson's mean.
    if (copied := float(copies.sum(1).mean())) > _MOSTLY_COPIED:
        cells = grid.unit(grid.pooled(observed.frames, observed.edges, spans) - mean)
    smooth = grid.unit(gaussian_filter1d(cells, _PEAK_WIDTH, axis=0))
    usual = [np.mean(middles) for middles in task.config.middles()]
    near = np.exp(-(((places_of(cells) - usual) / _PLACE_SPREAD) ** 2) / 2)
    # The mean of each step's best cosine near its usual place.
    likeness, distinctness = (float((smooth @ x.T * near).max(0).mean()) for x in (centres, marks))
    return Recognition(task, spans, cells, max(likeness, copied), max(distinctness, copied), copies)


def _copies(task: Task, frames: Vectors) -> tuple[Vectors, Vectors]:
    """Recognition.copies for each frame, and the mean of the lesson that they are most like."""
    names, means = task.config.stills, task.means.cpu().numpy()
    stills = np.split(task.stills.cpu().numpy(), np.cumsum(list(map(len, names)))[:-1])
    cosines = [grid.unit(frames - x) @ own.T for x, own in zip(means, stills, strict=True)]
    joined = np.hstack(cosines)
    nearest = np.eye(len(task.config.names) + 2)[np.concatenate(names)[joined.argmax(1)]]
    copies = nearest * np.interp(joined.max(1, keepdims=True), _COPIED, (0, 1))
    return copies.astype(np.float32), means[np.argmax([each.max(1).mean() for each in cosines])]
