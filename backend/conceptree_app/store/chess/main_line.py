"""A stored game's moves on a board, with the evaluations that its PGN or a review gives them."""

from collections.abc import Iterator
from typing import NamedTuple

import chess
from sqlalchemy.orm import Session

from conceptree.games.marks import chance_lost, judgements_of
from conceptree.games.positions import position_of
from conceptree.games.reading import game_again, play
from conceptree.games.replay import starting_board
from conceptree_app.errors import Problem
from conceptree_app.store.chess.texts import stored_game
from conceptree_app.store.chess.verdicts import evaluation_at
from conceptree_app.store.tables import AnalysisRow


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


def main_line(session: Session, upload: AnalysisRow, number: int) -> MainLine:
    """With the evaluations of all the game's copies. The newer copy's win."""
    lines = [_line_of(copy.text) for copy in stored_game(session, upload, number).copies]
    longest = max(reversed(lines), key=lambda line: len(line.moves))
    evaluations = list(longest.evaluations)
    for line in lines:
        for ply, pawns in enumerate(line.evaluations):
            evaluations[ply] = evaluations[ply] if pawns is None else pawns
    return longest._replace(evaluations=evaluations)


def standard_line(session: Session, upload: AnalysisRow, number: int) -> MainLine:
    line = main_line(session, upload, number)
    if line.variant:
        raise Problem(422, "variant", "The engine reviews only games of standard chess.")
    return line


def reviewed_evaluations(session: Session, owner: str, line: MainLine) -> list[float | None]:
    """The PGN's own, and the engine's where it has none."""
    found = (evaluation_at(session, owner, position_of(after)) for *_, after in line.steps())
    return [
        ours.pawns if pawns is None and ours else pawns
        for pawns, ours in zip(line.evaluations, found, strict=True)
    ]


def _line_of(text: str) -> MainLine:
    game = game_again(text)
    played = play(game)
    if not played.positions:
        return MainLine(chess.Board(), [], [], played.variant)
    moves = list(played.moves or game.words)[: len(played.positions) - 1]
    evaluations = judgements_of(game, len(moves)).evaluations
    return MainLine(starting_board(game.tags)[0], moves, evaluations, played.variant)
