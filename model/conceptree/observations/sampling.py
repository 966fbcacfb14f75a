"""Which frames are worth the encoder's time: a coarse grid, then more where the picture changes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, log2
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
_WINDOW = 48  # moments that are decided together, so that memory is flat in a video's length


@dataclass(frozen=True)
class Plan:
    """Moments lie `step` seconds apart. Every `stride`-th is embedded, and `share` in all."""

    step: float
    stride: int
    share: float

    def moments(self, length: float) -> NDArray[np.float64]:
        """The middle of each step."""
        count = max(1, round(length / self.step))
        return (np.arange(count) + 0.5) * (length / count)


def plan_for(length: float) -> Plan:
    """Up to 100 seconds, no second goes without a frame, so that a one-second action survives."""
    if length <= 20:
        return Plan(step=0.25, stride=2, share=0.7)
    if length <= 100:
        return Plan(step=0.5, stride=2, share=0.65)
    if length <= 200:
        return Plan(step=1.0, stride=2, share=0.7)
    return Plan(step=1.0, stride=4, share=0.45)


def windows(count: int) -> Iterator[range]:
    """Runs of moments, each starting on the last moment of the run before."""
    for start in range(0, max(count - 1, 1), _WINDOW):
        yield range(start, min(start + _WINDOW + 1, count))


def choose(
    window: range, plan: Plan, embed: Callable[[list[int]], Vectors], shots: Sequence[range] = ()
) -> dict[int, Vectors]:
    """The unit vectors of the moments chosen in one window. A shot with no frame comes first."""
    coarse = sorted({*window[:: plan.stride], window[-1]})
    spare = max(0, round(plan.share * (len(window) - 1)) + 1 - len(coarse))
    missed = [shot[len(shot) // 2] for shot in shots if shot and not set(shot) & set(coarse)]
    missed = [
        missed[i] for i in np.linspace(0, len(missed) - 1, min(spare, len(missed)), dtype=int)
    ]
    chosen = dict(zip(coarse + missed, embed(coarse + missed), strict=True))
    spare -= len(missed)

    # Halve the gaps whose ends differ most, until the largest changes are placed to one step.
    for rounds_left in range(ceil(log2(plan.stride)), 0, -1):
        gaps = [(a, b) for a, b in pairwise(sorted(chosen)) if b - a > 1]
        gaps.sort(key=lambda gap: float(chosen[gap[0]] @ chosen[gap[1]]))
        if middles := [(a + b) // 2 for a, b in gaps[: ceil(spare / rounds_left)]]:
            chosen.update(zip(middles, embed(middles), strict=True))
            spare -= len(middles)
    return chosen


def sample_features(features: NDArray[Any], rate: float) -> NDArray[np.intp]:
    """The rows that this sampling would have embedded, of features that come `rate` a second."""
    length = len(features) / rate
    plan = plan_for(length)
    rows = (plan.moments(length) * rate).astype(np.intp)
    vectors = features[rows].astype(np.float32)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    chosen = [i for run in windows(len(rows)) for i in choose(run, plan, vectors.__getitem__)]
    return np.unique(rows[chosen])
