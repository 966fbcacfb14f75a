"""The CPU time of the costliest kinds of PGN that we know, for a text of a given size.

    python benchmarks/worst_text.py 900000

A text of one game is analysed whole, as a pasted one is. One of many games is labelled with every
move checked, as an upload is. `times_ordinary` compares it with as much text of ordinary games.
The random ones never repeat themselves, so that no cache flatters them.
"""

import json
import random
import sys
import time
from collections.abc import Callable

import chess

from conceptree.games import analyze_moves, label_moves

RANDOM = random.Random(0)
GERMAN = str.maketrans("QRBN", "DTLS")


def random_moves(plies: int, spelling: Callable[[chess.Board, chess.Move], str]) -> list[str]:
    board, words = chess.Board(), list[str]()
    while len(words) < plies and (legal := list(board.legal_moves)):
        words.append(spelling(board, move := RANDOM.choice(legal)))
        board.push(move)
    return words


def in_english(plies: int = 60) -> str:
    return " ".join(random_moves(plies, chess.Board.san))


def ordinary() -> str:
    moves = random_moves(80, chess.Board.san)
    words = (move if ply % 2 else f"{ply // 2 + 1}. {move}" for ply, move in enumerate(moves))
    return f'[Event "Club"]\n[White "Ann"]\n[Black "Bo"]\n\n{" ".join(words)} *\n\n'


ONE_GAME: dict[str, Callable[[], str]] = {
    "side lines": lambda: "(d4)",
    "side lines with a bad move": lambda: "(d5)",
    "side lines in German": lambda: "(Sc3)",
    "empty side lines": lambda: "()",
    "comments in comments": lambda: "{{}",
    "random side lines": lambda: f"({in_english()})",
}
MANY_GAMES: dict[str, Callable[[], str]] = {
    "ordinary games": ordinary,
    "games with no move": lambda: "* ",
    "games of one move": lambda: "e4 * ",
    "games of one bad move": lambda: "e5 * ",
    "long games in German": lambda: "Sf3 Sf6 Sg1 Sg8 " * 499 + "* ",
    "random games in German": lambda: f"{in_english().translate(GERMAN)} * ",
    "random games in UCI": lambda: f"{' '.join(random_moves(60, chess.Board.uci))} * ",
    "random games that end badly": lambda: f"{in_english(4)} Qh1 * ",
    "random games of a variant": lambda: f'[Variant "King of the Hill"]\n{in_english()} *\n',
}


def seconds(name: str, piece: Callable[[], str], size: int) -> float:
    pieces = []
    while size > 0:
        pieces.append(piece())
        size -= len(pieces[-1])
    text, began = "".join(pieces), time.process_time()
    if name in ONE_GAME:
        next(analyze_moves(f"1. {'Sf3' if 'German' in name else 'e4'} {text}", source=name))
    else:
        sum(1 for _ in label_moves(text, source=name, strict=True))
    return time.process_time() - began


def main(size: int) -> None:
    next(analyze_moves("1. Sf3", source="loads the model"))
    usual = seconds("ordinary games", MANY_GAMES.pop("ordinary games"), size)
    for name, piece in (ONE_GAME | MANY_GAMES).items():
        took = seconds(name, piece, size)
        line = {"text": name, "seconds": round(took, 2), "times_ordinary": round(took / usual, 1)}
        print(json.dumps(line), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
