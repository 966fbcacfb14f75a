"""When no named position can follow any more, so that `label` may stop reading a game.

Some things only ever dwindle: pawns on their home squares, castling rights, each side's pawns
and men. A game that has less of any of them than a named position has will never reach it.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptree.games.positions import CASTLING, Position, bitboards

_PAWN_OR_MAN = bytes.maketrans(b"NBRQKnbrqk", b"NNNNNnnnnn")


def least_reserves(named: Sequence[Position]) -> NDArray[np.uint8]:
    """What a Horizon is made from: the reserves of named positions, less rows that add nothing."""
    rows = np.unique([_reserves(position) for position in named], axis=0)
    needed = [(rows <= row).all(axis=1).sum() == 1 for row in rows]
    return np.asarray(rows[needed], np.uint8)


class Horizon:
    def __init__(self, reserves: NDArray[np.uint8]) -> None:
        # For each reserve and each amount of it, the rows that ask no more, as bits.
        within = np.packbits(reserves.T[:, None, :] <= np.arange(65)[:, None], axis=-1)
        self._within = [[int.from_bytes(bits.tobytes()) for bits in each] for each in within]
        # The same as arrays, in words of 64 rows: (reserves, amounts, words).
        padded = np.pad(within, ((0, 0), (0, 0), (0, -within.shape[2] % 8)))
        self._words = np.ascontiguousarray(padded).view(np.uint64)
        # Few different home ranks ever occur, and so each one's rows are worked out once.
        self._white, self._black, self._rights = (
            lru_cache(maxsize=2**14)(partial(self._rows, first, amounts))
            for first, amounts in ((0, _white_at_home), (8, _black_at_home), (16, _rights))
        )

    def name_can_follow(self, position: Position) -> bool:
        rows = self._white(position[8:16]) & self._black(position[48:56])
        if not (rows := rows & self._rights(position[CASTLING])):
            return False
        (a, b, c, d), within = _counts(position), self._within
        return rows & within[20][a] & within[21][b] & within[22][c] & within[23][d] != 0

    def names_can_follow(self, positions: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """`name_can_follow` for each row of an array."""
        squares = positions[:, :64]
        white, black = squares == ord("P"), squares == ord("p")
        men = (white, black, (squares > ord(".")) & (squares < ord("a")), squares > ord("a"))
        reserves = [*white[:, 8:16].T, *black[:, 48:56].T]
        reserves += [positions[:, CASTLING] >> bit & 1 for bit in range(4)]
        reserves += [np.bitwise_count(bitboards(each)) for each in men]
        rows = [
            words.take(amounts, 0) for words, amounts in zip(self._words, reserves, strict=True)
        ]
        return np.asarray(reduce(np.bitwise_and, rows).any(1))

    def _rows(self, first: int, amounts: Callable[[Any], list[int]], part: object) -> int:
        rows = -1
        for reserve, amount in enumerate(amounts(part), first):
            rows &= self._within[reserve][amount]
        return rows


def _reserves(position: Position) -> list[int]:
    at_home = _white_at_home(position[8:16]) + _black_at_home(position[48:56])
    return [*at_home, *_rights(position[CASTLING]), *_counts(position)]


def _white_at_home(rank: bytes) -> list[int]:
    return [square == ord("P") for square in rank]


def _black_at_home(rank: bytes) -> list[int]:
    return [square == ord("p") for square in rank]


def _rights(rights: int) -> list[int]:
    return [rights >> bit & 1 for bit in range(4)]


def _counts(position: Position) -> tuple[int, int, int, int]:
    """Each side's pawns, then each side's men."""
    count = position.translate(_PAWN_OR_MAN, b".").count
    white, black = count(80), count(112)  # P and p
    return white, black, white + count(78), black + count(110)  # N and n
