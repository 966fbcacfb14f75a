"""A job's row, held for one transaction."""

from typing import TypeVar

from sqlalchemy import update
from sqlalchemy.orm import Session

from conceptree_app.store.chess.import_tables import ImportRow
from conceptree_app.store.chess.review_tables import ReviewRow
from conceptree_app.store.library_tables import TeachingRow
from conceptree_app.store.tables import AnalysisRow

JobRow = TypeVar("JobRow", AnalysisRow, TeachingRow, ReviewRow, ImportRow)


def try_lock(session: Session, table: type[JobRow], row_id: str) -> JobRow | None:
    """The row as it is now, which nobody else can change until the transaction ends."""
    # SQLite has no SELECT FOR UPDATE, but a write takes the lock on both databases.
    session.execute(update(table).filter_by(id=row_id).values(job_id=table.job_id))
    return session.get(table, row_id, populate_existing=True)
