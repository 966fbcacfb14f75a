"""The paper's way to boundaries: warp the regenerated sequence onto the real one."""

import numpy as np
from numpy.typing import NDArray


def concept_ends(real: NDArray[np.floating], regenerated: NDArray[np.floating]) -> list[int]:
    """Where each concept ends: one past the real step on which its last vector lands.

    `real` is (steps, d), and `regenerated` is (concepts, vectors, d). The last end is len(real).
    An end that equals the one before it means a concept with no step of its own.
    """
    vectors = regenerated.reshape(-1, real.shape[1]).astype(np.float64)
    costs = (vectors**2).sum(1)[:, None] + (real**2).sum(1) - 2 * vectors @ real.T
    landing = {row: column + 1 for row, column in warping_path(costs)}
    each = regenerated.shape[1]
    return [landing[row] for row in range(each - 1, len(vectors), each)]


def warping_path(costs: NDArray[np.floating]) -> list[tuple[int, int]]:
    """The cheapest monotonic path from the first cell to the last (dynamic time warping)."""
    total = np.full((costs.shape[0] + 1, costs.shape[1] + 1), np.inf)
    total[0, 0] = 0
    for i, row in enumerate(costs):
        # A run of steps to the right is a difference of cumulative sums, so a row is one scan.
        run = np.cumsum(row, dtype=np.float64)
        entered = np.minimum(total[i, 1:], total[i, :-1]) + row
        total[i + 1, 1:] = np.minimum.accumulate(entered - run) + run
    path = []
    cell = (costs.shape[0], costs.shape[1])
    while cell != (0, 0):
        i, j = cell
        path.append((i - 1, j - 1))
        cell = min([(i - 1, j - 1), (i - 1, j), (i, j - 1)], key=lambda before: total[before])
    return path[::-1]
