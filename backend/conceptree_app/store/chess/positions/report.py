"""What the book and the chosen games play in one position."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import chess
import numpy as np
from pydantic import Field
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import NearName, NextMove, Opening
from conceptree.facade.positions import (
    board_of,
    keys_around,
    move_keys,
    position_of,
    shipped_book,
)
from conceptree_app.store.chess.games import GameEntry, entry_of
from conceptree_app.store.chess.opening_tree import Tally, tally_of
from conceptree_app.store.chess.positions.blocks import filed_visits
from conceptree_app.store.chess.positions.choice import choice_of
from conceptree_app.store.chess.positions.index import Counts, Visits, gathered
from conceptree_app.store.chess.selection import Filters, Outcome, Uploads
from conceptree_app.store.chess.verdicts import Verdicts

_EXAMPLES = 8


class GameAt(GameEntry):
    """A game, and where in it the position is."""

    ply: int = Field(description="The half-moves played before the position.")


class PlayedMove(Tally):
    """A move, and the games that have it. Faults are the PGN's, or else a review's."""

    san: str
    inaccuracies: int
    mistakes: int
    blunders: int


class MoveExample(GameAt):
    """A game that reached the position: for each move, the one where it was judged worst."""

    san: str | None = Field(description="Null if the game ended here.")


class PositionReport(Tally):
    """The tally of the games that reach a position within their first twenty moves."""

    opening: Opening | None = Field(description="This position's own name.")
    nearest: NearName | None
    next_moves: list[NextMove] = Field(description="The book's. Unnamed ones have no `opening`.")
    moves: list[PlayedMove] = Field(
        description="The games', the most played first. With `player` and no `colour`, only the "
        "player's own."
    )
    opponent_moves: list[PlayedMove] = Field(
        description="With `player` and no `colour`: those of the games in which the opponent is to "
        "move here. Results are still the player's."
    )
    examples: list[MoveExample] = Field(description="For the faulted and the most played moves.")


class _Played(NamedTuple):
    san: str | None  # None where a game ends
    counts: Counts
    visits: Visits


def position_report(
    session: Session, uploads: Uploads, filters: Filters, fen: str
) -> PositionReport:
    board = board_of(fen)
    book, choice = shipped_book(), choice_of(session, uploads, filters)
    position, legal = position_of(board), list(board.legal_moves)
    keys = keys_around(board, legal)
    every = gathered(choice, filed_visits(session.connection(), choice.uploads, keys[0]))
    every = Verdicts.of_faults(session, uploads.owner, keys[0]).graded(every).in_order()
    own = every.own() | (not filters.both_colours)
    moves = [*zip(legal, move_keys(keys[1:]), strict=True), (chess.Move.null(), np.uint32(0))]
    ours, theirs = (_played(board, moves, every.where(wanted)) for wanted in (own, ~own))

    shown: dict[str | None, _Played] = {}
    for played in sorted([*ours, *theirs], key=lambda played: not any(played.counts.grades[1:])):
        shown.setdefault(played.san, played)
    examples = [
        MoveExample(**dict(game), san=san)
        for san, counts, visits in [*shown.values()][:_EXAMPLES]
        if (game := game_at(session, visits, counts.worst))
    ]
    return PositionReport(
        **tally_of(sum((each.counts.outcomes for each in [*ours, *theirs]), Counter[Outcome]())),
        opening=book.opening_at(position, board.ply()),
        nearest=book.nearest(position),
        next_moves=book.next_moves(board, board.ply()),
        moves=[PlayedMove(san=san, **fields_of(counts)) for san, counts, _ in ours if san],
        opponent_moves=[PlayedMove(san=san, **fields_of(each)) for san, each, _ in theirs if san],
        examples=examples,
    )


def _played(
    board: chess.Board, moves: Sequence[tuple[chess.Move, np.uint32]], visits: Visits
) -> list[_Played]:
    """The most played first."""
    played = [
        _Played(board.san(move) if move else None, counts, visits)
        for move, key in moves
        if (counts := visits.counts(key))
    ]
    return sorted(played, key=lambda each: (-each.counts.outcomes.total(), each.san or ""))


def fields_of(counts: Counts) -> dict[str, Any]:
    """Those of a PlayedMove, but for its `san`."""
    _, inaccuracies, mistakes, blunders = counts.grades
    faults = {"inaccuracies": inaccuracies, "mistakes": mistakes, "blunders": blunders}
    return tally_of(counts.outcomes) | faults


def game_at(session: Session, visits: Visits, row: int) -> GameAt | None:
    entry = entry_of(session, *visits.place_of(row))
    return GameAt(**dict(entry), ply=int(visits.plies[row])) if entry else None
