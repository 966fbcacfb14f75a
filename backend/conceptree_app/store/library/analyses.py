"""Reading, listing, renaming and deleting analyses."""

import re
from functools import partial
from statistics import fmean
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter
from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session, joinedload

from conceptree.core.hierarchy import GameAnalysis, VideoAnalysis
from conceptree_app.errors import Problem
from conceptree_app.store.chess import imports, reviews
from conceptree_app.store.chess.summary import GamesSummary
from conceptree_app.store.database import Store
from conceptree_app.store.full_disk.deleting import delete_with_room
from conceptree_app.store.library.previews import Preview, folded, preview_of
from conceptree_app.store.locking import try_lock
from conceptree_app.store.paging import page_of
from conceptree_app.store.tables import ACTIVE, AnalysisRow, Kind, Status, storable
from conceptree_app.store.uploads import media

Result = Annotated[VideoAnalysis | GameAnalysis | GamesSummary, Field(discriminator="kind")]
Order = Literal["newest", "least_confident"]

_RESULT: TypeAdapter[Result] = TypeAdapter(Result)


def not_found() -> Problem:
    return Problem(404, "not_found", "There is no such analysis. It may have been deleted.")


def owned(session: Session, analysis_id: str, owner: str) -> AnalysisRow:
    """The owner's analysis. Another owner's looks the same as one that does not exist."""
    row = session.get(AnalysisRow, storable(analysis_id), options=[joinedload(AnalysisRow.media)])
    if row is None or row.owner != owner:
        raise not_found()
    return row


def in_library(owner: str) -> ColumnElement[bool]:
    """The owner's analyses, without the jobs that refine them."""
    return (AnalysisRow.owner == owner) & AnalysisRow.refines.is_(None)


def active_refinement(session: Session, analysis_id: str) -> AnalysisRow | None:
    jobs = session.scalars(select(AnalysisRow).where(AnalysisRow.refines == analysis_id))
    return next((job for job in jobs if job.status in ACTIVE), None)


def lock(session: Session, analysis_id: str) -> AnalysisRow:
    row = try_lock(session, AnalysisRow, analysis_id)
    if row is None:
        raise not_found()
    return row


def model_result(row: AnalysisRow) -> Result:
    """The model's own answer, before any edit."""
    if row.result is None:
        raise Problem(409, "not_finished", f"The analysis has no result: it is {row.status}.")
    return _RESULT.validate_json(row.result)


def summarize(row: AnalysisRow, result: Result) -> None:
    """Copy to the row what a list shows of the result."""
    preview = preview_of(result)
    row.preview, row.folded_title = preview.model_dump(), folded(row.title, preview)
    if isinstance(result, GamesSummary):
        row.summary = f"{result.games:,} games"
        return
    concepts = result.concepts
    row.length = result.length
    row.concept_count = len(concepts)
    row.confidence = fmean(concept.confidence for concept in concepts) if concepts else 0.0
    frames = [concept.key_frame for concept in concepts if concept.key_frame is not None]
    row.key_frame = frames[len(frames) // 2] if frames else None
    if isinstance(result, GameAnalysis) and result.opening:
        row.summary = f"{result.opening.eco} {result.opening.name}"


def set_title(row: AnalysisRow, title: str) -> None:
    row.title = re.sub(r"\s+", " ", storable(title)).strip()
    row.folded_title = folded(row.title, Preview.model_validate(row.preview or {}))


def listed(
    session: Session,
    owner: str,
    *,
    status: Status | None,
    kind: Kind | None,
    words: str,
    reference: str | None,
    order: Order,
    cursor: str | None,
    limit: int,
) -> tuple[list[AnalysisRow], str | None]:
    query = select(AnalysisRow).where(in_library(owner))
    if reference is not None:
        query = query.where(AnalysisRow.reference == storable(reference))
    if status:
        query = query.where(AnalysisRow.status == status)
    if kind:
        query = query.where(AnalysisRow.kind == kind)
    for word in storable(words).casefold().split():
        query = query.where(AnalysisRow.folded_title.contains(word, autoescape=True))
    if order == "newest":
        keys = (AnalysisRow.created_at, AnalysisRow.id)
        return page_of(session, query, keys=keys, cursor=cursor, limit=limit, descending=True)
    query = query.where(AnalysisRow.confidence.is_not(None))
    by_confidence = (AnalysisRow.confidence, AnalysisRow.id)
    return page_of(session, query, keys=by_confidence, cursor=cursor, limit=limit)


def remove(store: Store, analysis_id: str, *only_if: ColumnElement[bool]) -> None:
    """Delete the analysis, all that refers to it, and its file if no other analysis uses that."""
    at_once = partial(_remove, store, analysis_id, *only_if)
    delete_with_room(store, at_once, AnalysisRow.id == analysis_id, *only_if)


def _remove(store: Store, analysis_id: str, *only_if: ColumnElement[bool]) -> None:
    with store.transaction() as session:
        its = select(AnalysisRow.media_id, AnalysisRow.owner, AnalysisRow.kind)
        found = session.execute(its.where(AnalysisRow.id == analysis_id)).first()
        if found is None:
            return
        media_id, owner, kind = found
        media.lock(session, media_id)  # before the analysis, the order in which uploads lock
        gone = delete(AnalysisRow).where(AnalysisRow.id == analysis_id, *only_if)
        # A link's video may have come meanwhile.
        media_id = session.scalar(gone.returning(AnalysisRow.media_id)) or media_id
        if kind == "chess":
            reviews.forget(session, owner)
            imports.forget(session, owner)
        released = media.release(session, media_id)
    if released:
        media.discard(store, media_id)
    store.erase_deleted()
