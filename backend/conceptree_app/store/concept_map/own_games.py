"""The chosen games as arrays, in which those of an opening or with a group of moves are found."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import select
from sqlalchemy.orm import Session

from conceptree.facade.openings import lineage
from conceptree.facade.positions import FAULT_BITS, PLIES, Position, key_changes
from conceptree_app.store.chess.games import entry_of
from conceptree_app.store.chess.positions.blocks import filed_visits
from conceptree_app.store.chess.positions.choice import COLOURS, Choice, choice_of
from conceptree_app.store.chess.positions.index import OUTCOMES, gathered
from conceptree_app.store.chess.positions.report import GameAt
from conceptree_app.store.chess.selection import Filters, Outcome, Uploads
from conceptree_app.store.chess.tables import GameRow
from conceptree_app.store.tables import AnalysisRow

Rows = NDArray[np.intp]


class OwnGames:
    """A row for each game that counts, the latest upload's last."""

    def __init__(self, session: Session, choice: Choice) -> None:
        visits = gathered(choice, filed_visits(session.connection(), choice.uploads))
        self._choice = choice
        self._games, rows = np.unique(visits.games, return_inverse=True)
        keys = np.zeros((len(self._games), PLIES), np.uint64)
        keys[rows, visits.plies] = visits.positions
        changes = np.diff(keys) * (keys[:, :-1] != 0) * (keys[:, 1:] != 0)
        self._changes, moves = np.unique(changes, return_inverse=True)
        self._moves = moves.reshape(changes.shape).astype(np.uint32)  # places in _changes
        self._outcomes = np.zeros(len(self._games), np.intp)
        self._outcomes[rows] = (visits.moves >> FAULT_BITS) % len(OUTCOMES)
        names, openings = _openings(session, choice)
        self._lineages = [lineage(name) for name in names]
        self._openings = openings[self._games]  # places in _lineages
        self.outcomes = self.by_opening(np.arange(len(self._games)))

    def __len__(self) -> int:
        return len(self._games)

    def of_opening(self, name: str) -> Rows:
        within = np.array([name in names for names in self._lineages])
        return np.flatnonzero(within[self._openings])

    def playing(self, positions: Sequence[Position]) -> tuple[Rows, Rows]:
        """The games that play the moves between these positions, and after which ply they have."""
        wanted = key_changes(positions)
        tables = [np.isin(self._changes, changes) for changes in wanted]
        rows, starts = np.nonzero(tables[0][self._moves[:, : max(PLIES - len(wanted), 0)]])
        for later, table in enumerate(tables[1:], 1):
            plays = table[self._moves[rows, starts + later]]
            rows, starts = rows[plays], starts[plays]
        rows, first = np.unique(rows, return_index=True)
        return rows, starts[first] + len(wanted)

    def outcomes_of(self, rows: Rows) -> Counter[Outcome]:
        counts = np.bincount(self._outcomes[rows], minlength=len(OUTCOMES))
        return Counter(dict(zip(OUTCOMES, counts.tolist(), strict=True)))

    def by_opening(self, rows: Rows) -> dict[str, Counter[Outcome]]:
        """A game counts for its opening, and for each that this lies within."""
        kinds = self._openings[rows] * len(OUTCOMES) + self._outcomes[rows]
        counts: dict[str, Counter[Outcome]] = defaultdict(Counter)
        for kind, games in Counter(kinds.tolist()).items():
            opening, outcome = divmod(kind, len(OUTCOMES))
            for name in self._lineages[opening]:
                counts[name][OUTCOMES[outcome]] += games
        return dict(counts)

    def entry(self, session: Session, row: int, ply: int | None) -> GameAt | None:
        """The game at this ply, or else where it has its opening's name."""
        game = int(self._games[row])
        colour, outcome = COLOURS[self._choice.sides[game]], OUTCOMES[self._outcomes[row]]
        entry = entry_of(session, *self._choice.place_of(game), colour, outcome)
        if entry is None:
            return None
        named = entry.opening.ply if entry.opening else 0
        return GameAt(**dict(entry), ply=named if ply is None else ply)


def _openings(session: Session, choice: Choice) -> tuple[list[str], Rows]:
    """The names, and for each game of the choice its place among them."""
    columns = GameRow.analysis_id, GameRow.number, GameRow.family, GameRow.variation, GameRow.line
    query = select(*columns).join(AnalysisRow).where(*choice.uploads.conditions())
    places = {("", "", ""): 0}
    openings = np.zeros(len(choice.sides), np.intp)
    for analysis_id, number, family, variation, line in session.connection().execute(query):
        if analysis_id in choice.offsets:  # or else it was finished this moment
            place = places.setdefault((family, variation, line), len(places))
            openings[choice.offsets[analysis_id] + number] = place
    return [f"{family}: {variation}, {line}" for family, variation, line in places], openings


def own_games(session: Session, uploads: Uploads, filters: Filters) -> OwnGames:
    choice = choice_of(session, uploads, filters)
    kept = _kept(choice)
    if not kept:
        kept.append(OwnGames(session, choice))
    return kept[0]


@lru_cache(maxsize=4)
def _kept(choice: Choice) -> list[OwnGames]:
    return []
