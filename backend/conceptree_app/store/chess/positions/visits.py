"""A game's first positions and what was played in them, packed for the tree of positions."""

import hashlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from conceptree.games.game import PlayedGame, WrittenGame
from conceptree.games.marks import faults_of
from conceptree.games.positions import START, TURN, Position, as_array

PLIES = 40
# `move` is move_keys of the position that follows, or 0 at the game's end, plus the move's fault.
VISIT = np.dtype([("position", "<u8"), ("move", "<u4"), ("ply", "u1")])
FAULT_BITS = 2
MOVE_SHIFT = 4  # the two bits between are for the game's outcome, which depends on who asks

# Stored keys depend on these numbers.
_WEIGHTS = np.frombuffer(hashlib.shake_256(b"positions").digest(8 * len(START)), "<u8")


def position_keys(positions: Sequence[Position]) -> NDArray[np.uint64]:
    """A hash of each. Its last bit is 1 where Black is to move."""
    squares = as_array(positions)
    keys: NDArray[np.uint64] = (squares @ _WEIGHTS) << np.uint64(1) | squares[:, TURN]
    return keys


def move_keys(following: NDArray[np.uint64]) -> NDArray[np.uint32]:
    """A move is known by the key of the position that it leads to."""
    return (following >> np.uint64(32 + MOVE_SHIFT) << np.uint64(MOVE_SHIFT)).astype(np.uint32)


def visits_of(written: WrittenGame, played: PlayedGame) -> bytes | None:
    """A position that is repeated counts at its first visit. A variant's have no place here."""
    positions = played.positions[: PLIES + 1]
    if played.variant or not positions:
        return None
    keys, moves = position_keys(positions), len(positions) - 1
    visits = np.zeros(min(len(positions), PLIES), VISIT)
    visits["position"], visits["ply"] = keys[:PLIES], np.arange(len(visits))
    visits["move"][:moves] = move_keys(keys[1:])
    if written.annotated:
        faults = faults_of(written, moves, white_starts=not positions[0][TURN])
        visits["move"][:moves] += np.array(faults, np.uint32)
    if len(set(positions)) < len(positions):
        visits = visits[np.unique(visits["position"], return_index=True)[1]]
    return visits.tobytes()
