"""Teaching by correcting: label the other videos like those that a person has corrected."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Notice, Record
from conceptree_app.api.dependencies import Db, Limit, Owner, Storage
from conceptree_app.api.places import Place
from conceptree_app.api.problems import problems
from conceptree_app.api.schemas import PREFIX, Accepted, AnalysisEntry, AnalysisState, StageProgress
from conceptree_app.jobs.tasks import teaching as jobs
from conceptree_app.store.concept_types.occurrences import Occurrence
from conceptree_app.store.library_tables import TeachingRow
from conceptree_app.store.teaching import teachings
from conceptree_app.store.teaching.lessons import reviewed

router = APIRouter(prefix="/teachings", tags=["teaching"])

TeachingId = Annotated[str, Path(alias="id")]


class TeachingRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    lessons: list[str] = Field(
        min_length=1, max_length=200, description="The analyses whose steps you have corrected."
    )
    targets: list[str] | None = Field(
        None, max_length=1000, description="Those to label. Else each that looks like the lessons."
    )


class LabelledVideo(Record):
    analysis: AnalysisEntry
    job: AnalysisState | None = Field(description="Null once another refinement has replaced it.")
    least_sure: Place | None = Field(description="The step to check first.")
    corrected: bool = Field(description="A person named or moved a step, so it can be a lesson.")


class Teaching(Accepted):
    """It runs until the last video is labelled."""

    created_at: datetime
    progress: StageProgress | None = Field(description="Null unless it is running.")
    error: Notice | None = Field(description="Null unless it failed.")
    checkpoint: str | None = Field(description="Its id, for any analysis of yours.")
    names: list[str] = Field(description="The steps that it knows.")
    lessons: list[AnalysisEntry]
    labelled: list[LabelledVideo] = Field(description="The least sure first.")
    unlike: list[AnalysisEntry] = Field(description="Left as they were: they show another task.")


class Teachings(Record):
    """Newest first."""

    items: list[Teaching]


def _video(db: Session, video: teachings.Labelled) -> LabelledVideo:
    row, job, step = video.row, video.job, video.least_sure
    edits = reviewed(db, row) if row.edited else None
    return LabelledVideo(
        analysis=AnalysisEntry.of(row),
        job=job and AnalysisState.of(job),
        least_sure=step and Place.of(Occurrence(row, step, step.caption)),
        corrected=bool(edits and edits.labelled and edits.corrected),
    )


def _shown(db: Session, row: TeachingRow) -> Teaching:
    labelled, status, progress = teachings.labelled(db, row), row.status, None
    if status == "running":
        progress = StageProgress(stage=row.stage or "starting", fraction=row.fraction)
    elif status == "done" and (waiting := sum(video.waiting for video in labelled)):
        status = "running"
        progress = StageProgress(stage="labelling", fraction=1 - waiting / len(labelled))
    return Teaching(
        id=row.id,
        status=status,
        created_at=row.created_at,
        progress=progress,
        error=Notice(code=row.error_code, message=row.error_message) if row.error_code else None,
        checkpoint=row.checkpoint,
        names=row.names,
        lessons=[AnalysisEntry.of(one) for one in teachings.existing(db, row.lessons)],
        labelled=[_video(db, video) for video in labelled],
        unlike=[AnalysisEntry.of(one) for one in teachings.existing(db, row.unlike)],
    )


@router.post("", status_code=202, responses=problems(409))
def create_teaching(
    body: TeachingRequest, owner: Owner, store: Storage, response: Response
) -> Accepted:
    """Queue the making of a checkpoint of your own, and the labelling of your other videos.

    Each gets a new revision, in which every correction stays.
    """
    row = jobs.start(store, owner, body.lessons, body.targets)
    response.headers["Location"] = f"{PREFIX}/teachings/{row.id}"
    return Accepted(id=row.id, status=row.status)


@router.get("")
def list_teachings(owner: Owner, db: Db, limit: Limit = 10) -> Teachings:
    """Your latest teachings."""
    return Teachings(items=[_shown(db, row) for row in teachings.newest_first(db, owner)[:limit]])


@router.get("/{id}")
def get_teaching(teaching_id: TeachingId, owner: Owner, db: Db) -> Teaching:
    """Its progress, and the videos that it labels, in the order in which to review them."""
    return _shown(db, teachings.owned(db, teaching_id, owner))


@router.post("/{id}/cancel")
def cancel_teaching(teaching_id: TeachingId, owner: Owner, db: Db) -> Teaching:
    """Stop it, unless it has ended. Videos that it has labelled stay so."""
    row = teachings.owned(db, teaching_id, owner)
    jobs.cancel(db, row.id)
    db.commit()
    return _shown(db, row)


@router.delete("/{id}", status_code=204)
def delete_teaching(teaching_id: TeachingId, owner: Owner, db: Db, store: Storage) -> None:
    """Stop it, and delete its checkpoint. The trees that it made stay."""
    jobs.remove(db, teachings.owned(db, teaching_id, owner))
    db.commit()
    store.erase_deleted()
