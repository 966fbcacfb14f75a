"""Teaching by correcting: a checkpoint from the names and times of a few videos' steps."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress
from operator import not_
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from conceptree.activities.names import is_placeholder, name_key
from conceptree.boundaries.lattice import Floats
from conceptree.core.checkpoint import Checkpoint, save_checkpoint
from conceptree.core.errors import ConceptreeError
from conceptree.core.options import Options
from conceptree.core.progress import Progress
from conceptree.core.weights import half_weights
from conceptree.datasets.collection import TRUTH, Item, TrueSpan, is_collection, read_truth
from conceptree.features.observed_video import ObservedVideo, Seconds
from conceptree.observations.grid import unit
from conceptree.observations.item import observe_item
from conceptree.observations.record import Observations
from conceptree.training.video.demonstrations import read_demonstrations, training_items
from conceptree.video.frame_space import encoder_of
from conceptree.video.taught.model import (
    GAP,
    UNNAMED,
    Task,
    TaskConfig,
    TaughtConfig,
    TaughtModel,
    TaughtStep,
    grid_of,
)

_RIDGE = 6.0
_MOST_STILLS = 4000  # in a checkpoint: 6 MB
_SHARED_NAMES = 1 / 3  # of the fewer, for two lessons to be of one task
_EDGE_WIDTH = 1.5  # cells
_NO_NAMES = "No step has a name to learn. A placeholder such as “Part 3” teaches nothing."


class Lesson(NamedTuple):
    """A corrected video."""

    name: str
    seen: Observations
    steps: Sequence[TrueSpan]


def train_taught(sources: Sequence[Path], out: Path, log: Path, progress: Progress) -> Path:
    def observe(item: Item) -> Observations:
        return observe_item(item, Options(speech=False), progress=progress)

    lessons = []
    for source in sources:
        if not (is_collection(source) and (source / TRUTH).is_file()):
            message = f"--use-times needs a collection with a {TRUTH}, and {source} is none."
            raise ConceptreeError("missing_training_data", message)
        truth = read_truth(source)
        items = [item for item in training_items([source]) if item.id in truth]
        if not items:
            message = f"{source / TRUTH} has no line for any item that is there to train on."
            raise ConceptreeError("missing_training_data", message)
        videos = read_demonstrations(items, observe, progress)
        lessons += [Lesson(video.name, video.seen, truth[video.name].high) for video in videos]
    model, error = teach(lessons)
    line = {"stage": "steps", "epoch": 1, "squared error": error}
    log.write_text(json.dumps(line) + "\n", encoding="utf-8")
    return save_taught(model, lessons, out / "video.safetensors").path


def save_taught(model: TaughtModel, lessons: Sequence[Lesson], path: Path) -> Checkpoint:
    encoder = encoder_of(lessons[0].seen)
    return save_checkpoint(path, "video", encoder, model.config, half_weights(model))


def teach(lessons: Sequence[Lesson]) -> tuple[TaughtModel, float]:
    """The model, and its mean squared error on the lessons."""
    for lesson in lessons:
        if encoder_of(lesson.seen) != encoder_of(lessons[0].seen):
            raise ConceptreeError(
                "wrong_encoder",
                f"{lesson.name} gives {encoder_of(lesson.seen)}, but {lessons[0].name} gives "
                f"{encoder_of(lessons[0].seen)}. One checkpoint reads one encoder's frames.",
            )
    lessons = [lesson for lesson in lessons if _named(lesson)]
    if not lessons:
        raise ConceptreeError("nothing_to_teach", _NO_NAMES)
    groups = _by_task(lessons)
    kept = max(_MOST_STILLS // len(lessons), 1)
    tasks = [_described(group, kept) for group in groups]
    model = TaughtModel(TaughtConfig(dimension=lessons[0].seen.embeddings.shape[1], tasks=tasks))
    model.space.fit([lesson.seen.embeddings for lesson in lessons])
    fitted = [_fit(task, group) for task, group in zip(model.tasks, groups, strict=True)]
    grams, products, errors = zip(*fitted, strict=True)
    for task, product in zip(model.tasks, products, strict=True):
        task.marks.copy_(torch.from_numpy(_ridge(np.sum(grams, axis=0), product)))
    return model, float(np.mean(errors))


def _by_task(lessons: Sequence[Lesson]) -> list[list[Lesson]]:
    """The lessons, grouped by the names that they share."""

    def names(group: list[Lesson]) -> set[str]:
        return {name_key(step.text) for lesson in group for step in _named(lesson)}

    def alike(ours: set[str], theirs: set[str]) -> bool:
        return len(ours & theirs) >= _SHARED_NAMES * min(len(ours), len(theirs))

    groups: list[list[Lesson]] = []
    for lesson in lessons:
        joins = [alike(names([lesson]), names(group)) for group in groups]
        joined = [*chain.from_iterable(compress(groups, joins)), lesson]
        groups = [*compress(groups, map(not_, joins)), joined]
    return groups


def _described(lessons: Sequence[Lesson], kept: int) -> TaskConfig:
    spellings = Counter(step.text for lesson in lessons for step in _named(lesson))
    names = {name_key(text): text for text, _ in reversed(spellings.most_common())}
    numbers = {key: number for number, key in enumerate(names)}

    def taught(step: TrueSpan, length: float) -> TaughtStep:
        start, end = max(step.start / length, 0), min(step.end / length, 1)
        return TaughtStep(numbers[name_key(step.text)], start, end)

    def shown(lesson: Lesson, time: float) -> int:
        under = (step.text for step in lesson.steps if step.start <= time < step.end)
        return next((numbers.get(name_key(text), UNNAMED) for text in under), GAP)

    steps = [[taught(step, lesson.seen.length) for step in _named(lesson)] for lesson in lessons]
    stills = [
        [shown(lesson, time) for time in lesson.seen.times[_spread(lesson, kept)]]
        for lesson in lessons
    ]
    return TaskConfig(names=list(names.values()), lessons=steps, stills=stills)


def _spread(lesson: Lesson, most: int) -> NDArray[np.intp]:
    frames = len(lesson.seen.times)
    return np.linspace(0, frames - 1, min(most, frames)).round().astype(np.intp)


def _fit(task: Task, lessons: Sequence[Lesson]) -> tuple[Floats, Floats, float]:
    """Returns the two sides of the names' normal equations, and the mean squared error."""
    names, steps = len(task.config.names), task.config.lessons
    examples = [_examples(*each, names) for each in zip(lessons, steps, strict=True)]
    cells, shares, edges = (np.vstack(part) for part in zip(*examples, strict=True))
    # A brief step has few cells, so each counts for more.
    targets = np.hstack([shares / np.sqrt(shares.mean(0) * names + 1e-3), edges])
    gram, product = cells.T @ cells, cells.T @ targets
    weights = _ridge(gram, product)
    task.looks.copy_(torch.from_numpy(weights[:-2]))
    task.edges.copy_(torch.from_numpy(weights[-2:]))
    task.centres.copy_(torch.from_numpy(unit(product.T[:names].astype(np.float32))))
    frames = [ObservedVideo(lesson.seen).frames for lesson in lessons]
    task.means.copy_(torch.from_numpy(np.array([each.mean(0) for each in frames])))
    kept = [_spread(x, len(own)) for x, own in zip(lessons, task.config.stills, strict=True)]
    stills = [unit(each[at] - each.mean(0)) for each, at in zip(frames, kept, strict=True)]
    task.stills.copy_(torch.from_numpy(np.vstack(stills)))
    return gram, product[:, :names], float(np.mean((cells @ weights.T - targets) ** 2))


def _ridge(gram: Floats, product: Floats) -> Floats:
    return np.asarray(np.linalg.solve(gram + _RIDGE * np.eye(len(gram)), product).T, np.float64)


def _named(lesson: Lesson) -> list[TrueSpan]:
    inside = [x for x in lesson.steps if max(x.start, 0) < min(x.end, lesson.seen.length)]
    return sorted((x for x in inside if not is_placeholder(x.text)), key=lambda step: step.start)


def _examples(lesson: Lesson, steps: list[TaughtStep], names: int) -> tuple[Floats, Floats, Floats]:
    """Its cells; each one's share of each name and of a gap; and its nearness to starts and ends.

    A cell under a placeholder could be any step, so it is left out.
    """
    spans = grid_of(lesson.seen)
    times = np.array([step[1:] for step in steps]) * lesson.seen.length
    shares = _covered(spans, times) @ np.eye(names + 1)[[step.name for step in steps]]
    unnamed = np.array([(x.start, x.end) for x in lesson.steps if is_placeholder(x.text)])
    unknown = _covered(spans, unnamed.reshape(-1, 2)).sum(1)
    usable = (unknown < 0.01) | (shares.sum(1) > 0)
    shares[:, -1] = (1 - shares.sum(1) - unknown).clip(min=0)
    shares /= shares.sum(1, keepdims=True).clip(min=1)
    distances = (spans.mean(1)[:, None, None] - times) / spans[0, 1] / _EDGE_WIDTH
    edges = np.exp(-(distances**2) / 2).max(1)
    cells = ObservedVideo(lesson.seen).cells(spans).astype(np.float64)
    return cells[usable], shares[usable], edges[usable]


def _covered(cells: Seconds, spans: Seconds) -> Floats:
    """(cells, spans): the share of each cell that lies in each span."""
    shared = np.minimum(cells[:, 1:], spans[:, 1]) - np.maximum(cells[:, :1], spans[:, 0])
    return np.asarray(shared.clip(min=0) / cells[0, 1])
