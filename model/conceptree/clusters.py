"""k-means that survives what videos hold: repeated frames, and fewer frames than clusters."""

import warnings

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.vq import kmeans2, vq


def kmeans(
    points: NDArray[np.float32], count: int, random: np.random.Generator, tries: int = 3
) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """At most `count` centres, and each point's nearest: the best of a few starts."""
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # an emptied cluster
        starts = [_spread_out(points, count, random) for _ in range(tries)]
        found = [kmeans2(points, start, 20, minit="matrix")[0] for start in starts]
    centres = min(found, key=lambda centres: (vq(points, centres)[1] ** 2).sum())
    return centres, vq(points, centres)[0].astype(np.int64)


def _spread_out(
    points: NDArray[np.float32], count: int, random: np.random.Generator
) -> NDArray[np.float32]:
    """k-means++, which stops when no point is left apart. SciPy's divides by zero then."""
    squares = (points**2).sum(1)
    chosen, distances = [int(random.integers(len(points)))], np.full(len(points), np.inf)
    while len(chosen) < count:
        to_last = squares + squares[chosen[-1]] - 2 * points @ points[chosen[-1]]
        distances = np.minimum(distances, np.where(to_last > 1e-5 * squares.max(), to_last, 0))
        if not distances.any():
            break
        chosen.append(int(random.choice(len(points), p=distances / distances.sum())))
    return points[chosen]
