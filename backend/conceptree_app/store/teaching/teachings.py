"""An owner's teachings: what they learn from, their checkpoints, and what they have labelled."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from conceptree_app.store.library_tables import IndexedConcept, TeachingRow
from conceptree_app.store.owned import owned_row
from conceptree_app.store.tables import ACTIVE, AnalysisRow, storable


@dataclass(frozen=True)
class Labelled:
    """A video that a teaching labels. `job` is None once a later refinement has replaced it."""

    row: AnalysisRow
    job: AnalysisRow | None
    least_sure: IndexedConcept | None

    @property
    def waiting(self) -> bool:
        return self.job is not None and self.job.status in ACTIVE


def owned(session: Session, teaching_id: str, owner: str) -> TeachingRow:
    return owned_row(session, TeachingRow, teaching_id, owner, "teaching")


def newest_first(session: Session, owner: str) -> Sequence[TeachingRow]:
    owners = select(TeachingRow).filter_by(owner=owner)
    return session.scalars(owners.order_by(TeachingRow.created_at.desc())).all()


def taught_checkpoint(session: Session, owner: str, checkpoint: str) -> bytes | None:
    """The file of the owner's checkpoint with this id. No other owner's is ever found."""
    found = select(TeachingRow.weights).filter_by(owner=owner, checkpoint=storable(checkpoint))
    return session.scalar(found.limit(1))


def existing(session: Session, ids: Iterable[str]) -> Sequence[AnalysisRow]:
    """Those of a teaching's analyses that have not been deleted since, oldest first."""
    found = select(AnalysisRow).where(AnalysisRow.id.in_(list(ids)))
    return session.scalars(found.order_by(AnalysisRow.created_at)).all()


def labelled(session: Session, teaching: TeachingRow) -> list[Labelled]:
    """The least sure first, and last those that still wait."""
    jobs = {job.refines: job for job in existing(session, teaching.jobs.values())}
    steps = select(IndexedConcept).where(
        IndexedConcept.analysis_id.in_(list(teaching.jobs)),
        IndexedConcept.level == "high",
        IndexedConcept.caption_source != "user",
    )
    surest_first = session.scalars(steps.order_by(IndexedConcept.confidence.desc()))
    least_sure = {step.analysis_id: step for step in surest_first}
    found = [
        Labelled(row, jobs.get(row.id), least_sure.get(row.id))
        for row in existing(session, teaching.jobs)
    ]
    return sorted(found, key=lambda video: (video.waiting, video.row.confidence or 0))
