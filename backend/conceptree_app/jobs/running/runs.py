"""Seeing one job through: claim its row, watch its child, and record how it ended.

Either function may be called twice for a job, even at once. If one raises, the row still says
that there is work to do, and `upkeep` queues it again.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import select
from sqlalchemy.orm import Session

from conceptree.core.errors import ConceptreeError
from conceptree_app.errors import OUTAGES, Problem
from conceptree_app.jobs.queueing import lifecycle
from conceptree_app.jobs.queueing.lifecycle import MAX_ATTEMPTS, Claim, Superseded
from conceptree_app.jobs.queueing.queue import enqueue_playable
from conceptree_app.jobs.running.task_process import Crashed, Runner, Stopped
from conceptree_app.jobs.tasks.analysis import analyzing, indexing
from conceptree_app.jobs.tasks.analysis.job import Job
from conceptree_app.store.database import Store
from conceptree_app.store.editing.answer import Answer
from conceptree_app.store.editing.revisions import save_refinement
from conceptree_app.store.tables import AnalysisRow, MediaRow
from conceptree_app.store.uploads import media

log = logging.getLogger(__name__)

T = TypeVar("T")


def patiently(child: Runner, action: Callable[[], T]) -> T:
    """Wait out an outage of the store, so that it costs no result and uses up no attempt."""
    while True:
        try:
            return action()
        except OUTAGES as error:
            log.warning("A job waits for the store: %s", error)
            child.pause()


def run_analysis(
    store: Store,
    child: Runner,
    job_id: str,
    analysis_id: str,
    media_id: str,
    analyze: Callable[[Job], analyzing.Outcome] = analyzing.analyze,
) -> None:
    def begin() -> tuple[Claim, analyzing.AnalysisTask] | None:
        store.files.check()
        with store.transaction() as session:
            claim = lifecycle.claim(session, analysis_id, job_id)
            return (
                (claim, analyzing.AnalysisTask.of(claim.row(session), analyze)) if claim else None
            )

    with suppress(Superseded, Stopped):
        while begun := patiently(child, begin):
            _attempt(store, child, *begun)
    # A child may have written to the cache between a delete and its own end.
    media.discard(store, media_id)


def _attempt(store: Store, child: Runner, claim: Claim, task: analyzing.AnalysisTask) -> None:
    """Run the task once. The row stays running only if another attempt may fare better."""
    log.info("Analysis started", extra={"analysis_id": claim.analysis_id, "run": claim.attempt})
    try:
        outcome = child.run(task, partial(record_news, store, claim))
        patiently(child, partial(_finish, store, claim, task.media_id, outcome))
    except Crashed:
        log.warning("An analysis crashed its process", extra={"analysis_id": claim.analysis_id})
    except Stopped:
        with store.transaction() as session:
            lifecycle.hand_back(session, claim.row(session))
    except ConceptreeError as error:
        passing = isinstance(error, Problem) and error.retry_after is not None
        if not passing or claim.attempt >= MAX_ATTEMPTS:
            patiently(child, partial(_fail, store, claim, error))


def _finish(store: Store, claim: Claim, media_id: str, outcome: analyzing.Outcome) -> None:
    try:
        with store.transaction() as session:
            file = media.lock(session, media_id)
            row = claim.row(session)
            lifecycle.finish(session, row, outcome.result)
            if row.refines:
                answer = Answer.model_validate({"options": row.options, "result": outcome.result})
                save_refinement(session, row.refines, answer, *outcome.index)
            else:
                indexing.save(session, row, outcome.index)
            # Only a whole reading shows that a file is cut short, and so needs a copy after all.
            cut_short = any(notice.code == "truncated" for notice in outcome.result.warnings)
            if file and file.playback == "ready" and file.job_id is None and cut_short:
                enqueue_playable(session, file)
    except Exception as error:
        if isinstance(error, (Superseded, *OUTAGES)):
            raise
        log.exception("A result could not be stored", extra={"analysis_id": claim.analysis_id})
        message = "The result could not be stored. The worker's log has the cause."
        raise ConceptreeError("internal_error", message) from error


def _fail(store: Store, claim: Claim, error: ConceptreeError) -> None:
    with store.transaction() as session:
        lifecycle.fail(session, claim.row(session), error)


def record_news(store: Store, claim: Claim, news: dict[str, Any]) -> None:
    """Save progress, and raise if the run is no longer wanted. The work outlasts an outage."""
    with suppress(*OUTAGES), store.transaction() as session:
        if not news:
            if not claim.holds(session.get(AnalysisRow, claim.analysis_id)):
                raise Superseded
            return
        row = claim.row(session)
        row.stage, row.fraction = news.get("progress", (row.stage, row.fraction))
        if "draft" in news:
            row.draft = news["draft"]
            row.drafts += 1


def run_playable(store: Store, child: Runner, job_id: str, media_id: str) -> None:
    """Make sure that browsers can play a file. The analysis neither waits for this nor needs it."""
    with suppress(Superseded, Stopped):
        while patiently(child, partial(_attempt_playable, store, child, job_id, media_id)):
            pass
    media.discard(store, media_id)


def _attempt_playable(store: Store, child: Runner, job_id: str, media_id: str) -> bool:
    """Whether to try again."""

    def held(session: Session) -> MediaRow:
        file = media.lock(session, media_id)
        if file is None or (file.job_id, file.playback) != (job_id, "preparing"):
            raise Superseded
        return file

    def watch(news: dict[str, Any]) -> None:
        with suppress(*OUTAGES), store.session() as session:
            stored = (MediaRow.id == media_id, MediaRow.sha256.is_not(None))
            if session.scalar(select(MediaRow.job_id).where(*stored)) != job_id:
                raise Superseded

    store.files.check()
    with store.transaction() as session:
        file = held(session)
        file.attempts += 1
        if file.attempts > MAX_ATTEMPTS:
            file.playback = "failed"
            return False
    try:
        media_type, copied = child.run(partial(analyzing.store_playable, media_id), watch)
    except (Crashed, ConceptreeError) as error:
        log.warning("No playable copy of media %s: %r", media_id, error)
        return True
    except Stopped:
        with store.transaction() as session:
            file = held(session)
            file.attempts -= 1
            enqueue_playable(session, file)
        return False
    with store.transaction() as session:
        file = held(session)
        file.playback = "ready"
        if copied:
            file.playable_type = media_type
        else:
            file.media_type = media_type
    return False
