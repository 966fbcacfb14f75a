"""The chosen games' visits, sorted in memory, so that any position is found by bisection.

A table of counts in the database could follow neither the filters nor which copy of a game
counts, and a row for each visit would cost several times what storing a game does. So the first
question about a choice of games reads them all, and the next ones read none.
"""

import threading
from collections import Counter
from collections.abc import Hashable
from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from conceptree_app.store.chess.selection import Colour, Filters, Outcome, Uploads, chosen_games
from conceptree_app.store.chess.tables import GameRecordRow, GameRow
from conceptree_app.store.chess.visits import FAULT_BITS, MOVE_SHIFT, VISIT
from conceptree_app.store.tables import AnalysisRow

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
_KEPT_INDEXES = 16
_KEPT_VISITS = 12_000_000  # of 17 bytes each
_GRADES = 2**FAULT_BITS
_KINDS = np.arange(2**MOVE_SHIFT, dtype=np.uint32)  # each outcome with each grade


class Place(NamedTuple):
    analysis_id: str
    number: int
    colour: Colour
    outcome: Outcome


class Counts(NamedTuple):
    """Of the games in which one move was played."""

    outcomes: Counter[Outcome]
    grades: list[int]  # how many had no fault, an inaccuracy, a mistake and a blunder
    worst: int  # the row of a visit with the highest grade


class PositionIndex:
    """Rows are in the order of position, then move, outcome and fault."""

    def __init__(self, places: list[Place], packed: list[bytes]) -> None:
        self.places = places
        visits = np.frombuffer(b"".join(packed), VISIT)
        lengths = np.array([len(each) // VISIT.itemsize for each in packed], np.intp)
        games = np.repeat(np.arange(len(places), dtype=np.int32), lengths)
        outcomes = np.array([OUTCOMES.index(place.outcome) for place in places], np.uint32)
        moves = visits["move"] | outcomes[games] << np.uint32(FAULT_BITS)
        order = np.lexsort((moves, visits["position"]))
        self.positions: NDArray[np.uint64] = visits["position"][order]
        self.moves: NDArray[np.uint32] = moves[order]
        self.plies: NDArray[np.uint8] = visits["ply"][order]
        self.games: NDArray[np.int32] = games[order]

    def rows_of(self, position: np.uint64) -> range:
        return range(
            self.positions.searchsorted(position), self.positions.searchsorted(position, "right")
        )

    def counts(self, rows: range, move: np.uint32) -> Counts | None:
        """`rows` are one position's."""
        moves = self.moves[rows.start : rows.stop]
        first, last = moves.searchsorted(move), moves.searchsorted(move + _KINDS[-1], "right")
        return (
            self.counts_of(range(rows.start + first, rows.start + last)) if last > first else None
        )

    def counts_of(self, rows: range | NDArray[np.intp]) -> Counts:
        """`rows` are of one position and one move."""
        moves = self.moves[slice(rows.start, rows.stop) if isinstance(rows, range) else rows]
        ends = moves.searchsorted(moves[0] & ~_KINDS[-1] | _KINDS, "right").reshape(-1, _GRADES)
        table = np.diff(ends.ravel(), prepend=0).reshape(ends.shape)  # (outcomes, grades)
        grade = np.flatnonzero(table.sum(0))[-1]
        worst = ends[np.flatnonzero(table[:, grade])[-1], grade] - 1
        outcomes = Counter(dict(zip(OUTCOMES, table.sum(1).tolist(), strict=True)))
        return Counts(outcomes, table.sum(0).tolist(), int(rows[worst]))


_kept: dict[Hashable, PositionIndex] = {}  # the one used last comes last
_keeping, _building = threading.Lock(), threading.Lock()


def index_of(session: Session, uploads: Uploads, filters: Filters) -> PositionIndex:
    # An upload that arrives changes the latest time, and one that goes changes the count.
    state = select(func.count(), func.max(AnalysisRow.finished_at))
    owned = session.execute(state.where(*Uploads(uploads.owner).conditions())).one()
    key = (session.get_bind(), uploads, filters, tuple(owned))
    if index := _recalled(key):
        return index
    with _building:  # one at a time, since sorting needs several times the memory of its result
        index = _recalled(key) or _built(session, uploads, filters)
        with _keeping:
            _kept[key] = index
            while len(_kept) > 1 and (
                len(_kept) > _KEPT_INDEXES
                or sum(len(each.games) for each in _kept.values()) > _KEPT_VISITS
            ):
                del _kept[next(iter(_kept))]
    return index


def _recalled(key: Hashable) -> PositionIndex | None:
    with _keeping:
        if key in _kept:
            _kept[key] = _kept.pop(key)
        return _kept.get(key)


def _built(session: Session, uploads: Uploads, filters: Filters) -> PositionIndex:
    sides = (filters.colour_column().label("colour"), filters.outcome_column().label("outcome"))
    games = chosen_games(uploads, filters, GameRow.analysis_id, GameRow.number, *sides)
    its: tuple[Any, ...] = (
        GameRecordRow.analysis_id == games.c.analysis_id,
        GameRecordRow.number == games.c.number,
    )
    visits = select(GameRecordRow.visits).where(*its).scalar_subquery()
    rows = [row for row in session.execute(select(games, visits)) if row[-1]]
    return PositionIndex([Place(*row[:-1]) for row in rows], [row[-1] for row in rows])
