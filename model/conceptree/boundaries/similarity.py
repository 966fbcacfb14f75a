"""Features of a video's self-similarity matrix, which are alike under any encoder."""

import numpy as np
from numpy.typing import NDArray

from conceptree.observations.grid import Vectors, unit

COORDINATES = 16
_REACHES = np.array([-40, -20, -10, -5, -2, -1, 0, 1, 2, 5, 10, 20, 40])
_PAIRS = np.triu_indices(len(_REACHES) - 1)
_LAGS = (1, 2, 4, 8, 16)
FEATURES = 2 * len(_PAIRS[0]) + len(_LAGS) + 5


def slow_coordinates(cells: Vectors) -> Vectors:
    """(cells, COORDINATES): the directions in which the video changes most slowly.

    This is slow feature analysis. It keeps what lasts for a step, and drops head and hand motion.
    """
    x = (cells - cells.mean(0)).astype(np.float64)
    # eigh, since an SVD may fail to converge on repeated frames.
    variances, directions = np.linalg.eigh(x @ x.T if len(x) < x.shape[1] else x.T @ x)
    keep = max(1, min(4 * COORDINATES, len(x) // 3))
    variances, directions = variances[-keep:].clip(min=1e-6), directions[:, -keep:]
    white = directions if len(x) < x.shape[1] else x @ directions / np.sqrt(variances)
    white = white * np.sqrt(variances / (variances + 0.02 * variances[-1]))
    change = np.diff(white, axis=0)
    jitter = change.T @ change + np.diag(1 - (white**2).sum(0)) * 2
    slowest = white @ np.linalg.eigh(jitter)[1][:, :COORDINATES] * (variances[-1] > 1e-5)
    padded = np.pad(slowest, ((0, 0), (0, COORDINATES - slowest.shape[1])))
    return unit(padded.astype(np.float32))


def surroundings(cells: Vectors, coordinates: Vectors) -> Vectors:
    """(cells, FEATURES): how the stretches around each cell's start resemble each other."""
    count = len(cells)
    likeness = cells @ cells.T
    place = (np.arange(count) + 0.5) / count
    apart = np.abs(place[:, None] - place) * count > 20
    recurrence = (likeness.clip(min=0) ** 2 * apart).sum(1) / apart.sum(1).clip(min=1)
    ends = np.exp(-np.stack([place, 1 - place], axis=1) * count / 4)
    steadiness = [likeness.diagonal(min(lag, count - 1)).mean() for lag in _LAGS]
    columns = [
        np.tile(steadiness, (count, 1)) * 4 - 2,
        _standard(_window_likeness(likeness)),
        _standard(_window_likeness(coordinates @ coordinates.T)),
        _standard(np.stack([recurrence, likeness.diagonal()], axis=1)),
        ends * 2,
        place[:, None] * 2 - 1,
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def block_sums(likeness: NDArray[np.floating]) -> NDArray[np.float64]:
    """table[i, j] is the sum of likeness[:i, :j]."""
    return np.pad(likeness.cumsum(0, dtype=np.float64).cumsum(1), ((1, 0), (1, 0)))


def cohesion(vectors: Vectors, longest: int) -> NDArray[np.float64]:
    """(cells + 1, longest), laid out like a lattice's scores: what a span's mean explains of it."""
    table = block_sums(vectors @ vectors.T)
    end = np.arange(len(table))[:, None]
    start = (end - np.arange(1, longest + 1)).clip(min=0)
    inside = table[end, end] - 2 * table[start, end] + table[start, start]
    return np.asarray(inside / (end - start).clip(min=1))


def _window_likeness(likeness: Vectors) -> NDArray[np.float64]:
    table = block_sums(likeness)
    edges = (np.arange(len(likeness))[:, None] + _REACHES).clip(0, len(likeness))
    corners = table[edges[:, :, None], edges[:, None, :]]
    sums = np.diff(np.diff(corners, axis=1), axis=2)
    sizes = np.diff(edges, axis=1).clip(min=1)
    means = sums / (sizes[:, :, None] * sizes[:, None, :])
    return np.asarray(means[:, _PAIRS[0], _PAIRS[1]])


def _standard(columns: NDArray[np.floating]) -> NDArray[np.floating]:
    return np.asarray((columns - columns.mean(0)) / (columns.std(0) + 0.02))
