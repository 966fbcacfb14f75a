"""Plays plain English SAN from the usual start, several times as fast as python-chess.

It only ever accepts. At any word that is illegal, ambiguous or merely odd it gives up, and
python-chess then reads the game and has the last word. The tests compare the two.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from conceptree.games.positions import CASTLING, EN_PASSANT, ROOK_HOMES, START, TURN, Position

_EMPTY = ord(".")
_PAWN, _KNIGHT, _BISHOP, _ROOK, _QUEEN, _KING = b"PNBRQK"
_BLACK = 32  # added to a white piece's letter; a side is 0 or this
_STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
_DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_LEAPS = ((1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1))
_SAN = re.compile(r"([NBRQK]?)([a-h]?)([1-8]?)(x?)([a-h])([1-8])(?:=([NBRQ]))?([+#]?)")

Ray = tuple[int, ...]


def _rays(square: int, steps: Iterable[tuple[int, int]], reach: int) -> list[Ray]:
    rays = []
    for right, up in steps:
        places = ((square % 8 + right * n, square // 8 + up * n) for n in range(1, reach + 1))
        rays.append(tuple(f + 8 * r for f, r in places if 0 <= f < 8 and 0 <= r < 8))
    return [ray for ray in rays if ray]


# By piece and square: the rays along which that piece attacks the square.
RAYS = {
    piece: [_rays(square, steps, reach) for square in range(64)]
    for piece, steps, reach in [
        (_PAWN, ((1, -1), (-1, -1)), 1),
        (_PAWN + _BLACK, ((1, 1), (-1, 1)), 1),
        (_KNIGHT, _LEAPS, 1),
        (_BISHOP, _DIAGONAL, 7),
        (_ROOK, _STRAIGHT, 7),
        (_KING, _STRAIGHT + _DIAGONAL, 1),
    ]
}
RAYS[_QUEEN] = [a + b for a, b in zip(RAYS[_BISHOP], RAYS[_ROOK], strict=True)]
RAYS |= {piece + _BLACK: RAYS[piece] for piece in b"NBRQK"}
# By a king's square and another in line with it: the ray through that one, and its slider.
_LINES = [
    {square: (ray, piece) for piece in b"BR" for ray in RAYS[piece][king] for square in ray}
    for king in range(64)
]
_NEAR = [{ray[0] for piece in b"NK" for ray in RAYS[piece][king]} for king in range(64)]
RIGHTS_KEPT = [15] * 64
for _bit, _home in enumerate(ROOK_HOMES):
    RIGHTS_KEPT[_home] ^= 1 << _bit
RIGHTS_KEPT[4], RIGHTS_KEPT[60] = 12, 3


def play(
    words: Iterable[str],
    go_on: Callable[[Position], bool] | None,
    earlier: Sequence[Position] = (START,),
) -> list[Position] | None:
    """The earlier positions and the one after each word, or None to give up.

    `go_on` is asked after each capture, pawn move and castling, and may end the game there.
    """
    positions, board = list(earlier), bytearray(earlier[-1])
    side = _BLACK * board[TURN]
    king, other_king = board.index(_KING + side), board.index(_KING + (side ^ _BLACK))
    in_check = _attacked(board, king, side ^ _BLACK)
    for word in words:
        parsed = parse(word, side)
        if parsed is None:
            return None
        piece, origins, rays, target, captures, becomes, claims_check = parsed
        enemy, pawn = side ^ _BLACK, _PAWN + side
        taken, passed = board[target], board[EN_PASSANT]
        thorough = False  # whether the move may give check in a way that the short test misses
        board[EN_PASSANT] = 0

        if origins is None:
            if in_check or not _castle(board, king, target, side):
                return None
            origin, thorough = king, True
        else:
            if captures and taken == _EMPTY:
                if piece != pawn or target != (15 if side else 39) + passed or not passed:
                    return None
                board[target + (8 if side else -8)] = _EMPTY
                thorough = True
            elif (taken != _EMPTY) != captures or (captures and taken & _BLACK == side):
                return None
            origin, lines = -1, _LINES[king]
            for ray in rays:
                for square in ray:
                    if board[square] != _EMPTY:
                        if board[square] == piece and square in origins:
                            if square in lines and _pinned(board, square, target, lines, enemy):
                                break
                            if origin >= 0:
                                return None
                            origin = square
                        break
            if origin < 0:
                return None

        board[origin], board[target] = _EMPTY, becomes
        if origin == king:
            king = target
        if (in_check or thorough or king == target) and _attacked(board, king, enemy):
            return None
        if thorough or target in _NEAR[other_king]:
            in_check = _attacked(board, other_king, side)
        else:
            lines = _LINES[other_king]
            in_check = (target in lines and _slides(board, *lines[target], side)) or (
                origin in lines and _slides(board, *lines[origin], side)
            )
        if claims_check and not in_check:
            return None
        if piece == pawn and abs(target - origin) == 16:
            board[EN_PASSANT] = _en_passant(board, target, (origin + target) // 2, other_king, side)
        board[CASTLING] &= RIGHTS_KEPT[origin] & RIGHTS_KEPT[target]
        board[TURN] ^= 1
        side, king, other_king = enemy, other_king, king
        positions.append(position := bytes(board))
        if go_on and (captures or piece == pawn or origins is None) and not go_on(position):
            break
    return positions


@lru_cache(maxsize=8192)
def parse(
    word: str, side: int
) -> tuple[int, frozenset[int] | None, list[Ray], int, bool, int, bool] | None:
    """Piece, allowed origins (None to castle), rays to them, target, capture, new piece, check."""
    if (castling := word.rstrip("+#")) in ("O-O", "O-O-O"):
        target = (6 if castling == "O-O" else 2) + (56 if side else 0)
        return _KING + side, None, [], target, False, _KING + side, word != castling
    match = _SAN.fullmatch(word)
    if match is None:
        return None
    letter, file, rank, captures, to_file, to_rank, promotion, check = match.groups()
    piece = ord(letter or "P") + side
    target = ord(to_file) - 97 + 8 * (int(to_rank) - 1)
    rays = RAYS[piece][target]
    promotes = not letter and to_rank in "18"
    if promotes != bool(promotion) or (not letter and (rank or bool(file) != bool(captures))):
        return None
    if not letter and not captures:
        steps = 2 if to_rank == ("5" if side else "4") else 1
        rays = _rays(target, [(0, 1 if side else -1)], steps)
    origins = frozenset(
        square
        for ray in rays
        for square in ray
        if file in ("", chr(97 + square % 8)) and rank in ("", str(1 + square // 8))
    )
    rays = [ray for ray in rays if not origins.isdisjoint(ray)]
    becomes = ord(promotion) + side if promotion else piece
    return piece, origins, rays, target, bool(captures), becomes, bool(check)


def _slides(board: bytearray, ray: Ray, slider: int, side: int, vacated: int = -1) -> bool:
    """Whether the first piece on a ray is this side's queen, or its slider of that direction."""
    for square in ray:
        if board[square] != _EMPTY and square != vacated:
            return board[square] - side in (slider, _QUEEN)
    return False


def _pinned(
    board: bytearray, origin: int, target: int, lines: dict[int, tuple[Ray, int]], enemy: int
) -> bool:
    ray, slider = lines[origin]
    return target not in ray and _slides(board, ray, slider, enemy, origin)


def is_attacked(position: Position, square: int) -> bool:
    """Whether a man of the side to move bears on this square, pinned or not."""
    return _attacked(bytearray(position), square, _BLACK * position[TURN])


def in_check(position: Position) -> bool:
    side = _BLACK * position[TURN]
    return _attacked(bytearray(position), position.index(_KING + side), side ^ _BLACK)


def _attacked(board: bytearray, square: int, side: int) -> bool:
    for piece in (_PAWN + side, _KNIGHT + side, _KING + side):
        for ray in RAYS[piece][square]:
            if board[ray[0]] == piece:
                return True
    for slider in (_BISHOP, _ROOK):
        for ray in RAYS[slider][square]:
            if _slides(board, ray, slider, side):
                return True
    return False


def _castle(board: bytearray, king: int, target: int, side: int) -> bool:
    """Move the rook, if the king may castle as far as its last square."""
    rook = target + 1 if target % 8 == 6 else target - 2
    if not board[CASTLING] >> ROOK_HOMES.index(rook) & 1:
        return False
    crossed = (king + target) // 2
    between = board[min(king, rook) + 1 : max(king, rook)]
    if between.strip(b".") or _attacked(board, crossed, side ^ _BLACK):
        return False
    board[rook], board[crossed] = _EMPTY, _ROOK + side
    return True


def _en_passant(board: bytearray, pawn: int, passed: int, enemy_king: int, side: int) -> int:
    taker = _PAWN + (side ^ _BLACK)
    for (origin,) in RAYS[taker][passed]:
        if board[origin] == taker:
            after = board.copy()
            after[origin] = after[pawn] = _EMPTY
            after[passed] = taker
            if not _attacked(after, enemy_king, side):
                return pawn % 8 + 1
    return 0
