"""A place in an owner's library, as search and the concept types show it."""

from typing import Any, Self

from pydantic import Field

from conceptree.core.hierarchy import Record
from conceptree_app.api.schemas import thumbnail_url
from conceptree_app.store.concept_types.occurrences import Occurrence
from conceptree_app.store.tables import AnalysisRow, Kind


class Place(Record):
    """A span of a video or a game."""

    analysis_id: str
    title: str
    source: str
    kind: Kind
    concept_id: str | None = Field(description="Null in a gap between steps, and for a title.")
    caption: str | None
    start: float
    end: float
    thumbnail: str | None = Field(description="The address of a picture.")

    @classmethod
    def within(cls, row: AnalysisRow, picture_at: float | None, **fields: Any) -> Self:
        thumbnail = None if picture_at is None else thumbnail_url(row.id, picture_at)
        fields.update(analysis_id=row.id, title=row.title, source=row.source, kind=row.kind)
        return cls(thumbnail=thumbnail, **fields)

    @classmethod
    def of(cls, occurrence: Occurrence, **fields: Any) -> Self:
        concept = occurrence.concept
        fields.update(concept_id=concept.concept_id, start=concept.start, end=concept.end)
        return cls.within(occurrence.row, concept.key_frame, caption=occurrence.caption, **fields)
