"""What the book and the chosen games play in one position."""

from collections import Counter
from typing import Any

import chess
import numpy as np
from pydantic import Field
from sqlalchemy.orm import Session

from conceptree.core.checkpoint import find_checkpoint
from conceptree.core.hierarchy import NearName, NextMove, Opening
from conceptree.games.book import load_book
from conceptree.games.positions import position_after, position_of
from conceptree.games.replay import starting_board
from conceptree_app.errors import Problem
from conceptree_app.store.chess.games import GameEntry, entry_of
from conceptree_app.store.chess.opening_tree import Tally, tally_of
from conceptree_app.store.chess.position_index import Counts, PositionIndex, index_of
from conceptree_app.store.chess.selection import Filters, Outcome, Uploads
from conceptree_app.store.chess.visits import move_keys, position_keys

_EXAMPLES = 8


class GameAt(GameEntry):
    """A game, and where in it the position is."""

    ply: int = Field(description="The half-moves played before the position.")


class PlayedMove(Tally):
    """A move, and the games that have it. Faults are the PGN's: its marks, or else its `%eval`."""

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
    moves: list[PlayedMove] = Field(description="The games', the most played first.")
    examples: list[MoveExample] = Field(description="For the faulted and the most played moves.")


def position_report(
    session: Session, uploads: Uploads, filters: Filters, fen: str
) -> PositionReport:
    try:
        board, _ = starting_board({"FEN": fen})
    except ValueError as error:
        raise Problem(422, "invalid_fen", f"The FEN is no position: {error}.") from error
    book, index = load_book(find_checkpoint(None, "chess")), index_of(session, uploads, filters)
    position, legal = position_of(board), list(board.legal_moves)
    keys = position_keys([position, *(position_after(board, position, move) for move in legal)])
    rows = index.rows_of(keys[0])
    played: dict[str | None, Counts] = {
        board.san(move) if move else None: counts
        for move, key in [
            *zip(legal, move_keys(keys[1:]), strict=True),
            (chess.Move.null(), np.uint32(0)),
        ]
        if (counts := index.counts(rows, key))
    }
    order = sorted(played, key=lambda san: (-played[san].outcomes.total(), san or ""))
    faulted_first = sorted(order, key=lambda san: not any(played[san].grades[1:]))
    examples = [
        MoveExample(**dict(game), san=san)
        for san in faulted_first[:_EXAMPLES]
        if (game := game_at(session, index, played[san].worst))
    ]
    return PositionReport(
        **tally_of(sum((counts.outcomes for counts in played.values()), Counter[Outcome]())),
        opening=book.opening_at(position, board.ply()),
        nearest=book.nearest(position),
        next_moves=book.next_moves(board, board.ply()),
        moves=[PlayedMove(san=san, **fields_of(played[san])) for san in order if san],
        examples=examples,
    )


def fields_of(counts: Counts) -> dict[str, Any]:
    """Those of a PlayedMove, but for its `san`."""
    _, inaccuracies, mistakes, blunders = counts.grades
    faults = {"inaccuracies": inaccuracies, "mistakes": mistakes, "blunders": blunders}
    return tally_of(counts.outcomes) | faults


def game_at(session: Session, index: PositionIndex, row: int) -> GameAt | None:
    entry = entry_of(session, *index.places[index.games[row]])
    return GameAt(**dict(entry), ply=int(index.plies[row])) if entry else None
