"""An engine's review as a job. It runs in short turns, each of which keeps what it found."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from conceptree.core.errors import ConceptreeError
from conceptree.facade.reviews import find_engine, missing_engine
from conceptree_app.errors import OUTAGES, Problem
from conceptree_app.jobs.queueing.lifecycle import MAX_ATTEMPTS, Superseded
from conceptree_app.jobs.queueing.queue import enqueue_review
from conceptree_app.jobs.running.runs import patiently
from conceptree_app.jobs.running.task_process import Crashed, Runner, Stopped
from conceptree_app.jobs.tasks.reviews.judging import take_turn
from conceptree_app.store.chess.review_tables import ReviewRow
from conceptree_app.store.database import Store, take_turns
from conceptree_app.store.locking import try_lock
from conceptree_app.store.tables import ACTIVE, new_id, storable

log = logging.getLogger(__name__)

MAX_ACTIVE = 10  # for each owner


def require_engine(store: Store) -> None:
    if not find_engine(store.settings.engine):
        raise Problem(409, "no_engine", missing_engine(store.settings.engine))


def start(
    store: Store, owner: str, players: Sequence[str], uploads: Sequence[str], game: int | None
) -> ReviewRow:
    """Queue a review, unless the same one is under way."""
    require_engine(store)
    asked = {"players": list(players), "uploads": list(uploads), "game": game}
    with store.transaction() as session:
        take_turns(session.connection())
        query = select(ReviewRow).where(ReviewRow.owner == owner, ReviewRow.status.in_(ACTIVE))
        active = session.scalars(query).all()
        for row in active:
            if all(getattr(row, name) == value for name, value in asked.items()):
                return row
        if len(active) >= MAX_ACTIVE:
            message = f"{MAX_ACTIVE} reviews are under way. Stop one, or wait for it."
            raise Problem(429, "queue_full", message, retry_after=30)
        row = ReviewRow(id=new_id(), owner=owner, status="queued", judged=0, **asked)
        session.add(row)
        enqueue_review(session, row)
    return row


def cancel(session: Session, review_id: str) -> None:
    row = try_lock(session, ReviewRow, review_id)
    if row and row.status in ACTIVE:
        row.status = "cancelled"


def run_review(store: Store, child: Runner, job_id: str, review_id: str) -> None:
    """One turn. It may be called twice for one job. If it raises, `upkeep` queues it again."""
    with suppress(Superseded, Stopped):
        patiently(child, partial(_attempt, store, child, job_id, review_id))


def _attempt(store: Store, child: Runner, job_id: str, review_id: str) -> None:
    def ours(row: ReviewRow | None) -> ReviewRow:
        if row is None or row.job_id != job_id or row.status not in ACTIVE:
            raise Superseded
        return row

    def watch(news: dict[str, Any]) -> None:
        with suppress(*OUTAGES), store.session() as session:
            ours(session.get(ReviewRow, review_id))

    with store.transaction() as session:
        row = ours(try_lock(session, ReviewRow, review_id))
        row.status, row.attempts = "running", row.attempts + 1
    finished, attempts, failure = False, row.attempts, None
    try:
        if attempts > MAX_ATTEMPTS:
            message = f"The review ended its worker {MAX_ATTEMPTS} times."
            raise ConceptreeError("worker_lost", message)
        finished, attempts = child.run(partial(take_turn, review_id), watch), 0
    except Crashed:
        log.warning("Review %s crashed its process", review_id)
    except Stopped:
        attempts -= 1
    except ConceptreeError as error:
        if not (isinstance(error, Problem) and error.retry_after and attempts < MAX_ATTEMPTS):
            failure = error
    with store.transaction() as session:
        row = ours(try_lock(session, ReviewRow, review_id))
        row.attempts = attempts
        if failure:
            row.status = "failed"
            row.error_code, row.error_message = failure.code, storable(failure.message)
        elif finished:
            row.status = "done"
        else:
            enqueue_review(session, row)
