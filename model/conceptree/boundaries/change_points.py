"""Kernel change-point detection, which needs no training."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from conceptree.boundaries.similarity import block_sums
from conceptree.observations.grid import centred, frame_edges
from conceptree.observations.record import Observations

_MOST_FRAMES = 3000  # the exact split's table grows with the square of this


def kernel_split(seen: Observations, count: int) -> list[tuple[float, float]]:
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


def between(edges: Sequence[float]) -> list[tuple[float, float]]:
    """The spans from each edge to the next, less the empty ones."""
    return [(start, end) for start, end in pairwise(edges) if end > start]
