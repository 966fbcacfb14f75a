"""Whether a concept type means the same step in every video of a task."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from conceptree.core.clusters import kmeans
from conceptree.observations.grid import Vectors, unit


class Frames(NamedTuple):
    """One video, frame by frame. None is a frame in no step, or in no concept."""

    steps: list[str | None]
    types: list[str | None]
    features: Vectors


def labels_at(
    times: NDArray[np.float64], spans: Sequence[tuple[float, float, str]]
) -> list[str | None]:
    """Where spans overlap, the one that starts later has the frame."""
    labels = np.full(len(times), None, object)
    for start, end, label in sorted(spans):
        labels[(times >= start) & (times < end)] = label
    return list(labels)


def matched_frames(
    steps: Sequence[Sequence[str | None]], labels: Sequence[Sequence[Hashable]]
) -> list[tuple[int, int]]:
    """Each video's (right, all) frames within true steps, after one Hungarian matching for all."""
    videos = [
        [pair for pair in zip(*video, strict=True) if pair[0] is not None]
        for video in zip(steps, labels, strict=True)
    ]
    pairs = [pair for video in videos for pair in video if pair[1] is not None]
    rows, columns = (list(dict.fromkeys(pair[side] for pair in pairs)) for side in (0, 1))
    counts = np.zeros((len(rows), len(columns)))
    for step, label in pairs:
        counts[rows.index(step), columns.index(label)] += 1
    matching = zip(*linear_sum_assignment(counts, maximize=True), strict=True)
    right = {(rows[row], columns[column]) for row, column in matching}
    return [(sum(pair in right for pair in video), len(video)) for video in videos]


def kmeans_labels(videos: Sequence[Frames]) -> list[list[int]]:
    """The baseline: k-means on one task's frames, told how many different steps there are."""
    count = len({step for video in videos for step in video.steps} - {None})
    points = unit(np.concatenate([video.features for video in videos]))
    _, labels = kmeans(points, max(count, 1), np.random.default_rng(0), tries=1)
    ends = np.cumsum([len(video.steps) for video in videos])
    return [part.tolist() for part in np.split(labels, ends[:-1])]
