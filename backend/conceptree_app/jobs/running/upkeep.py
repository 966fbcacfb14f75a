"""What every worker checks now and then, so that no job is lost and nothing piles up."""

import logging
from collections.abc import Callable
from datetime import timedelta

from dbos import DBOS
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from conceptree_app.jobs.queueing.queue import (
    enqueue_analysis,
    enqueue_import,
    enqueue_playable,
    enqueue_review,
    enqueue_teaching,
)
from conceptree_app.store.chess.import_tables import ImportRow
from conceptree_app.store.chess.review_tables import ReviewRow
from conceptree_app.store.database import Store
from conceptree_app.store.library import analyses
from conceptree_app.store.library_tables import TeachingRow
from conceptree_app.store.locking import JobRow, try_lock
from conceptree_app.store.tables import ACTIVE, AnalysisRow, MediaRow, ProcessRow, now
from conceptree_app.store.uploads import media

log = logging.getLogger(__name__)

_ENDED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
_BATCH = 500


def keep_up(store: Store) -> None:
    _adopt_jobs_of_the_dead(store)
    _requeue_stranded(store)
    expire(store)


def _adopt_jobs_of_the_dead(store: Store) -> None:
    # A worker has a row before it takes a job, so read the jobs first.
    pending = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
    with store.session() as session:
        alive = set(session.scalars(select(ProcessRow.id)))
    if dead := {job.executor_id for job in pending if job.executor_id} - alive - {store.process_id}:
        log.warning("Taking over the jobs of %d dead worker(s)", len(dead))
        DBOS.recover_workflows(sorted(dead))


def _requeue_stranded(store: Store) -> None:
    """Queue again what a job left undone, as when the database was away, and forget the job."""
    ended = DBOS.list_workflows(status=_ENDED, limit=_BATCH, load_input=False, load_output=False)
    job_ids = [job.workflow_id for job in ended]
    if not job_ids:
        return
    _requeue(store, job_ids, AnalysisRow, enqueue_analysis)
    _requeue(store, job_ids, TeachingRow, enqueue_teaching)
    _requeue(store, job_ids, ReviewRow, enqueue_review)
    _requeue(store, job_ids, ImportRow, enqueue_import)
    unprepared = (MediaRow.playback == "preparing", MediaRow.job_id.in_(job_ids))
    with store.session() as session:
        files = session.scalars(select(MediaRow).where(*unprepared)).all()
    for waiting in files:
        with store.transaction() as session:
            file = media.lock(session, waiting.id)
            if file and file.job_id == waiting.job_id:
                enqueue_playable(session, file)
    DBOS.delete_workflows(job_ids)


def _requeue(
    store: Store, ended: list[str], table: type[JobRow], enqueue: Callable[[Session, JobRow], None]
) -> None:
    with store.session() as session:
        undone = select(table.id).where(table.status.in_(ACTIVE), table.job_id.in_(ended))
        ids = session.scalars(undone).all()
    for row_id in ids:
        with store.transaction() as session:
            row = try_lock(session, table, row_id)
            if row and row.job_id in ended and row.status in ACTIVE:
                enqueue(session, row)


def expire(store: Store) -> None:
    """Delete the analyses that ended longer ago than the retention period, if there is one."""
    if store.settings.retention_days is None:
        return
    since = now() - timedelta(days=store.settings.retention_days)
    old = AnalysisRow.finished_at < since
    with store.reserve.lent(), store.transaction() as session:
        # A teaching holds the names from its lessons, which ended before it began.
        if taught := session.scalars(
            select(TeachingRow.id).where(TeachingRow.created_at < since)
        ).all():
            session.execute(delete(TeachingRow).where(TeachingRow.id.in_(taught)))
        expired = session.scalars(select(AnalysisRow.id).where(old).limit(_BATCH)).all()
    for analysis_id in expired:
        analyses.remove(store, analysis_id, old)
        log.info("Analysis expired", extra={"analysis_id": analysis_id})
