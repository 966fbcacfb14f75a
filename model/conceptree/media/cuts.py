"""Where the picture changes abruptly."""

import numpy as np
from numpy.typing import ArrayLike

_SMALLEST_CHANGE = 6.0  # mean levels of 255
_STANDS_OUT = 2.2  # times the largest change nearby, so that motion and flashes are no cuts
_NEARBY = 0.3  # seconds


def find_cuts(times: ArrayLike, changes: ArrayLike) -> list[float]:
    """The seconds at which a new shot starts, given how much each frame differs from the last."""
    seconds, sizes = np.asarray(times, float), np.asarray(changes, float)
    cuts = []
    for index in np.flatnonzero(sizes >= _SMALLEST_CHANGE):
        first, last = np.searchsorted(seconds, seconds[index] + np.array([-_NEARBY, _NEARBY]))
        nearby = max(sizes[first:index].max(initial=0), sizes[index + 1 : last].max(initial=0))
        if sizes[index] >= _STANDS_OUT * nearby:
            cuts.append(round(float(seconds[index]), 3))
    return cuts
