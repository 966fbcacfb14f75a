"""Where a player keeps going wrong, by the PGN's own judgement or by the results."""

import zlib
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field
from sqlalchemy.orm import Session

from conceptree.core.checkpoint import find_checkpoint
from conceptree.core.hierarchy import Record
from conceptree.games.book import Book, load_book
from conceptree.games.reading import game_again, play
from conceptree.games.replay import starting_board
from conceptree_app.store.chess.choice import Choice, choice_of
from conceptree_app.store.chess.opening_tree import POINTS
from conceptree_app.store.chess.position import GameAt, PlayedMove, fields_of, game_at
from conceptree_app.store.chess.position_blocks import filed_visits
from conceptree_app.store.chess.position_index import OUTCOMES, Visits, gathered
from conceptree_app.store.chess.selection import Filters, Uploads
from conceptree_app.store.chess.tables import GameRecordRow
from conceptree_app.store.chess.visits import FAULT_BITS, MOVE_SHIFT, move_keys, position_keys

Reason = Literal["bad_move", "left_book"]

_BAD_SCORE = 0.4
_SIEVE_BITS = 22
_MASK = 2**FAULT_BITS - 1


class Mistake(PlayedMove):
    """A move of the player's, in a position that recurs with the player to move."""

    reason: Reason = Field(
        description="`bad_move`: the PGN marks it, or its evaluation drops. `left_book`: it leaves "
        "the named lines, and the games score 40% or less, which may not be this move's doing."
    )
    reached: int = Field(description="The games in which the player had this position.")
    fen: str = Field(description="The position before the move.")
    line: list[str] = Field(description="The moves that lead to it in `example`.")
    example: GameAt


class Mistakes(Record):
    """Moves that go wrong in positions that recur."""

    items: list[Mistake]
    total: int = Field(description="How many there are in all, whatever `offset` and `limit`.")


def recurring_mistakes(
    session: Session, uploads: Uploads, filters: Filters, min_games: int, page: slice
) -> Mistakes:
    named, onward = _book_keys(load_book(find_checkpoint(None, "chess")))
    visits = _doubtful(session, choice_of(session, uploads, filters), named)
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
    faults = np.bincount(groups, moves & np.uint32(_MASK)) * (reached >= min_games)

    poor = (finished >= max(min_games, 2)) & (points <= _BAD_SCORE * finished) & (keys[firsts] > 0)
    poor[poor] = np.isin(positions[firsts[poor]], named) & ~np.isin(keys[firsts[poor]], onward)
    # A blunder weighs as three inaccuracies, or as three games lost beyond an even score.
    costs = np.where(faults > 0, faults, poor * (finished - 2 * points))
    worst = np.lexsort((-reached, -costs))[: np.count_nonzero(costs)]

    found = []
    for group in worst[page].tolist():
        its = range(groups.searchsorted(group), groups.searchsorted(group, "right"))
        reason: Reason = "bad_move" if faults[group] else "left_book"
        found.append(_described(session, visits, its, reason, int(reached[group])))
    return Mistakes(items=list(filter(None, found)), total=len(worst))


def _doubtful(session: Session, choice: Choice, named: NDArray[np.uint64]) -> Visits:
    """The player's visits to the positions that are in the book or have a fault, and a few more."""
    blocks = filed_visits(session.connection(), choice.uploads)
    visits = gathered(choice, blocks)
    visits = visits.where(visits.own())
    sieve = np.zeros(2**_SIEVE_BITS, np.bool_)
    shift = np.uint64(64 - _SIEVE_BITS)
    sieve[named >> shift] = sieve[visits.positions[visits.moves & _MASK > 0] >> shift] = True
    return visits.where(sieve[visits.positions >> shift]).in_order()


def _described(
    session: Session, visits: Visits, rows: range, reason: Reason, reached: int
) -> Mistake | None:
    counts = visits.counts_of(rows)
    example = game_at(session, visits, counts.worst)
    record = example and session.get(GameRecordRow, (example.analysis_id, example.game))
    if not (example and record):
        return None
    game = game_again(zlib.decompress(record.pgn).decode())
    words, (board, _) = play(game).moves or game.words, starting_board(game.tags)
    *line, san = [board.san_and_push(board.parse_san(word)) for word in words[: example.ply + 1]]
    board.pop()
    fields = fields_of(counts) | {"fen": board.fen(), "line": line, "example": example}
    return Mistake(san=san, reason=reason, reached=reached, **fields)


@lru_cache(maxsize=1)
def _book_keys(book: Book) -> tuple[NDArray[np.uint64], NDArray[np.uint32]]:
    keys = position_keys(book.positions)
    return keys, move_keys(keys)
