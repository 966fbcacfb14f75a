"""Judging a game's moves, by what its PGN says of them or else by an engine."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import chess

from conceptree.games.engine import (
    Evaluation,
    Reviewer,
    engine_grade,
    find_engine,
    missing_engine,
    reviewing,
)
from conceptree.games.marks import GRADE, chance_lost, grade_of, judgements_of
from conceptree.games.reading import game_again, play
from conceptree.games.replay import starting_board

__all__ = [
    "GRADE",
    "Evaluation",
    "MainLine",
    "Reviewer",
    "engine_grade",
    "find_engine",
    "line_of_copies",
    "missing_engine",
    "reviewing",
    "verdict_on",
]


class MainLine(NamedTuple):
    """The moves up to any bad one."""

    start: chess.Board
    moves: list[str]
    evaluations: list[float | None]  # the PGN's, after each move
    variant: str | None

    def board_at(self, ply: int) -> chess.Board:
        board = self.start.copy()
        for move in self.moves[:ply]:
            board.push_san(move)
        return board

    def steps(self) -> Iterator[tuple[chess.Board, chess.Move, chess.Board]]:
        """Each move, between the boards before and after it."""
        after = self.start
        for word in self.moves:
            before, after = after, after.copy(stack=False)
            yield before, after.push_san(word), after

    def own_loss(self, ply: int) -> float | None:
        """What the move after `ply` gives away, if the PGN's evaluations tell."""
        before, after = self.evaluations[ply - 1 : ply + 1] if ply else (None, None)
        if before is None or after is None:
            return None
        return chance_lost(before, after, (ply % 2 == 0) == self.start.turn)


def line_of_copies(texts: Sequence[str]) -> MainLine:
    """With the evaluations of all a game's copies. The later copy's win."""
    lines = [_line_of(text) for text in texts]
    longest = max(reversed(lines), key=lambda line: len(line.moves))
    evaluations = list(longest.evaluations)
    for line in lines:
        for ply, pawns in enumerate(line.evaluations):
            evaluations[ply] = evaluations[ply] if pawns is None else pawns
    return longest._replace(evaluations=evaluations)


def verdict_on(
    reviewer: Reviewer, places: list[tuple[MainLine, int]], marked: bool
) -> tuple[float, int]:
    """One move's loss and grade. A PGN's word stands, and the engine adds the better move."""
    line, ply = places[0]
    board = line.board_at(ply)
    move = board.parse_san(line.moves[ply])
    if not (move and board.is_valid()):
        return 0.0, 0
    own = (each.own_loss(at) for each, at in places)
    stated = next((each for each in own if each is not None), None)
    lost = reviewer.loss(board, move) if stated is None else stated
    grade = engine_grade(lost) if stated is None else grade_of(lost)
    if marked or grade:
        reviewer.evaluation(board, deep=True)
    return lost, grade


def _line_of(text: str) -> MainLine:
    game = game_again(text)
    played = play(game)
    if not played.positions:
        return MainLine(chess.Board(), [], [], played.variant)
    moves = list(played.moves or game.words)[: len(played.positions) - 1]
    evaluations = judgements_of(game, len(moves)).evaluations
    return MainLine(starting_board(game.tags)[0], moves, evaluations, played.variant)
