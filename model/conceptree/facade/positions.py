"""Positions as keys, by which those of many games are filed and found beside the book's."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import chess
import numpy as np
from numpy.typing import NDArray

from conceptree.core.checkpoint import find_checkpoint
from conceptree.core.errors import ConceptreeError
from conceptree.games.book import Book, load_book
from conceptree.games.game import PlayedGame, WrittenGame
from conceptree.games.marks import faults_of
from conceptree.games.positions import (
    CASTLING,
    START,
    TURN,
    Position,
    as_array,
    position_after,
    position_of,
)
from conceptree.games.replay import starting_board

__all__ = [
    "FAULT_BITS",
    "MOVE_SHIFT",
    "PLIES",
    "VISIT",
    "Position",
    "board_of",
    "book_keys",
    "key_changes",
    "keys_around",
    "move_keys",
    "position_keys",
    "position_of",
    "shipped_book",
    "visits_of",
]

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


def board_of(fen: str) -> chess.Board:
    try:
        return starting_board({"FEN": fen})[0]
    except ValueError as error:
        raise ConceptreeError("invalid_fen", f"The FEN is no position: {error}.") from error


def keys_around(board: chess.Board, moves: Sequence[chess.Move]) -> NDArray[np.uint64]:
    """The key of its position, and then of that after each move."""
    position = position_of(board)
    return position_keys([position, *(position_after(board, position, move) for move in moves)])


# A position's key is a weighted sum of its bytes, so a move changes it by the same amount wherever
# it is played, but for what the move does to castling rights and to en passant.
_RIGHTS = position_keys([START[:CASTLING] + bytes(x) for x in product(range(16), range(9))])
_CHANGES_OF_RIGHTS = np.unique(_RIGHTS[:, None] - _RIGHTS)


def key_changes(positions: Sequence[Position]) -> list[NDArray[np.uint64]]:
    """For each move between them, all that it may add to a key, wherever it is played."""
    keys = position_keys([each[:CASTLING] + START[CASTLING:] for each in positions])
    return [change + _CHANGES_OF_RIGHTS for change in np.diff(keys)]


def shipped_book() -> Book:
    return load_book(find_checkpoint(None, "chess"))


def book_keys() -> tuple[NDArray[np.uint64], NDArray[np.uint32]]:
    """Of the book's positions, and of the moves that lead to them."""
    return _book_keys(shipped_book())


@lru_cache(maxsize=1)
def _book_keys(book: Book) -> tuple[NDArray[np.uint64], NDArray[np.uint32]]:
    keys = position_keys(book.positions)
    return keys, move_keys(keys)
