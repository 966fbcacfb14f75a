"""Where a recipe's steps are told."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from conceptree.boundaries.lattice import Floats
from conceptree.features.joint_embedding import JointEmbedding
from conceptree.features.speech import Speech
from conceptree.observations import grid
from conceptree.observations.grid import Vectors

COVERED = 0.5  # of a narrated video, by its steps
_SHARED_MEANING = 0.7  # how much of what all captions have in common is taken out of a step
# A narrated video opens and closes with talk, and its steps are spread over the middle.
_OPENING_TALK, _MIDDLE = 0.15, 0.72
_PEAKINESS = 1.5  # the power to which a match is raised, so that one clear match beats two faint
_USUAL_MATCH, _ASTRAY_PENALTY = 0.5, 1.5


def step_matches(
    speech: Speech, steps: Sequence[str], vectors: Vectors, joint: JointEmbedding
) -> Vectors:
    """(steps, phrases): alike in meaning, plus alike in words. `vectors` are the steps' own."""
    distinct = grid.unit(vectors - _SHARED_MEANING * joint.meaning.mean.cpu().numpy())
    return np.asarray(distinct @ speech.vectors.T + speech.mentions(steps), np.float32)


def told_evidence(speech: Speech, matches: Vectors, spans: NDArray[np.float64]) -> Floats:
    """(steps, cells), for lattice.Steps."""
    standing = (matches - matches.mean(1, keepdims=True)) / (matches.std() + 1e-6)
    told = standing.clip(min=0) ** _PEAKINESS @ speech.cover(spans).T
    told = gaussian_filter1d(told, 2 / float(spans[0, 1] - spans[0, 0]), axis=1)
    return np.asarray((told - _USUAL_MATCH) / 4, np.float64)


def astray(steps: int, cells: int) -> Floats:
    """(steps, cells): the penalty for lying far from a step's usual place in a narrated video."""
    expected = _OPENING_TALK + _MIDDLE * (np.arange(steps)[:, None] + 0.5) / steps
    return _ASTRAY_PENALTY * ((np.arange(cells) + 0.5) / cells - expected) ** 2
