"""Bootstrap intervals over videos."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel

Statistic = Callable[[NDArray[np.float64]], float]
_DRAWS = 2000


class Estimate(BaseModel):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float

    def __format__(self, sign: str) -> str:
        """With "+", it reads as a difference."""
        return f"{self.value:{sign}.1f} ({self.low:{sign}.1f} to {self.high:{sign}.1f})"


def mean(rows: NDArray[np.float64]) -> float:
    return float(rows.mean())


def ratio(rows: NDArray[np.float64]) -> float:
    """Each row is a video's (total, count), so that a video weighs as much as it holds."""
    total, count = rows.sum(0)
    return float(total / max(count, 1e-9))


def estimate(rows: ArrayLike, statistic: Statistic = mean) -> Estimate:
    """`rows` has one entry for each video. The same rows always give the same interval."""
    rows = np.asarray(rows, np.float64)
    draws = np.random.default_rng(0).integers(len(rows), size=(_DRAWS, len(rows)))
    low, high = np.percentile([statistic(rows[drawn]) for drawn in draws], [2.5, 97.5])
    return Estimate(value=statistic(rows), low=low, high=high)


def difference(rows: ArrayLike, others: ArrayLike, statistic: Statistic = mean) -> Estimate:
    """Paired: both methods are scored on the same draw of videos."""
    return estimate(
        np.stack([np.asarray(rows), np.asarray(others)], axis=1),
        lambda pairs: statistic(pairs[:, 0]) - statistic(pairs[:, 1]),
    )
