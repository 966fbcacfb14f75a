"""Cutting a row of cells into named spans and gaps, as a semi-Markov chain over the names.

`scores` are lattice.py's, and count for a span of any name. The last name stands for the start
and the end of the video in `follows`.
"""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from conceptree.boundaries.lattice import SAMPLES, Floats


class Names(NamedTuple):
    """What each name adds to a span's score, all as log weights."""

    evidence: Floats  # (names, cells), summed over the span
    lengths: Floats  # (names, longest span)
    follows: Floats  # (names + 1, names + 1): the column's name comes next after the row's


def draw(scores: Floats, names: Names) -> NDArray[np.int64]:
    """Rows of (path, start, end, name), for SAMPLES paths. Always the same for one input."""
    sums = np.pad(names.evidence.cumsum(1, dtype=np.float64), ((0, 0), (1, 0)))
    parts = [np.ascontiguousarray(x, np.float64) for x in (scores, sums, *names[1:])]
    rows = _walk_back(*parts, *_forward(*parts), np.random.default_rng(0))
    return np.array(rows, np.int64).reshape(-1, 4)


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _log_total(weights: Floats) -> float:
    top, total = weights.max(), 0.0
    for weight in weights:
        if weight > top - 20:
            total += np.exp(weight - top)
    return float(top + np.log(total))


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _pick(weights: Floats, random: np.random.Generator) -> int:
    shares = np.exp(weights - weights.max()).cumsum()
    return int(np.searchsorted(shares, random.random() * shares[-1]))


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _endings(scores: Floats, sums: Floats, lengths: Floats, begun: Floats, end: int) -> Floats:
    """For one name: the log weight of the paths whose last span has n + 1 cells, up to `end`."""
    ways = np.empty(min(end, len(scores)))
    for n in range(len(ways)):
        ways[n] = begun[end - n - 1] + scores[n] + sums[end] - sums[end - n - 1] + lengths[n]
    return ways


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _forward(
    scores: Floats, sums: Floats, lengths: Floats, follows: Floats
) -> tuple[Floats, Floats]:
    """For each name and edge, the log weight of the ways to reach it with that name last, and of
    those in which a span of that name begins there."""
    last = np.full((len(follows), len(scores)), -np.inf)
    begun = np.empty((len(sums), len(scores)))
    last[-1] = 0.0
    for end in range(len(scores)):
        for k in range(len(sums) if end else 0):
            ending = _log_total(_endings(scores[end], sums[k], lengths[k], begun[k], end))
            last[k, end] = np.logaddexp(last[k, end - 1], ending)
        for k in range(len(sums)):
            begun[k, end] = _log_total(last[:, end] + follows[:, k])
    return last, begun


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _walk_back(
    scores: Floats,
    sums: Floats,
    lengths: Floats,
    follows: Floats,
    last: Floats,
    begun: Floats,
    random: np.random.Generator,
) -> list[tuple[int, int, int, int]]:
    rows = []
    for path in range(SAMPLES):
        end = len(scores) - 1
        k = _pick(last[:, end] + follows[:, -1], random)
        while k < len(sums):
            while random.random() < np.exp(last[k, end - 1] - last[k, end]):
                end -= 1
            size = 1 + _pick(_endings(scores[end], sums[k], lengths[k], begun[k], end), random)
            rows.append((path, end - size, end, k))
            end -= size
            k = _pick(last[:, end] + follows[:, k], random)
    return rows
