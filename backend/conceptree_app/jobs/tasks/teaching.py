"""Teaching as a job: learn from corrected videos, then queue a refinement of each like video.

A refinement keeps every correction, and is a job of its own that survives what any job does.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from conceptree.core.errors import ConceptreeError
from conceptree.facade.search import ENCODER
from conceptree.facade.teaching import CorrectedVideo, SeenVideo, Taught, recipe_agrees
from conceptree_app.errors import OUTAGES, Problem
from conceptree_app.jobs.queueing import lifecycle
from conceptree_app.jobs.queueing.lifecycle import MAX_ATTEMPTS, Superseded
from conceptree_app.jobs.queueing.queue import enqueue_analysis, enqueue_teaching
from conceptree_app.jobs.running.runs import patiently
from conceptree_app.jobs.running.task_process import Crashed, Runner, Send, Stopped
from conceptree_app.store.database import Store, take_turns
from conceptree_app.store.editing.revisions import current_options
from conceptree_app.store.library import analyses
from conceptree_app.store.library_tables import IndexedAnalysis, TeachingRow
from conceptree_app.store.locking import try_lock
from conceptree_app.store.search.index import stored_frames
from conceptree_app.store.tables import ACTIVE, AnalysisRow, new_id, storable
from conceptree_app.store.teaching import teachings
from conceptree_app.store.teaching.lessons import reviewed, taught_steps
from conceptree_app.store.uploads import media

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Outcome:
    checkpoint: str
    weights: bytes
    names: list[str]
    like: list[str]  # the analyses to label
    unlike: list[str]


def start(
    store: Store, owner: str, lessons: Sequence[str], targets: Sequence[str] | None
) -> TeachingRow:
    """Queue a teaching. Without `targets`, it labels every video that is like the lessons."""
    with store.transaction() as session:
        take_turns(session.connection())
        for analysis_id in (*lessons, *(targets or ())):
            row = analyses.owned(session, analysis_id, owner)
            if row.status != "done":
                raise Problem(409, "not_finished", f"{row.title} has no result yet.")
            if not session.scalar(_pictured(owner).where(AnalysisRow.id == row.id)):
                message = f"{row.title} has no picture, and steps are taught by how they look."
                raise Problem(422, "no_frames", message)
        rows = [analyses.owned(session, each, owner) for each in dict.fromkeys(lessons)]
        ids = _teaching_something(session, rows)
        lifecycle.require_room(store, session)
        teaching = TeachingRow(id=new_id(), owner=owner, lessons=ids)
        teaching.targets = None if targets is None else list(targets)
        session.add(teaching)
        enqueue_teaching(session, teaching)
    return teaching


def cancel(session: Session, teaching_id: str) -> None:
    """Stop the learning, or the labelling. Videos that it has labelled stay so."""
    teaching = try_lock(session, TeachingRow, teaching_id)
    if teaching is None:
        return
    jobs = (try_lock(session, AnalysisRow, job) for job in teaching.jobs.values())
    waiting = [job for job in jobs if job and job.status in ACTIVE]
    for job in waiting:
        lifecycle.cancel(session, job.id)
    if waiting or teaching.status in ACTIVE:
        teaching.status = "cancelled"


def remove(session: Session, teaching: TeachingRow) -> None:
    """Stop it, and delete its checkpoint. Jobs that were to use that use the shipped one."""
    cancel(session, teaching.id)
    owner, checkpoint = teaching.owner, teaching.checkpoint
    session.delete(teaching)
    session.flush()
    if checkpoint is None or teachings.taught_checkpoint(session, owner, checkpoint):
        return
    unfinished = select(AnalysisRow).where(AnalysisRow.owner == owner, AnalysisRow.status != "done")
    for job in session.scalars(unfinished):
        if job.options.get("checkpoint") == checkpoint:
            job.options = job.options | {"checkpoint": None}


def run_teaching(store: Store, child: Runner, job_id: str, teaching_id: str) -> None:
    """It may be called twice for one job. If it raises, `upkeep` queues the job again."""
    with suppress(Superseded, Stopped):
        while True:
            patiently(child, partial(_attempt, store, child, job_id, teaching_id))


def _attempt(store: Store, child: Runner, job_id: str, teaching_id: str) -> None:
    """Raises Superseded once there is nothing left to do."""

    def held(session: Session) -> TeachingRow:
        row = try_lock(session, TeachingRow, teaching_id)
        if row is None or row.job_id != job_id or row.status not in ACTIVE:
            raise Superseded
        return row

    def watch(news: dict[str, Any]) -> None:
        with suppress(*OUTAGES), store.transaction() as session:
            row = held(session)
            row.stage, row.fraction = news.get("progress", (row.stage, row.fraction))

    with store.transaction() as session:
        row = held(session)
        row.status, row.attempts = "running", row.attempts + 1
    try:
        if row.attempts > MAX_ATTEMPTS:
            message = f"Teaching ended its worker {MAX_ATTEMPTS} times. Try fewer videos."
            raise ConceptreeError("worker_lost", message)
        taught = child.run(partial(_teach, teaching_id), watch)
    except Crashed:
        log.warning("Teaching %s crashed its process", teaching_id)
    except Stopped:
        with store.transaction() as session:
            row = held(session)
            row.attempts -= 1
            enqueue_teaching(session, row)
    except ConceptreeError as error:
        if not (isinstance(error, Problem) and error.retry_after and row.attempts < MAX_ATTEMPTS):
            with store.transaction() as session:
                row = held(session)
                row.status = "failed"
                row.error_code, row.error_message = error.code, storable(error.message)
    else:
        with store.transaction() as session:
            take_turns(session.connection())
            _finish(session, held(session), taught)


def _teach(teaching_id: str, store: Store, send: Send) -> _Outcome:
    """From the embeddings in the index, so no video is opened."""
    send("progress", ("learning", 0.0))
    with store.session() as session:
        teaching = session.get_one(TeachingRow, teaching_id)
        rows = teachings.existing(session, teaching.lessons)
        taught = taught_steps([reviewed(session, row) for row in rows])
        lessons = [
            CorrectedVideo(row.title, seen, steps)
            for row, steps in zip(rows, taught, strict=True)
            if (seen := _seen(session, row))
        ]
        others = session.scalars(_pictured(teaching.owner).order_by(AnalysisRow.created_at)).all()
    with store.files.temporary_folder() as folder:
        model = Taught(lessons, folder / "video.safetensors")
        weights = model.checkpoint.path.read_bytes()

    others = [row for row in others if row.id not in teaching.lessons]
    like = [row.id for row in others if row.id in (teaching.targets or ())]
    unlike: list[str] = []
    for done, row in enumerate(others if teaching.targets is None else ()):
        send("progress", ("looking", done / len(others)))
        with store.session() as session:
            seen = _seen(session, row)
        (like if seen and model.recognises(seen) else unlike).append(row.id)
    names = [storable(name) for name in model.names]
    return _Outcome(model.checkpoint.id, weights, list(dict.fromkeys(names)), like, unlike)


def _finish(session: Session, teaching: TeachingRow, taught: _Outcome) -> None:
    jobs = {}
    for found in teachings.existing(session, taught.like):
        media.lock(session, found.media_id)
        if row := try_lock(session, AnalysisRow, found.id):
            jobs[row.id] = _refine(session, row, taught)
    teaching.status, teaching.jobs, teaching.unlike = "done", jobs, taught.unlike
    teaching.checkpoint, teaching.weights = taught.checkpoint, taught.weights
    teaching.names = taught.names


def _refine(session: Session, row: AnalysisRow, taught: _Outcome) -> str:
    pending = analyses.active_refinement(session, row.id)
    options = dict(pending.options if pending else current_options(session, row))
    options["checkpoint"] = taught.checkpoint
    # A recipe in other words, or a number of steps, would hide the steps that were taught.
    options.pop("steps", None)
    if not recipe_agrees(options.get("commentary") or "", taught.names):
        options.pop("commentary", None)
    session.execute(delete(AnalysisRow).where(AnalysisRow.refines == row.id))
    job = AnalysisRow(id=new_id(), owner=row.owner, kind="video", source=row.source)
    job.media_id, job.subtitles = row.media_id, row.subtitles
    job.refines, job.options = row.id, options
    analyses.set_title(job, row.source)
    session.add(job)
    enqueue_analysis(session, job, last=True)
    return job.id


def _pictured(owner: str) -> Any:
    return (
        select(AnalysisRow)
        .join(IndexedAnalysis, IndexedAnalysis.analysis_id == AnalysisRow.id)
        .where(analyses.in_library(owner), IndexedAnalysis.encoder == ENCODER)
    )


def _teaching_something(session: Session, rows: Sequence[AnalysisRow]) -> list[str]:
    """The lessons' ids, without the labelled videos in which no step was corrected."""
    videos, ids = [reviewed(session, row) for row in rows], []
    for row, video, steps in zip(rows, videos, taught_steps(videos), strict=True):
        if any(step.text for step in steps):
            ids.append(row.id)
        elif not video.labelled:
            message = f"No step of {row.title} has a name yet. Name its steps, then try again."
            raise Problem(422, "nothing_to_teach", message)
    if not ids:
        message = "These videos have only an earlier teaching's names. Add one that you named."
        raise Problem(422, "nothing_to_teach", message)
    return ids


def _seen(session: Session, row: AnalysisRow) -> SeenVideo | None:
    if not (frames := stored_frames(session, row.id)):
        return None
    return SeenVideo(row.length or 0, frames)
