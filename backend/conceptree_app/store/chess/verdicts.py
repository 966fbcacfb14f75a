"""What reviews have found: evaluations of positions, and the grades that they give to visits."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from conceptree.facade.positions import FAULT_BITS, MOVE_SHIFT, Position, position_keys
from conceptree.facade.reviews import Evaluation
from conceptree_app.store.chess.positions.index import Visits
from conceptree_app.store.chess.review_tables import EvaluationRow, VerdictRow

_FAULT = np.uint32(2**FAULT_BITS - 1)
_VERDICT = np.dtype([("position", "i8"), ("move", "u4"), ("lost", "f8"), ("grade", "u1")])


def _signed(key: np.uint64) -> int:
    return int(key.view(np.int64))


def evaluation_at(session: Session, owner: str, position: Position) -> Evaluation | None:
    row = session.get(EvaluationRow, (owner, _signed(position_keys([position])[0])))
    return Evaluation(row.pawns, row.line.split(), row.depth) if row else None


def pair_keys(positions: NDArray[np.uint64], moves: NDArray[np.uint32]) -> NDArray[np.uint64]:
    """One key for a position and the move played in it, whatever the outcome and the fault."""
    return positions ^ (moves >> np.uint32(MOVE_SHIFT)).astype(np.uint64)


class Verdicts:
    """An owner's verdicts, to be looked up many at a time."""

    def __init__(self, session: Session, owner: str, *only: ColumnElement[bool]) -> None:
        query = select(VerdictRow.position, VerdictRow.move, VerdictRow.lost, VerdictRow.grade)
        rows = session.connection().execute(query.where(VerdictRow.owner == owner, *only))
        found = np.array([*map(tuple, rows)], _VERDICT)
        self.positions: NDArray[np.uint64] = found["position"].astype(np.uint64)
        keys = pair_keys(self.positions, found["move"])
        order = keys.argsort()
        self._keys, self._found = keys[order], found[order]

    @classmethod
    def of_faults(cls, session: Session, owner: str, at: np.uint64 | None = None) -> "Verdicts":
        there = [] if at is None else [VerdictRow.position == _signed(at)]
        return cls(session, owner, VerdictRow.grade > 0, *there)

    def lost(self, visits: Visits) -> NDArray[np.float64]:
        """NaN for a move that has no verdict."""
        return self._column("lost", visits, np.nan)

    def graded(self, visits: Visits) -> Visits:
        """With a grade for each move that its PGN does not fault."""
        grades = self._column("grade", visits, 0).astype(np.uint32)
        return visits._replace(moves=visits.moves | grades * (visits.moves & _FAULT == 0))

    def _column(self, name: str, visits: Visits, default: float) -> NDArray[Any]:
        if not len(self._keys):
            return np.full(len(visits.moves), default)
        keys = pair_keys(visits.positions, visits.moves)
        at = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
        return np.where(self._keys[at] == keys, self._found[name][at], default)


class Findings:
    """A reviewer's answers: the stored ones, and new ones until they are saved."""

    def __init__(self, session: Session, owner: str) -> None:
        self._session, self._owner = session, owner
        self._evaluations: dict[Position, Evaluation] = {}
        self._verdicts: list[dict[str, Any]] = []

    def get(self, position: Position, /) -> Evaluation | None:
        if position in self._evaluations:
            return self._evaluations[position]
        with self._session:  # no connection is held while the engine thinks
            return evaluation_at(self._session, self._owner, position)

    def __setitem__(self, position: Position, evaluation: Evaluation, /) -> None:
        self._evaluations[position] = evaluation

    def add_verdict(self, position: np.uint64, move: np.uint32, lost: float, grade: int) -> None:
        key = {"position": _signed(position), "move": int(move) >> MOVE_SHIFT << MOVE_SHIFT}
        self._verdicts.append(key | {"lost": lost, "grade": grade})

    def save(self, session: Session) -> None:
        evaluations = [
            {"position": _signed(position_keys([position])[0])}
            | found._asdict()
            | {"line": " ".join(found.line)}
            for position, found in self._evaluations.items()
        ]
        self._put(session, EvaluationRow, evaluations)
        self._put(session, VerdictRow, self._verdicts)
        self._evaluations, self._verdicts = {}, []

    def _put(
        self,
        session: Session,
        table: type[EvaluationRow | VerdictRow],
        rows: Sequence[dict[str, Any]],
    ) -> None:
        if not rows:
            return
        on_sqlite = session.get_bind().dialect.name == "sqlite"
        insert = sqlite.insert(table) if on_sqlite else postgresql.insert(table)
        key = [column.name for column in table.__table__.primary_key]
        newer = {name: insert.excluded[name] for name in rows[0] if name not in key}
        # In one order, so that two workers cannot wait for each other.
        in_order = sorted(rows, key=lambda row: (row["position"], row.get("move")))
        session.connection().execute(
            insert.on_conflict_do_update(index_elements=key, set_=newer),
            [row | {"owner": self._owner} for row in in_order],
        )
