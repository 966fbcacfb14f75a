"""Where a game leaves named theory. Positions are kept as digests, not as lines.

Half the positions on named lines have no name of their own, such as the Open Sicilian after
5. Nc3. A game is still in theory there, though its last name lies behind it.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from conceptree.core.checkpoint import Checkpoint, Weights
from conceptree.games.config import ChessConfig
from conceptree.games.positions import Position


def index_theory(lines: Iterable[Sequence[Position]]) -> Weights:
    return {"theory.positions": np.unique(_keys(position for line in lines for position in line))}


def left_theory(positions: Sequence[Position], named: int, checkpoint: Checkpoint) -> int | None:
    """The index of the move after which the game is on no named line again, if there is one.

    `named` is the ply of the game's last name.
    """
    known = np.flatnonzero(np.isin(_keys(positions[named:]), _load(checkpoint)))
    last = named + int(known.max(initial=0))
    return last if last < len(positions) - 1 else None


def _keys(positions: Iterable[Position]) -> NDArray[np.int64]:
    digests = (hashlib.sha256(position).digest()[:8] for position in positions)
    return np.frombuffer(b"".join(digests), "<i8")


@lru_cache(maxsize=4)
def _load(checkpoint: Checkpoint) -> NDArray[np.int64]:
    return checkpoint.load(ChessConfig)[1]["theory.positions"]
