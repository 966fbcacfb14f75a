"""When no named position can follow any more, so that `label` may stop reading a game.

Some things only ever dwindle: pawns on their home squares, castling rights, each side's pawns
and men. A game that has less of any of them than a named position has will never reach it.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from conceptree.games.positions import CASTLING, Position

# The two home ranks with only their pawns, the castling rights, and the four counts.
_Outline = tuple[bytes, bytes, int, tuple[int, ...]]
_WHITE, _BLACK = b"Pp"
_PAWNS_ONLY = bytes.maketrans(b"NBRQKnbrqk", b"..........")
_COLOURS = bytes.maketrans(b"NBRQKnbrqk", b"PPPPPppppp")


def least_reserves(named: Sequence[Position]) -> NDArray[np.uint8]:
    """What a Horizon is made from: the reserves of named positions, less rows that add nothing."""
    rows = np.unique([_reserves(_outline(position)) for position in named], axis=0)
    needed = [(rows <= row).all(axis=1).sum() == 1 for row in rows]
    return np.asarray(rows[needed], np.uint8)


class Horizon:
    def __init__(self, reserves: NDArray[np.uint8]) -> None:
        # For each reserve and each amount of it, the rows that ask no more, as bits.
        within = np.packbits(reserves.T[:, None, :] <= np.arange(65)[:, None], axis=-1)
        self._within = [[int.from_bytes(bits.tobytes()) for bits in each] for each in within]
        self._suffices = lru_cache(maxsize=2**14)(self._meets_a_row)

    def name_can_follow(self, position: Position) -> bool:
        return self._suffices(_outline(position))

    def _meets_a_row(self, outline: _Outline) -> bool:
        rows = -1
        for within, amount in zip(self._within, _reserves(outline), strict=True):
            rows &= within[amount]
        return rows != 0


def _outline(position: Position) -> _Outline:
    pawns, men = position.translate(_PAWNS_ONLY), position.translate(_COLOURS)
    counts = pawns.count(_WHITE), pawns.count(_BLACK), men.count(_WHITE), men.count(_BLACK)
    return pawns[8:16], pawns[48:56], position[CASTLING], counts


def _reserves(outline: _Outline) -> list[int]:
    white, black, rights, counts = outline
    at_home = [square == _WHITE for square in white] + [square == _BLACK for square in black]
    return [*at_home, rights & 1, rights >> 1 & 1, rights >> 2 & 1, rights >> 3, *counts]
