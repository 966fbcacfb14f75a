"""Every change of an analysis's status: queued, running, and then done, failed or cancelled."""

import json
import logging
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from conceptree.core.errors import ConceptreeError
from conceptree_app.errors import Problem
from conceptree_app.jobs.queueing.queue import enqueue_analysis, enqueue_playable, enqueue_webhook
from conceptree_app.store.database import Store, take_turns
from conceptree_app.store.library import analyses
from conceptree_app.store.locking import try_lock
from conceptree_app.store.tables import ACTIVE, AnalysisRow, Status, new_id, now, storable
from conceptree_app.store.uploads import media

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3


class Superseded(Exception):
    """The analysis was cancelled, deleted or given to another worker: this run must stop."""


@dataclass(frozen=True)
class Claim:
    """One run's right to write to an analysis."""

    analysis_id: str
    job_id: str
    attempt: int

    def holds(self, row: AnalysisRow | None) -> bool:
        held = ("running", self.job_id, self.attempt)
        return row is not None and (row.status, row.job_id, row.attempts) == held

    def row(self, session: Session) -> AnalysisRow:
        """The locked row, if it is still this run's."""
        row = try_lock(session, AnalysisRow, self.analysis_id)
        if row is None or not self.holds(row):
            raise Superseded
        return row


def claim(session: Session, analysis_id: str, job_id: str) -> Claim | None:
    """Begin a run, unless the job is out of date or has used up its attempts."""
    row = try_lock(session, AnalysisRow, analysis_id)
    if row is None or row.job_id != job_id or row.status not in ACTIVE:
        return None
    if row.attempts >= MAX_ATTEMPTS:
        message = (
            f"The analysis ended its worker {MAX_ATTEMPTS} times. The file may be damaged, "
            "or the machine may have too little memory for it."
        )
        fail(session, row, ConceptreeError("worker_lost", message))
        return None
    row.status = "running"
    row.attempts += 1
    return Claim(analysis_id, job_id, row.attempts)


def hand_back(session: Session, row: AnalysisRow, delay: float = 0) -> None:
    """Queue again what a worker leaves, as when it shuts down. That is no attempt of the job's."""
    row.attempts -= 1
    enqueue_analysis(session, row, delay=delay)


def finish(session: Session, row: AnalysisRow, result: analyses.Result) -> None:
    row.result = result.model_dump_json()
    analyses.summarize(row, result)
    _end(session, row, "done")


def fail(session: Session, row: AnalysisRow, error: ConceptreeError) -> None:
    row.error_code, row.error_message = error.code, storable(error.message)
    _end(session, row, "failed")


def cancel(session: Session, analysis_id: str) -> AnalysisRow:
    """The worker sees the new status within a second, and kills the process that does the work."""
    row = analyses.lock(session, analysis_id)
    if row.status in ACTIVE:
        _end(session, row, "cancelled")
    elif row.status != "cancelled":
        raise Problem(409, "already_finished", f"The analysis is already {row.status}.")
    return row


def retry(store: Store, analysis_id: str, media_id: str) -> AnalysisRow:
    with store.transaction() as session:
        take_turns(session.connection())
        file = media.lock(session, media_id)
        row = analyses.lock(session, analysis_id)
        if row.status not in ("failed", "cancelled"):
            message = f"Only a failed or cancelled analysis can be retried: this is {row.status}."
            raise Problem(409, "not_retryable", message)
        require_room(store, session)
        row.attempts = 0
        row.error_code = row.error_message = row.finished_at = None
        enqueue_analysis(session, row)
        if file and file.playback == "failed":
            file.attempts = 0
            enqueue_playable(session, file)
        return row


def require_room(store: Store, session: Session) -> None:
    limit = store.settings.max_queued_jobs
    waiting = session.scalar(select(func.count()).where(AnalysisRow.status == "queued")) or 0
    if waiting >= limit:
        message = f"The queue is full ({limit:,} waiting). Try again soon."
        raise Problem(429, "queue_full", message, retry_after=30)


def _end(session: Session, row: AnalysisRow, status: Status) -> None:
    row.status, row.finished_at = status, now()
    row.stage = row.draft = None
    log.info("Analysis %s", status, extra={"analysis_id": row.id, "code": row.error_code})
    if row.webhook_url:
        error = row.error_code and {"code": row.error_code, "message": row.error_message}
        data = {"id": row.id, "status": status, "error": error}
        event = {
            "type": f"analysis.{status}",
            "timestamp": row.finished_at.isoformat(),
            "data": data | ({"reference": row.reference} if row.reference else {}),
        }
        enqueue_webhook(session, new_id(), row.webhook_url, json.dumps(event))
