"""Where a player keeps going wrong, by the PGN's judgement, an engine's, or the results."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Opening, Record
from conceptree.facade.positions import (
    FAULT_BITS,
    MOVE_SHIFT,
    book_keys,
    position_of,
    shipped_book,
)
from conceptree.facade.reviews import GRADE
from conceptree_app.store.chess.main_line import main_line
from conceptree_app.store.chess.opening_tree import POINTS
from conceptree_app.store.chess.positions.blocks import filed_visits
from conceptree_app.store.chess.positions.choice import Choice, choice_of
from conceptree_app.store.chess.positions.index import OUTCOMES, Visits, gathered
from conceptree_app.store.chess.positions.report import GameAt, PlayedMove, fields_of, game_at
from conceptree_app.store.chess.selection import Filters, Uploads
from conceptree_app.store.chess.verdicts import Verdicts, evaluation_at
from conceptree_app.store.tables import AnalysisRow

Reason = Literal["bad_move", "left_book"]

_BAD_SCORE = 0.4
# Absolute discounting: a position that was met n times will come about n - 0.75 times in as many
# games again, so a fix wins little where it was met only once.
_DISCOUNT = 0.75
_SIEVE_BITS = 22
_MASK = 2**FAULT_BITS - 1


class Mistake(PlayedMove):
    """A move of the player's, in one position, with all the games that have it."""

    reason: Reason = Field(
        description="`bad_move`: the PGN marks it, or its evaluation drops, there or in a review. "
        "`left_book`: it leaves the named lines, and the games score 40% or less, which may not be "
        "this move's doing."
    )
    reached: int = Field(description="The games in which the player had this position.")
    fen: str = Field(description="The position before the move.")
    line: list[str] = Field(description="The moves that lead to it in `example`.")
    example: GameAt
    opening: Opening | None = Field(description="The last name on the way to the position.")
    best: str | None = Field(description="The engine's move, once a review has come here.")
    best_line: list[str] = Field(description="`best`, and the play that follows it.")
    cost: float | None = Field(
        description="The points that a `bad_move` gave away in all its games. Before a review, the "
        "least that its grades imply."
    )


class Mistakes(Record):
    """Moves that go wrong, those most worth fixing first."""

    items: list[Mistake]
    total: int = Field(description="How many there are in all, whatever `offset` and `limit`.")


def recurring_mistakes(
    session: Session, uploads: Uploads, filters: Filters, min_games: int, page: slice
) -> Mistakes:
    named, onward = book_keys()
    verdicts = Verdicts.of_faults(session, uploads.owner)
    visits = _doubtful(session, choice_of(session, uploads, filters), named, verdicts)
    positions, moves = visits.positions, visits.moves
    new_position = np.diff(positions, prepend=~positions[:1]) != 0
    keys = moves >> np.uint32(MOVE_SHIFT) << np.uint32(MOVE_SHIFT)
    new_move = new_position | (np.diff(keys, prepend=keys[:1]) != 0)
    # From here on there is one of everything for each position and move.
    firsts, groups = np.flatnonzero(new_move), np.cumsum(new_move) - 1
    which = np.cumsum(new_position) - 1
    reached = np.bincount(which)[which[firsts]]
    outcomes = moves >> np.uint32(FAULT_BITS) & np.uint32(_MASK)
    finished = np.bincount(groups, outcomes != OUTCOMES.index("unfinished"))
    points = np.bincount(groups, np.array([POINTS[each] for each in OUTCOMES])[outcomes])
    lost = verdicts.lost(visits)
    lost = np.where(np.isnan(lost), GRADE * (moves & np.uint32(_MASK)), lost)
    faults = np.bincount(groups, lost) * (reached >= min_games)

    poor = (finished >= max(min_games, 2)) & (points <= _BAD_SCORE * finished) & (keys[firsts] > 0)
    poor[poor] = np.isin(positions[firsts[poor]], named) & ~np.isin(keys[firsts[poor]], onward)
    # A game lost beyond an even score weighs as an inaccuracy.
    costs = np.where(faults > 0, faults, poor * GRADE * (finished - 2 * points))
    worst = np.lexsort((-reached, -costs * (1 - _DISCOUNT / reached)))[: np.count_nonzero(costs)]

    found = []
    for group in worst[page].tolist():
        its = range(groups.searchsorted(group), groups.searchsorted(group, "right"))
        cost = float(faults[group]) or None
        found.append(_described(session, visits, its, int(reached[group]), cost))
    return Mistakes(items=list(filter(None, found)), total=len(worst))


def _doubtful(
    session: Session, choice: Choice, named: NDArray[np.uint64], verdicts: Verdicts
) -> Visits:
    """The player's visits to the positions that are in the book or have a fault, and a few more."""
    blocks = filed_visits(session.connection(), choice.uploads)
    visits = gathered(choice, blocks)
    visits = visits.where(visits.own())
    sieve = np.zeros(2**_SIEVE_BITS, np.bool_)
    shift = np.uint64(64 - _SIEVE_BITS)
    for positions in (named, visits.positions[visits.moves & _MASK > 0], verdicts.positions):
        sieve[positions >> shift] = True
    return verdicts.graded(visits.where(sieve[visits.positions >> shift])).in_order()


def _described(
    session: Session, visits: Visits, rows: range, reached: int, cost: float | None
) -> Mistake | None:
    counts = visits.counts_of(rows)
    example = game_at(session, visits, counts.worst)
    upload = example and session.get(AnalysisRow, example.analysis_id)
    if not (example and upload):
        return None
    game = main_line(session, upload, example.game)
    board, words = game.start, game.moves[: example.ply + 1]
    book, opening, line = shipped_book(), None, []
    for ply, word in enumerate(words):
        opening = book.opening_at(position_of(board), ply) or opening
        line.append(board.san_and_push(board.parse_san(word)))
    san = line.pop()
    board.pop()
    found = evaluation_at(session, upload.owner, position_of(board))
    better = found.line if found and cost and found.line[:1] != [san] else []
    return Mistake(
        **fields_of(counts),
        san=san,
        reason="bad_move" if cost else "left_book",
        reached=reached,
        fen=board.fen(),
        line=line,
        example=example,
        opening=opening,
        best=better[0] if better else None,
        best_line=better,
        cost=cost and round(cost, 3),
    )
