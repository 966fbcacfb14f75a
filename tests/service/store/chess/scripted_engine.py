"""A UCI engine that counts material after the best capture, and notes what it was asked."""

import sys
from pathlib import Path

import chess

WORTH = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 300, chess.ROOK: 500, chess.QUEEN: 900}


def gain(board, move):
    """What a move takes, less the mover if it can be taken in turn."""
    taken = WORTH.get(board.piece_type_at(move.to_square), 0)
    guarded = board.is_attacked_by(not board.turn, move.to_square)
    return taken - guarded * WORTH.get(board.piece_type_at(move.from_square), 0)


def answer(board):
    best = max(board.legal_moves, key=lambda move: (gain(board, move), move.uci()))
    lead = sum(
        WORTH.get(piece.piece_type, 0) * (1 if piece.color == board.turn else -1)
        for piece in board.piece_map().values()
    )
    return f"info score cp {lead + max(gain(board, best), 0)} pv {best}\nbestmove {best}"


def main(log):
    board = chess.Board()
    for line in sys.stdin:
        match line.split():
            case ["uci"]:
                print("id name Scripted\nuciok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", "startpos"]:
                board = chess.Board()
            case ["position", "fen", *fen]:
                board = chess.Board(" ".join(fen))
            case ["go", "depth", depth, *_]:
                with log.open("a") as file:
                    print(board.epd(), depth, file=file)
                print(answer(board), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
