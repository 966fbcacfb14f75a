"""Putting work on DBOS's queues, in the same transaction as the row that asks for it.

Jobs that are waiting when the service is upgraded still carry these names and arguments.
"""

from functools import lru_cache

from dbos import DBOSClient, EnqueueOptions
from sqlalchemy import Engine
from sqlalchemy.orm import Session

from conceptree.facade.inputs import is_link
from conceptree_app.store.chess.import_tables import ImportRow
from conceptree_app.store.chess.review_tables import ReviewRow
from conceptree_app.store.library_tables import TeachingRow
from conceptree_app.store.tables import PLACEHOLDER, AnalysisRow, MediaRow, new_id, now

APPLICATION = "conceptree"
# DBOS runs a job only on the version that queued it, so this stays the same across releases.
APPLICATION_VERSION = "1"

# Each kind of analysis has a queue of its own, named after it, so a game never waits for a video.
IMPORTS = "imports"
LINKS = "links"
PLAYABLE = "playable"
REVIEWS = "reviews"
WEBHOOKS = "webhooks"


def enqueue_analysis(
    session: Session, row: AnalysisRow, *, last: bool = False, delay: float = 0
) -> None:
    """Start the analysis afresh. A job that was queued for it earlier will do nothing."""
    row.status, row.stage, row.fraction = "queued", None, 0.0
    if is_link(row.source) and session.get_one(MediaRow, row.media_id).media_type == PLACEHOLDER:
        row.job_id = _enqueue(session, "fetch", LINKS, (row.id,), delay=delay)
        return
    # A reanalysis takes moments, and someone is watching.
    priority = 3 if last else 1 if row.reanalysis_of or row.refines else 2
    arguments = (row.id, row.media_id, row.kind)
    row.job_id = _enqueue(session, "analyze", row.kind, arguments, priority=priority, delay=delay)


def enqueue_teaching(session: Session, row: TeachingRow) -> None:
    row.status, row.stage, row.fraction = "queued", None, 0.0
    row.job_id = _enqueue(session, "teach", "video", (row.id,))


def enqueue_review(session: Session, row: ReviewRow) -> None:
    """Its next turn. One game is soon done, and someone is watching."""
    row.job_id = _enqueue(session, "review", REVIEWS, (row.id,), priority=1 if row.game else 2)


def enqueue_import(session: Session, row: ImportRow) -> None:
    """Its next turn, once the site may be asked again."""
    delay = max((row.resume_at - now()).total_seconds(), 0) if row.resume_at else 0
    row.job_id = _enqueue(session, "import", IMPORTS, (row.id,), delay=delay)


def enqueue_playable(session: Session, media: MediaRow) -> None:
    media.playback = "preparing"
    media.job_id = _enqueue(session, "make_playable", PLAYABLE, (media.id,))


def enqueue_webhook(
    session: Session, message_id: str, url: str, body: str, number: int = 0, delay: float = 0
) -> None:
    """Queue a message's delivery. `number` counts the deliveries that have failed."""
    _enqueue(session, "deliver", WEBHOOKS, (message_id, url, body, number), delay=delay)


def _enqueue(
    session: Session,
    workflow: str,
    queue: str,
    arguments: tuple[str | int, ...],
    *,
    priority: int = 1,
    delay: float = 0,
) -> str:
    job_id = new_id()
    options = EnqueueOptions(
        workflow_name=workflow,
        queue_name=queue,
        workflow_id=job_id,
        app_version=APPLICATION_VERSION,
        priority=priority,
    )
    if delay:
        options["delay_seconds"] = delay
    client = _client(session.connection().engine)
    client.enqueue_in_transaction(session, options, job_id, *arguments)
    return job_id


@lru_cache(maxsize=1)
def _client(engine: Engine) -> DBOSClient:
    return DBOSClient(system_database_engine=engine, application_name=APPLICATION, lazy=True)
