"""Where a game leaves the book's named lines. Positions are kept as digests, not as lines.

Half the positions on named lines have no name of their own, such as the Open Sicilian after
5. Nc3. A game is still on a named line there, though its last name lies behind it.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from conceptree.core.checkpoint import Checkpoint, Weights
from conceptree.games.config import ChessConfig
from conceptree.games.positions import Position


def index_theory(lines: Iterable[Sequence[Position]]) -> Weights:
    digests = b"".join(digest_of(position) for line in lines for position in line)
    return {"theory.positions": np.unique(np.frombuffer(digests, "<i8"))}


def left_theory(positions: Sequence[Position], named: int, checkpoint: Checkpoint) -> int | None:
    """The index of the move after which the game is on no named line again, if there is one.

    `named` is the ply of the game's last name.
    """
    theory, plies = load_theory(checkpoint), range(named, len(positions))
    last = max((ply for ply in plies if digest_of(positions[ply]) in theory), default=named)
    return last if last < len(positions) - 1 else None


def digest_of(position: Position) -> bytes:
    return hashlib.sha256(position).digest()[:8]


@lru_cache(maxsize=4)
def load_theory(checkpoint: Checkpoint) -> frozenset[bytes]:
    return frozenset(checkpoint.load(ChessConfig)[1]["theory.positions"].view("V8").tolist())
