"""A row by the id that a caller gave, if it is theirs."""

from typing import Protocol, TypeVar

from sqlalchemy.orm import Session

from conceptree_app.errors import Problem
from conceptree_app.store.tables import storable


class _Owned(Protocol):
    @property
    def owner(self) -> str: ...


Row = TypeVar("Row", bound=_Owned)


def owned_row(session: Session, table: type[Row], row_id: str, owner: str, noun: str) -> Row:
    row = session.get(table, storable(row_id))
    if row is None or row.owner != owner:
        raise Problem(404, "not_found", f"There is no such {noun}. It may have been deleted.")
    return row
