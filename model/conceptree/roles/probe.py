"""What a sentence does in a talk, from a linear probe on its multilingual vector."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from conceptree.core.once import once

WEIGHTS = Path(__file__).with_suffix(".npy")  # (roles, dimension + 1), from training.video.roles


class Roles(NamedTuple):
    """Each sentence's probability of each."""

    opening: NDArray[np.float32]  # a greeting, or what the video will be about
    closing: NDArray[np.float32]
    turn: NDArray[np.float32]  # announces the next part
    instruction: NDArray[np.float32]
    remark: NDArray[np.float32]


@once
def _weights() -> NDArray[np.float32]:
    return np.asarray(np.load(WEIGHTS), np.float32)


def roles_of(vectors: NDArray[np.float32]) -> Roles:
    return Roles(*softmax(vectors @ _weights()[:, :-1].T + _weights()[:, -1], axis=1).T)
