"""Finding an owner's reviews, and forgetting them with the games."""

from collections.abc import Sequence

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from conceptree_app.store.chess.review_tables import EvaluationRow, ReviewRow, VerdictRow
from conceptree_app.store.owned import owned_row
from conceptree_app.store.tables import ACTIVE, AnalysisRow


def owned(session: Session, review_id: str, owner: str) -> ReviewRow:
    return owned_row(session, ReviewRow, review_id, owner, "review")


def newest_first(session: Session, owner: str, limit: int) -> Sequence[ReviewRow]:
    query = select(ReviewRow).filter_by(owner=owner).order_by(ReviewRow.created_at.desc())
    return session.scalars(query.limit(limit)).all()


def forget(session: Session, owner: str) -> None:
    """After an upload is deleted: ended reviews may name its players, and go with it.

    What they found names nobody and serves other games too, so it stays until the last is gone.
    """
    session.execute(delete(ReviewRow).filter_by(owner=owner).where(ReviewRow.status.not_in(ACTIVE)))
    if not session.scalar(select(AnalysisRow.id).filter_by(owner=owner, kind="chess").limit(1)):
        for table in (ReviewRow, EvaluationRow, VerdictRow):
            session.execute(delete(table).filter_by(owner=owner))
