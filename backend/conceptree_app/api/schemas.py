"""What the analyses routes answer with."""

from datetime import datetime
from functools import partial
from typing import Any, Generic, Self, TypeVar, cast

from pydantic import Field

from conceptree.core.hierarchy import Notice, Record, VideoAnalysis
from conceptree.core.options import AnalysisOptions
from conceptree.facade.presenting import with_pictures
from conceptree_app.store.library.analyses import Result
from conceptree_app.store.library.previews import Preview
from conceptree_app.store.tables import AnalysisRow, Kind, Playback, Status

PREFIX = "/api/v1"

T = TypeVar("T")


class Page(Record, Generic[T]):
    """Part of a list."""

    items: list[T]
    next_cursor: str | None = Field(description="Send it as `cursor` for more; null at the end.")


class StageProgress(Record):
    """The stage that an analysis is in, and how much of that stage is done."""

    stage: str = Field(examples=["frames"])
    fraction: float = Field(ge=0, le=1, examples=[0.4])


class Accepted(Record):
    """An analysis that was queued. `Location` has its address."""

    id: str = Field(examples=["3f9a1c0d5b7e4e2f8a6c1d9e0b4f7a25"])
    status: Status = Field(examples=["queued"])


class AnalysisState(Accepted):
    """Where an analysis is. It always ends as done, failed or cancelled."""

    progress: StageProgress | None = Field(description="Null unless it is running.")
    error: Notice | None = Field(description="Null unless it failed.")
    drafts: int = Field(description="Rises whenever there is a new draft.")

    @classmethod
    def of(cls, row: AnalysisRow, **more: Any) -> Self:
        progress = error = None
        if row.status == "running":
            progress = StageProgress(stage=row.stage or "starting", fraction=row.fraction)
        if row.error_code:
            error = Notice(code=row.error_code, message=row.error_message or "")
        fields = {"id": row.id, "status": row.status, "drafts": row.drafts}
        return cls.model_validate(fields | {"progress": progress, "error": error} | more)


class AnalysisEntry(AnalysisState):
    """An analysis as a list shows it. What is taken from the result is null until it is done."""

    kind: Kind
    title: str = Field(examples=["Pizza bread"])
    source: str = Field(description="The file's name, or the link.", examples=["pizza_bread.mp4"])
    reference: str | None = Field(description="The caller's own id, as it was uploaded.")
    created_at: datetime
    finished_at: datetime | None
    length: float | None = Field(description="Seconds or plies.", examples=[59.3])
    concept_count: int | None = Field(description="How many high concepts it has.", examples=[8])
    confidence: float | None = Field(description="The high concepts' mean.", examples=[0.71])
    summary: str | None = Field(description="Chess: the opening, or the number of games.")
    thumbnail: str | None = Field(description="The address of a picture.")
    preview: Preview | None
    revision: int = Field(description="Rises whenever the tree comes to read differently.")
    edited: bool = Field(description="Whether the tree holds a person's corrections.")
    reanalysis_of: str | None = Field(description="The analysis that this one was made from.")

    @classmethod
    def of(cls, row: AnalysisRow, **more: Any) -> Self:
        copied = set(AnalysisEntry.model_fields) - {*AnalysisState.model_fields, "thumbnail"}
        thumbnail = None if row.key_frame is None else thumbnail_url(row.id, row.key_frame)
        fields = {name: getattr(row, name) for name in copied}
        return super().of(row, thumbnail=thumbnail, **fields, **more)


class AnalysisDetail(AnalysisEntry):
    """An analysis with its result."""

    options: AnalysisOptions
    result: Result | None = Field(description="Null until it is done. Edits are applied.")
    draft: VideoAnalysis | None = Field(description="An early tree, while a video is running.")
    playback: Playback | None = Field(
        description="Whether browsers can play /media yet. Null for games, for subtitles "
        "alone, and until a link's video has come."
    )
    has_picture: bool
    refinement: str | None = Field(description="The id of a refinement that is queued or running.")


def thumbnail_url(analysis_id: str, second: float) -> str:
    return f"{PREFIX}/analyses/{analysis_id}/thumbnail?at={round(second, 3)}"


def with_thumbnails(result: T, analysis_id: str) -> T:
    """The result, with the address of each concept's picture, as the card has it."""
    if not isinstance(result, VideoAnalysis):
        return result
    return cast(T, with_pictures(result, partial(thumbnail_url, analysis_id)))
