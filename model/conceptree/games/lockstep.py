"""Plays many games at once in NumPy, a ply of all of them at a time.

It plays only the commonest moves. At a promotion, a chance to take en passant, two men that could
make the move, or anything illegal, it hands that game to `quick.play`. The tests compare the two.
"""

import struct
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import pairwise
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from conceptree.games import quick
from conceptree.games.horizon import Horizon
from conceptree.games.positions import CASTLING, ROOK_HOMES, START, TURN, Position, bitboards

Boards = NDArray[np.uint8]  # (games, 67)
Bitboards = NDArray[np.uint64]
Squares = NDArray[np.intp]

FEWEST = 60  # games; NumPy's overhead is not worth it for fewer
_EMPTY, _PAWN, _ROOK, _KING = b".PRK"
_BLACK = 32  # added to a white piece's letter; a side is 0 or this
_ONE = np.uint64(1)
# `way` is where the man may come from, or in castling what must be empty.
_FLAGS = ("captures", "checks", "castles")
_MOVE = np.dtype([("way", "<u8"), ("piece", "u1"), ("target", "u1"), *((f, "?") for f in _FLAGS)])


def _mask(squares: Sequence[int]) -> int:
    return sum(1 << square for square in squares)


# By piece and square, where that piece would attack it from on an empty board.
_REACH = {
    piece: np.array([sum(map(_mask, rays)) for rays in by_square], np.uint64)
    for piece, by_square in quick.RAYS.items()
}
_BETWEEN = np.zeros((65, 64), np.uint64)  # the last row is for no square
for _square, _rays in enumerate(quick.RAYS[ord("Q")]):
    for _ray in _rays:
        _BETWEEN[_ray, _square] = [_mask(_ray[:steps]) for steps in range(len(_ray))]
_RIGHTS_KEPT = np.array(quick.RIGHTS_KEPT, np.uint8)


def play_all(games: Sequence[list[str]], horizon: Horizon | None) -> list[list[Position] | None]:
    """What `quick.play` gives for each. With a horizon, a game ends where no name can follow."""
    lengths = np.array([len(words) for words in games], np.intp)
    ended = np.zeros(len(games), np.bool_)
    going, boards = np.arange(len(games)), np.tile(np.frombuffer(START, np.uint8), (len(games), 1))
    history, ply = [(going, boards)], 0
    while (more := (lengths[going] > ply) & ~ended[going]).sum() >= FEWEST:
        going, boards, side = going[more], boards[more], _BLACK * (ply % 2)
        words = map(itemgetter(ply), map(games.__getitem__, going.tolist()))
        moves = np.frombuffer(b"".join(map(_packed[side], words)), _MOVE)
        played = _play(boards, moves, side)
        if horizon:
            asked = moves["captures"] | moves["castles"] | (moves["piece"] == _PAWN + side)
            asked &= played
            ended[going[asked]] = ~horizon.names_can_follow(boards[asked])
        going, boards, ply = going[played], boards[played], ply + 1
        history.append((going, boards))

    numbers, every = (np.concatenate(parts) for parts in zip(*history, strict=True))
    positions = every.view(f"V{len(START)}").ravel()[numbers.argsort(kind="stable")].tolist()
    ends = np.bincount(numbers, minlength=len(games)).cumsum().tolist()
    found: list[list[Position] | None] = []
    for game, done, (start, end) in zip(games, ended.tolist(), pairwise([0, *ends]), strict=True):
        so_far, rest = positions[start:end], () if done else game[end - start - 1 :]
        go_on = horizon.name_can_follow if horizon else None
        found.append(quick.play(rest, go_on, so_far) if rest else so_far)
    return found


def _play(boards: Boards, moves: NDArray[np.void], side: int) -> NDArray[np.bool_]:
    """Make a move on each board, and say which were right. The other boards are spoilt."""
    rows, enemy = np.arange(len(boards)), side ^ _BLACK
    piece, target, castles = moves["piece"], moves["target"].astype(np.intp), moves["castles"]
    squares = np.ascontiguousarray(boards[:, :64])
    occupied, taken = bitboards(squares != _EMPTY), squares[rows, target]
    able = _unblocked(bitboards(squares == piece[:, None]) & moves["way"], target, occupied)
    right = np.bitwise_count(able) == 1
    right &= np.where(
        moves["captures"], (taken != _EMPTY) & (taken & _BLACK == enemy), taken == _EMPTY
    )
    origin = np.where(castles, 60 if side else 4, _lowest(able) % 64)

    castling = np.flatnonzero(castles)
    short = target[castling] % 8 == 6
    crossed = (origin[castling] + target[castling]) // 2
    corner = short + (2 if side else 0)
    may = boards[castling, CASTLING] >> corner & 1 == 1
    right[castling] = may & (occupied[castling] & moves["way"][castling] == 0)
    squares[castling, np.take(ROOK_HOMES, corner)], squares[castling, crossed] = (
        _EMPTY,
        _ROOK + side,
    )
    squares[rows, origin], squares[rows, target] = _EMPTY, piece

    beside = (squares[rows, (target + step) % 64] == _PAWN + enemy for step in (-1, 1))
    right &= ~((piece == _PAWN + side) & (abs(target - origin) == 16) & np.logical_or(*beside))
    # The king's square must be safe, and in castling so must the two that it leaves behind.
    asked = np.concatenate([rows, castling, castling])
    safe = np.concatenate([_king(squares, side), origin[castling], crossed])
    right[asked[_attacked(squares[asked], safe, enemy)]] = False
    checking = squares[moves["checks"]]
    right[moves["checks"]] &= _attacked(checking, _king(checking, enemy), side)

    boards[:, :64], boards[:, TURN] = squares, not side
    boards[:, CASTLING] &= _RIGHTS_KEPT[origin] & _RIGHTS_KEPT[target]
    return np.asarray(right)


def _king(squares: Boards, side: int) -> Squares:
    return _lowest(bitboards(squares == _KING + side)) % 64


def _attacked(squares: Boards, square: Squares, side: int) -> NDArray[np.bool_]:
    bearing = np.zeros(len(squares), np.uint64)
    for piece in b"PNBRQK":
        bearing |= bitboards(squares == piece + side) & _REACH[piece + side][square]
    return np.asarray(_unblocked(bearing, square, bitboards(squares != _EMPTY)) != 0)


def _unblocked(men: Bitboards, square: Squares, occupied: Bitboards) -> Bitboards:
    """Those of the men that have nothing between them and the square."""
    found = np.zeros_like(men)
    while men.any():
        rest = men & (men - _ONE)
        found |= (men ^ rest) * (_BETWEEN[_lowest(men), square] & occupied == 0)
        men = rest
    return found


def _lowest(men: Bitboards) -> Squares:
    """The first square of each, or 64 if it has none."""
    return np.bitwise_count(~men & (men - _ONE)).astype(np.intp)


def _pack(side: int, word: str) -> bytes:
    """A word as a _MOVE. One that is not played here has no way."""
    parsed = quick.parse(word, side)
    if parsed is None or parsed[0] != parsed[5]:
        return bytes(_MOVE.itemsize)
    piece, origins, _, target, captures, _, checks = parsed
    if origins is None:
        origins = frozenset(range(target - 1, target + (1 if target % 8 == 6 else 2)))
    castles = word.startswith("O")
    return struct.pack("<QBB???", _mask([*origins]), piece, target, captures, checks, castles)


_packed = {side: lru_cache(maxsize=4096)(partial(_pack, side)) for side in (0, _BLACK)}
