"""Steps that were found, regrouped into as many as a person asked for."""

from collections.abc import Sequence

import numpy as np

from conceptree.boundaries.from_sentences import split
from conceptree.features.observed_video import ObservedVideo, Seconds

# Log weights, for a step that starts where one was found, and where an action is told.
_FOUND, _TOLD = 8.0, 4.0
_SAME_MOMENT = 0.5  # seconds


def counted(
    observed: ObservedVideo, actions: Sequence[Seconds], told: Seconds, count: int
) -> Seconds:
    """`actions` tile each step, and `told` are sentences. Too few of both give fewer steps."""
    cues = {float(tiles[0, 0]): _FOUND for tiles in actions}
    steps = np.array([(tiles[0, 0], tiles[-1, 1]) for tiles in actions])
    seen = [x for x in np.vstack(actions)[:, 0] if not ((told[:, 0] < x) & (x < told[:, 1])).any()]
    for moments, cue in ((told[:, 0], _TOLD), (seen, 0.0)):
        for moment in moments:
            inside = ((steps[:, 0] < moment) & (moment < steps[:, 1] - _SAME_MOMENT)).any()
            if inside and min(abs(moment - other) for other in cues) > _SAME_MOMENT:
                cues[float(moment)] = cue
    edges = np.array([*sorted(cues), steps[-1, 1]])
    parts = np.stack([edges[:-1], edges[1:]], axis=1)
    looks = observed.cells(parts) if observed.moves else np.zeros((len(parts), 1), np.float32)
    found = split(edges, looks, np.array([cues[start] for start in edges[:-1]]), 0, count)
    # A gap between two steps stays one.
    found[:, 1] = np.minimum(found[:, 1], steps[np.searchsorted(steps[:, 0], found[:, 1]) - 1, 1])
    return found
