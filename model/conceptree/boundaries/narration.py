"""Where a recipe's steps are told."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from conceptree.boundaries.lattice import Floats
from conceptree.features.joint_embedding import JointEmbedding
from conceptree.features.speech import Speech
from conceptree.observations import grid
from conceptree.observations.grid import Vectors


class Thresholds(NamedTuple):
    shared_meaning: float = 0.7  # of what all captions have in common, is taken out of a step
    peakiness: float = 1.5  # the power of a match, so that one clear match beats two faint
    usual_match: float = 0.5  # is taken off, so that a cell with less counts against a step
    lead: float = 0.7  # cells, by which the words come before the work
    # A narrated video opens and closes with talk, and its steps are spread over the middle.
    opening_talk: float = 0.15
    middle: float = 0.72
    astray_penalty: float = 1.5  # for each cell, times its squared distance from that place


THRESHOLDS = Thresholds()


def step_matches(
    speech: Speech, steps: Sequence[str], vectors: Vectors, joint: JointEmbedding
) -> Vectors:
    """(steps, phrases): alike in meaning, plus alike in words. `vectors` are the steps' own."""
    distinct = grid.unit(vectors - THRESHOLDS.shared_meaning * joint.meaning.mean.cpu().numpy())
    return np.asarray(distinct @ speech.vectors.T + speech.mentions(steps), np.float32)


def told_evidence(speech: Speech, matches: Vectors, spans: NDArray[np.float64]) -> Floats:
    """(steps, cells), for lattice.Steps."""
    cell = float(spans[0, 1] - spans[0, 0])
    cover = speech.cover(spans - THRESHOLDS.lead * cell).T
    standing = (matches - matches.mean(1, keepdims=True)) / (matches.std() + 1e-6)
    told = standing.clip(min=0) ** THRESHOLDS.peakiness @ cover
    told = gaussian_filter1d(told, 2 / cell, axis=1)
    return np.asarray((told - THRESHOLDS.usual_match) / 4, np.float64)


def astray(steps: int, cells: int) -> Floats:
    """(steps, cells): the penalty for lying far from a step's usual place in a narrated video."""
    expected = (
        THRESHOLDS.opening_talk + THRESHOLDS.middle * (np.arange(steps)[:, None] + 0.5) / steps
    )
    return THRESHOLDS.astray_penalty * ((np.arange(cells) + 0.5) / cells - expected) ** 2
