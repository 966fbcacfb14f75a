"""The chosen games as arrays, in which a visit's game is looked up. The last few are kept."""

import threading
from collections.abc import Hashable, Sequence
from itertools import accumulate, pairwise
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Executable, String, case, cast, func, select
from sqlalchemy.orm import Session

from conceptree_app.store.chess.selection import (
    Colour,
    Filters,
    Uploads,
    alone,
    copies_of,
    games_with_copies,
)
from conceptree_app.store.chess.tables import GameRow
from conceptree_app.store.tables import AnalysisRow

COLOURS: tuple[Colour, ...] = get_args(Colour)
_KEPT_CHOICES = 16


class Choice:
    """All the owner's games have an index: their upload's offset plus their number."""

    def __init__(self, session: Session, uploads: Uploads, filters: Filters) -> None:
        last = select(func.max(GameRow.number)).where(GameRow.analysis_id == AnalysisRow.id)
        sizes = select(AnalysisRow.id, func.coalesce(last.scalar_subquery(), 0) + 1)
        sizes = sizes.where(*Uploads(uploads.owner).conditions()).order_by(AnalysisRow.created_at)
        found = session.execute(sizes).all()
        self._ids = [analysis_id for analysis_id, _ in found]
        self._starts = list(accumulate((size for _, size in found), initial=0))
        self.offsets: dict[str, int] = dict(zip(self._ids, self._starts, strict=False))
        # The place in COLOURS of the side that results are told for. -1 if a game does not count.
        self.sides: NDArray[np.int8] = np.full(self._starts[-1], -1, np.int8)
        # For each copy of a game that has several and counts, the index of the one that does.
        self.standing: NDArray[np.int32] = np.full(self._starts[-1], -1, np.int32)
        self._choose_alone(session, uploads, filters)
        others = set() if uploads.repeats else self._choose_copies(session, uploads, filters)
        # Those that hold the games and their copies.
        self.uploads = Uploads(uploads.owner, uploads.ids and (*uploads.ids, *others))

    def place_of(self, game: int) -> tuple[str, int]:
        """The upload and the number of the game with this index."""
        analysis_id = self._ids[np.searchsorted(self._starts, game, "right") - 1]
        return analysis_id, game - self.offsets[analysis_id]

    def _choose_alone(self, session: Session, uploads: Uploads, filters: Filters) -> None:
        if filters == Filters(colour=filters.colour):  # all pass, and so none need be read
            for analysis_id, (start, end) in zip(self._ids, pairwise(self._starts), strict=True):
                if analysis_id in uploads.ids or not uploads.ids:
                    self.sides[start:end] = COLOURS.index(filters.colour or "white")
            return
        # As one text, since fetching a row for each game takes ten times as long.
        signed = case((filters.colour_column() == "white", GameRow.number), else_=-GameRow.number)
        listed = func.aggregate_strings(cast(signed, String), " ")
        its = select(listed).where(GameRow.analysis_id == AnalysisRow.id, *alone(uploads, filters))
        query = select(AnalysisRow.id, its.scalar_subquery()).where(*uploads.conditions())
        for analysis_id, text in _rows(session, query):
            if text and analysis_id in self.offsets:  # or else it was finished this moment
                numbers = np.fromstring(text, np.int64, sep=" ")
                self.sides[self.offsets[analysis_id] + abs(numbers)] = numbers < 0

    def _choose_copies(self, session: Session, uploads: Uploads, filters: Filters) -> set[str]:
        """Returns the uploads that hold any."""
        place, holders = (GameRow.analysis_id, GameRow.number, GameRow.identity), set[str]()
        every = _rows(session, copies_of(uploads, *place))
        if not every:
            return holders
        query = games_with_copies(uploads, filters, *place, filters.colour_column().label("side"))
        standing = {
            identity: (self.offsets[analysis_id] + number, COLOURS.index(colour))
            for analysis_id, number, identity, colour in _rows(session, query)
            if analysis_id in self.offsets
        }
        for analysis_id, number, identity in every:
            if analysis_id in self.offsets:
                game = self.offsets[analysis_id] + number
                stands, side = standing.get(identity, (-1, -1))
                self.standing[game], self.sides[game] = stands, side if stands == game else -1
                holders.add(analysis_id)
        return holders


def _rows(session: Session, query: Executable) -> Sequence[Any]:
    return session.connection().execute(query).all()


_kept: dict[Hashable, Choice] = {}  # the one used last comes last
_keeping = threading.Lock()


def choice_of(session: Session, uploads: Uploads, filters: Filters) -> Choice:
    # An upload that arrives changes the latest time, and one that goes changes the count.
    state = select(func.count(), func.max(AnalysisRow.finished_at))
    owned = session.execute(state.where(*Uploads(uploads.owner).conditions())).one()
    key = (session.get_bind(), uploads, filters, tuple(owned))
    choice = _kept.get(key) or Choice(session, uploads, filters)
    with _keeping:
        _kept.pop(key, None)
        _kept[key] = choice
        if len(_kept) > _KEPT_CHOICES:
            del _kept[next(iter(_kept))]
    return choice
