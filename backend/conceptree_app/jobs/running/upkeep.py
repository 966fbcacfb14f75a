"""What every worker checks now and then, so that no job is lost and nothing piles up."""

import logging
from datetime import timedelta

from dbos import DBOS
from sqlalchemy import delete, select

from conceptree_app.jobs.queueing.queue import (
    enqueue_analysis,
    enqueue_import,
    enqueue_playable,
    enqueue_review,
    enqueue_teaching,
)
from conceptree_app.store.chess import imports, reviews
from conceptree_app.store.chess.import_tables import ImportRow
from conceptree_app.store.chess.review_tables import ReviewRow
from conceptree_app.store.database import Store
from conceptree_app.store.library import analyses
from conceptree_app.store.library_tables import TeachingRow
from conceptree_app.store.tables import ACTIVE, AnalysisRow, MediaRow, ProcessRow, now
from conceptree_app.store.teaching import teachings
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
    unfinished = (AnalysisRow.status.in_(ACTIVE), AnalysisRow.job_id.in_(job_ids))
    unprepared = (MediaRow.playback == "preparing", MediaRow.job_id.in_(job_ids))
    untaught = (TeachingRow.status.in_(ACTIVE), TeachingRow.job_id.in_(job_ids))
    unreviewed = (ReviewRow.status.in_(ACTIVE), ReviewRow.job_id.in_(job_ids))
    unfetched = (ImportRow.status.in_(ACTIVE), ImportRow.job_id.in_(job_ids))
    with store.session() as session:
        fetches = session.scalars(select(ImportRow).where(*unfetched)).all()
        turns = session.scalars(select(ReviewRow).where(*unreviewed)).all()
        lessons = session.scalars(select(TeachingRow).where(*untaught)).all()
        rows = session.scalars(select(AnalysisRow).where(*unfinished)).all()
        files = session.scalars(select(MediaRow).where(*unprepared)).all()
    for found in rows:
        with store.transaction() as session:
            row = analyses.try_lock(session, found.id)
            if row and row.job_id == found.job_id and row.status in ACTIVE:
                enqueue_analysis(session, row)
    for waiting in files:
        with store.transaction() as session:
            file = media.lock(session, waiting.id)
            if file and file.job_id == waiting.job_id:
                enqueue_playable(session, file)
    for stranded in lessons:
        with store.transaction() as session:
            teaching = teachings.try_lock(session, stranded.id)
            if teaching and teaching.job_id == stranded.job_id and teaching.status in ACTIVE:
                enqueue_teaching(session, teaching)
    for turn in turns:
        with store.transaction() as session:
            review = reviews.try_lock(session, turn.id)
            if review and review.job_id == turn.job_id and review.status in ACTIVE:
                enqueue_review(session, review)
    for fetch in fetches:
        with store.transaction() as session:
            its = imports.try_lock(session, fetch.id)
            if its and its.job_id == fetch.job_id and its.status in ACTIVE:
                enqueue_import(session, its)
    DBOS.delete_workflows(job_ids)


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
