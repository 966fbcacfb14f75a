"""Steps that were found, regrouped into as many as a person asked for."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conceptree.boundaries.from_sentences import split
from conceptree.features.observed_video import ObservedVideo, Seconds


class Thresholds(NamedTuple):
    found: float = 8.0  # the log weight for a step that starts where one was found
    told: float = 4.0  # and where an action is told, which is the next best place
    same_moment: float = 0.5  # seconds: nearer starts would leave a step too brief to play


THRESHOLDS = Thresholds()


def counted(
    observed: ObservedVideo, actions: Sequence[Seconds], told: Seconds, count: int
) -> Seconds:
    """`actions` tile each step, and `told` are sentences. Too few of both give fewer steps."""
    cues = {float(tiles[0, 0]): THRESHOLDS.found for tiles in actions}
    steps = np.array([(tiles[0, 0], tiles[-1, 1]) for tiles in actions])
    seen = [x for x in np.vstack(actions)[:, 0] if not ((told[:, 0] < x) & (x < told[:, 1])).any()]
    for moments, cue in ((told[:, 0], THRESHOLDS.told), (seen, 0.0)):
        for moment in moments:
            inside = (steps[:, 0] < moment) & (moment < steps[:, 1] - THRESHOLDS.same_moment)
            if inside.any() and min(abs(moment - x) for x in cues) > THRESHOLDS.same_moment:
                cues[float(moment)] = cue
    edges = np.array([*sorted(cues), steps[-1, 1]])
    parts = np.stack([edges[:-1], edges[1:]], axis=1)
    looks = observed.cells(parts) if observed.moves else np.zeros((len(parts), 1), np.float32)
    found = split(edges, looks, np.array([cues[start] for start in edges[:-1]]), 0, count)
    # A gap between two steps stays one.
    found[:, 1] = np.minimum(found[:, 1], steps[np.searchsorted(steps[:, 0], found[:, 1]) - 1, 1])
    return found
