"""The even grid of cells on which a video's concepts are found."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]

# A 700-second video gets 256 cells. The network expects a step every 20 cells or so, and departs
# from that where the video says so. So twice the length suggests a third more steps, not double.
_CELLS, _SECONDS, _GROWTH = 256, 700.0, 0.4


def cell_count(seconds: float, detail: float = 1.0) -> int:
    return max(1, round(detail * _CELLS * (seconds / _SECONDS) ** _GROWTH))


def frame_edges(times: NDArray[np.float64], length: float) -> NDArray[np.float64]:
    """Each frame stands for the time that is nearer to it than to any other."""
    return np.concatenate([[0.0], (times[1:] + times[:-1]) / 2, [max(length, times[-1])]])


def pooled(vectors: Vectors, edges: NDArray[np.float64], spans: NDArray[np.float64]) -> Vectors:
    """The mean over each (start, end) of a signal that is vectors[i] from edges[i] to the next."""
    index = (np.searchsorted(edges, spans, side="right") - 1).clip(0, len(vectors) - 1)
    used = slice(index.min(initial=len(vectors)), index.max(initial=0) + 1)
    area = np.cumsum(vectors[used] * np.diff(edges)[used, None], axis=0)
    reached = area[index - used.start] - (edges[index + 1] - spans)[..., None] * vectors[index]
    means = (reached[:, 1] - reached[:, 0]) / np.diff(spans).clip(min=1e-9)
    return np.asarray(means, np.float32)


def even_spans(start: float, end: float, count: int) -> NDArray[np.float64]:
    edges = np.linspace(start, end, count + 1)
    return np.stack([edges[:-1], edges[1:]], axis=1)


def unit(vectors: Vectors) -> Vectors:
    """Zero stays zero."""
    norms = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / norms.clip(min=1e-4), np.float32)


def centred(vectors: Vectors) -> Vectors:
    """Unit vectors of how each frame differs from its video's mean."""
    vectors = unit(vectors / max(float(np.abs(vectors).max()), 1e-30))
    return unit(vectors - vectors.mean(0))
