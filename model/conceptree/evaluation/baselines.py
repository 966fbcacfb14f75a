"""Ways to cut a video that need no training."""

import numpy as np
from numpy.typing import NDArray

from conceptree.boundaries.change_points import between
from conceptree.core.clusters import kmeans
from conceptree.evaluation.segments import Span
from conceptree.observations.grid import centred, frame_edges
from conceptree.observations.record import Observations


def equal_split(length: float, count: int) -> list[Span]:
    """The paper's EqualDiv."""
    return between(np.linspace(0, length, count + 1).tolist())


def random_split(length: float, count: int, random: np.random.Generator) -> list[Span]:
    return between([0.0, *sorted(random.uniform(0, length, count - 1).tolist()), length])


def clustered_split(seen: Observations, count: int, random: np.random.Generator) -> list[Span]:
    """The paper's Clustering: k-means on each frame's features and its place in time.

    The paper gives no weights. Here time varies as much as the features do in all, and the
    clusters, put in order of time, each take a run as long as they are large.
    """
    frames = centred(seen.embeddings)
    place = (seen.times - seen.times.mean()) / max(seen.times.std(), 1e-9)
    _, labels = kmeans(np.column_stack([frames, place]).astype(np.float32), count, random)
    order = sorted(set(labels.tolist()), key=lambda label: place[labels == label].mean())
    cuts: NDArray[np.int64] = np.cumsum([0, *(int((labels == label).sum()) for label in order)])
    return between(frame_edges(seen.times, seen.length)[cuts].tolist())
