"""A position as 67 bytes, and as the 15 x 8 x 8 planes that the network observes.

The bytes are the squares a1 to h8 as FEN letters or ".", then the side to move, the castling
rights and the en-passant file. Equal positions have equal bytes, however they were reached.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import chess

Position = bytes

TURN = 64  # 0 for White, 1 for Black
CASTLING = 65  # a bit for each of ROOK_HOMES
EN_PASSANT = 66  # the file from 1, and only where the capture is legal; else 0
ROOK_HOMES = (0, 7, 56, 63)
START: Position = b"RNBQKBNR" + b"P" * 8 + b"." * 32 + b"p" * 8 + b"rnbqkbnr" + bytes([0, 15, 0])

PIECES = b"PNBRQKpnbrqk"
FEATURES = 15 * 64


def position_of(board: "chess.Board") -> Position:
    squares = bytearray(b"." * 64)
    kinds = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
    white = board.occupied_co[True]
    for index, mask in enumerate(kinds):
        while mask:
            square = mask.bit_length() - 1
            mask ^= 1 << square
            squares[square] = PIECES[index if white >> square & 1 else index + 6]
    rights = board.clean_castling_rights()
    castling = sum(1 << bit for bit, home in enumerate(ROOK_HOMES) if rights >> home & 1)
    passed = board.ep_square
    en_passant = passed % 8 + 1 if passed is not None and board.has_legal_en_passant() else 0
    return bytes(squares) + bytes([not board.turn, castling, en_passant])


def position_after(board: "chess.Board", position: Position, move: "chess.Move") -> Position:
    """`position` is the board's. Most moves only change two squares, which is much quicker."""
    origin, target = move.from_square, move.to_square
    piece = position[origin]
    pawn_rule = piece in b"Pp" and (
        move.promotion or position[EN_PASSANT] or abs(target - origin) == 16
    )
    if pawn_rule or (position[CASTLING] and (piece in b"KkRr" or target in ROOK_HOMES)):
        board.push(move)
        after = position_of(board)
        board.pop()
        return after
    squares = bytearray(position)
    squares[origin], squares[target] = ord("."), piece
    squares[TURN], squares[EN_PASSANT] = not position[TURN], 0
    return bytes(squares)


def as_array(positions: Sequence[Position]) -> NDArray[np.uint8]:
    return np.frombuffer(b"".join(positions), np.uint8).reshape(-1, len(START))


def bitboards(squares: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """(n, 64) -> (n,), with a1 as the lowest bit."""
    return np.packbits(squares.ravel(), bitorder="little").view("<u8")


def planes(positions: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """(n, 67) -> (n, 15 * 64): twelve planes of pieces, then turn, castling and en passant.

    The turn marks one square, not all 64, so that it weighs as much as a piece does.
    """
    rows = np.arange(len(positions))
    out = np.zeros((len(positions), 15, 64), np.bool_)
    for plane, piece in enumerate(PIECES):
        np.equal(positions[:, :64], piece, out=out[:, plane])
    out[rows, 12, positions[:, TURN]] = True
    for bit, home in enumerate(ROOK_HOMES):
        out[:, 13, home] = positions[:, CASTLING] >> bit & 1
    out[:, 14, :8] = positions[:, EN_PASSANT, None] == np.arange(1, 9)
    return out.reshape(len(positions), FEATURES)
