"""Moves, as the positions before and after them show them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from conceptree.games.positions import TURN, Position


class Change(NamedTuple):
    """A move, as the positions before and after it show it. In castling it is the king's."""

    piece: str
    origin: int
    target: int
    taken: str  # empty if nothing is


def change_of(before: Position, after: Position) -> Change | None:
    """None for a null move."""
    squares = [square for square in range(64) if before[square] != after[square]]
    own = str.islower if before[TURN] else str.isupper
    left = [square for square in squares if own(chr(before[square]))]
    if not left:
        return None
    origin = max(left, key=lambda square: before[square] in b"Kk")
    came = (square for square in squares if own(chr(after[square])))
    target = max(came, key=lambda square: after[square] in b"Kk")
    taken = [chr(before[square]) for square in squares if square not in left]
    return Change(chr(before[origin]).upper(), origin, target, "".join(taken).strip(".").upper())


def recaptures(positions: Sequence[Position]) -> set[int]:
    """The indices of the moves that take back on the square of the capture before."""
    changes = [change_of(*pair) for pair in pairwise(positions)]
    return {
        index
        for index, (first, second) in enumerate(pairwise(changes), 1)
        if first and second and first.taken and second.taken and first.target == second.target
    }
