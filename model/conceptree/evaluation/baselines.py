"""Ways to cut a video that need no training."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from conceptree.clusters import kmeans
from conceptree.evaluation.segments import Span
from conceptree.steps.grid import centred, frame_edges
from conceptree.steps.similarity import block_sums
from conceptree.video.observations import Observations

_MOST_FRAMES = 3000  # the exact split's table grows with the square of this


def equal_split(length: float, count: int) -> list[Span]:
    """The paper's EqualDiv."""
    return between(np.linspace(0, length, count + 1).tolist())


def random_split(length: float, count: int, random: np.random.Generator) -> list[Span]:
    return between([0.0, *sorted(random.uniform(0, length, count - 1).tolist()), length])


def kernel_split(seen: Observations, count: int) -> list[Span]:
    """Kernel change points: the exact least-squares split of the centred unit frames."""
    stride = -(-len(seen.times) // _MOST_FRAMES)
    frames = centred(seen.embeddings)[::stride]
    table = block_sums(frames @ frames.T)
    ends = np.arange(len(table))
    sizes = ends[:, None] - ends
    inside = table.diagonal()[:, None] - 2 * table + table.diagonal()
    gains = np.where(sizes > 0, inside / sizes.clip(min=1), -np.inf)  # [end, start]
    best, links = np.where(ends == 0, 0.0, -np.inf), []
    for _ in range(min(count, len(frames))):
        ways = gains + best
        links.append(ways.argmax(1))
        best = ways[ends, links[-1]]
    cuts = [len(frames)]
    for link in reversed(links):
        cuts.insert(0, link[cuts[0]])
    return between(frame_edges(seen.times[::stride], seen.length)[cuts].tolist())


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


def between(edges: Sequence[float]) -> list[Span]:
    """The spans from each edge to the next, less the empty ones."""
    return [(start, end) for start, end in pairwise(edges) if end > start]
