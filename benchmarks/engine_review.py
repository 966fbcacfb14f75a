"""How well an engine's review agrees with a PGN's own evaluations, in the first twenty moves.

python benchmarks/engine_review.py lichess-2026.pgn --every 8 --first 3
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chess
import chess.pgn

from conceptree.core.settings import Settings
from conceptree.games.engine import Effort, engine_grade, reviewing
from conceptree.games.marks import INACCURACY, MISTAKE, chance_lost, grade_of

PLIES = 40


def graded_moves(
    path: Path, first: int, every: int
) -> Iterator[tuple[chess.Board, chess.Move, int]]:
    with path.open(encoding="utf-8") as file:
        for game in islice(iter(lambda: chess.pgn.read_game(file), None), first, None, every):
            for node in islice(game.mainline(), PLIES):
                scores = [each.white() for each in (node.parent.eval(), node.eval()) if each]
                if len(scores) == 2:
                    before, after = (score.score(mate_score=10**4) / 100 for score in scores)
                    board = node.parent.board()
                    yield board, node.move, grade_of(chance_lost(before, after, board.turn))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", type=Path)
    parser.add_argument("--every", type=int, default=10, help="take one game of so many")
    parser.add_argument("--first", type=int, default=0)
    arguments = parser.parse_args()
    moves = list(graded_moves(arguments.pgn, arguments.first, arguments.every))
    efforts = {"one quick pass": (Effort(doubt=2), grade_of), "review": (Effort(), engine_grade)}
    for name, (effort, graded) in efforts.items():
        start = time.monotonic()
        with reviewing(Settings().engine, {}, effort) as reviewer:
            pairs = Counter((graded(reviewer.loss(b, move)), grade) for b, move, grade in moves)
        each = 1000 * (time.monotonic() - start) / len(moves)
        bad = sum(n for (_, theirs), n in pairs.items() if theirs >= MISTAKE)
        print(f"{name}: {len(moves)} moves, {bad} mistakes and blunders, {each:.0f} ms a move")
        for called, least in (("a mistake or worse", MISTAKE), ("any fault", INACCURACY)):
            ours = [theirs for grade, theirs in pairs.elements() if grade >= least]
            found, fine = sum(theirs >= MISTAKE for theirs in ours), ours.count(0)
            print(f"  called {called}: {found / bad:.1%} found, {fine / len(ours):.1%} are fine")


if __name__ == "__main__":
    main()
