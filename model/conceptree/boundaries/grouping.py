"""Atoms grouped into runs. Every step that rests on speech comes from this one lattice."""

import numpy as np

from conceptree.boundaries.lattice import Floats, Steps, free_consensus, guided_consensus
from conceptree.observations.grid import Vectors

NO_GAPS = 1000.0  # what an atom earns by being in a step


def runs_of(scores: Floats, least_iou: float, count: int | None = None) -> list[int]:
    """The first atom of each step, and last their number.

    `scores` (atoms, sizes) are the log weights of the runs that start with each atom.
    """
    atoms, longest = scores.shape
    scored = by_ends(scores + NO_GAPS * np.arange(1, longest + 1))
    if count:
        cuts, _ = guided_consensus(
            scored, Steps(np.zeros((count, atoms)), np.zeros((count, longest)))
        )
    else:
        cuts, _ = free_consensus(scored, least_iou)
    return [0, *cuts[1:, 0].tolist(), atoms]


def by_ends(scores: Floats) -> Floats:
    """As lattice.py takes them."""
    atoms, longest = scores.shape
    found = np.zeros((atoms + 1, longest))
    for size in range(1, min(atoms, longest) + 1):
        found[size:, size - 1] = scores[: atoms + 1 - size, size - 1]
    return found


def least_squares(vectors: Vectors, longest: int) -> Floats:
    """(atoms, sizes): how much of each run's vectors their mean explains."""
    sums = np.pad(vectors.cumsum(0, dtype=np.float64), ((1, 0), (0, 0)))
    found = np.zeros((len(vectors), longest))
    for size in range(1, min(len(vectors), longest) + 1):
        found[: len(sums) - size, size - 1] = ((sums[size:] - sums[:-size]) ** 2).sum(1) / size
    return found


def extents(starts: Floats, ends: Floats, longest: int) -> Floats:
    """(atoms, sizes): from the start of each run's first atom to the end of its last."""
    last = (np.arange(len(starts))[:, None] + np.arange(longest)).clip(max=len(starts) - 1)
    return np.asarray(ends[last] - starts[:, None]).clip(min=1e-3)
