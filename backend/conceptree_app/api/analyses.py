"""Listing, reading, following, renaming, cancelling, retrying and deleting analyses."""

from collections.abc import AsyncIterator
from typing import Annotated

import anyio
from fastapi import APIRouter, Query, Request, Response
from fastapi.sse import EventSourceResponse
from pydantic import BaseModel, Field

from conceptree.core.hierarchy import VideoAnalysis
from conceptree_app.api.dependencies import Cursor, Db, Detached, Limit, Owned, Owner, Storage
from conceptree_app.api.problems import problems
from conceptree_app.api.schemas import (
    AnalysisDetail,
    AnalysisEntry,
    AnalysisState,
    Page,
    with_thumbnails,
)
from conceptree_app.errors import OUTAGES
from conceptree_app.jobs.accepting.request import Title
from conceptree_app.jobs.queueing import lifecycle
from conceptree_app.store.database import Store
from conceptree_app.store.editing.revisions import current_tree
from conceptree_app.store.library import analyses
from conceptree_app.store.tables import ACTIVE, AnalysisRow, Kind, Status

router = APIRouter(prefix="/analyses", tags=["analyses"])

_EVENT_POLL_SECONDS = 0.2


class Rename(BaseModel):
    title: Title = Field(examples=["Pizza bread"])


@router.get("")
def list_analyses(
    db: Db,
    owner: Owner,
    status: Status | None = None,
    kind: Kind | None = None,
    q: Annotated[
        str, Query(max_length=300, description="Words of its title or its preview's.")
    ] = "",
    reference: Annotated[str | None, Query(max_length=255, description="As uploaded.")] = None,
    order: Annotated[
        analyses.Order, Query(description="`least_confident` lists only those with concepts.")
    ] = "newest",
    cursor: Cursor = None,
    limit: Limit = 50,
) -> Page[AnalysisEntry]:
    """The caller's analyses, without their results."""
    rows, next_cursor = analyses.listed(
        db,
        owner,
        status=status,
        kind=kind,
        words=q,
        reference=reference,
        order=order,
        cursor=cursor,
        limit=limit,
    )
    return Page(items=[AnalysisEntry.of(row) for row in rows], next_cursor=next_cursor)


@router.get("/{id}")
def get_analysis(row: Owned, db: Db, response: Response) -> AnalysisDetail:
    """An analysis and, once it is done, its result. Send `ETag` as `If-Match` to edit that."""
    result: analyses.Result | None = None
    refinement = analyses.active_refinement(db, row.id)
    draft, options = None, row.options
    if row.status == "done":
        if row.concept_count is None:  # many games
            result = analyses.model_result(row)
        else:
            version = current_tree(db, row)
            result, options = version.analysis, version.options
        response.headers["ETag"] = f'"{row.revision}"'
    elif row.draft:
        draft = VideoAnalysis.model_validate_json(row.draft)
    return AnalysisDetail.of(
        row,
        options=options,
        result=with_thumbnails(result, row.id),
        draft=with_thumbnails(draft, row.id),
        playback=row.media.playback,
        has_picture=row.media.has_picture,
        refinement=refinement and refinement.id,
    )


@router.get("/{id}/events", response_class=EventSourceResponse)
async def follow_analysis(
    row: Detached, store: Storage, request: Request
) -> AsyncIterator[AnalysisState]:
    """Server-sent events: the state now, and at each change. Ends when the analysis does."""
    state: AnalysisState | None = AnalysisState.of(row)
    sent = None
    while state and not request.app.state.closing:
        if state != sent:
            yield state
        if state.status not in ACTIVE:
            return
        sent = state
        await anyio.sleep(_EVENT_POLL_SECONDS)
        state = await anyio.to_thread.run_sync(_state_after, store, sent)


def _state_after(store: Store, last: AnalysisState) -> AnalysisState | None:
    try:
        with store.session() as session:
            row = session.get(AnalysisRow, last.id)
    except OUTAGES:
        return last
    return AnalysisState.of(row) if row else None


@router.patch("/{id}")
def rename_analysis(body: Rename, row: Owned, db: Db) -> AnalysisEntry:
    """Change the title. The result's `source` stays the file's name."""
    analyses.set_title(analyses.lock(db, row.id), body.title)
    db.commit()
    return AnalysisEntry.of(row)


@router.post("/{id}/cancel", responses=problems(409))
def cancel_analysis(row: Owned, db: Db, store: Storage) -> AnalysisEntry:
    """Stop an analysis that is queued or running. The file is kept, so it can be retried."""
    with store.reserve.lent():
        lifecycle.cancel(db, row.id)
        db.commit()
    return AnalysisEntry.of(row)


@router.post("/{id}/retry", status_code=202, responses=problems(409))
def retry_analysis(row: Detached, store: Storage) -> AnalysisEntry:
    """Queue a failed or cancelled analysis again. It resumes from its last finished stage."""
    return AnalysisEntry.of(lifecycle.retry(store, row.id, row.media_id))


@router.delete("/{id}", status_code=204)
def delete_analysis(row: Detached, store: Storage) -> None:
    """Delete an analysis, stopping it if need be. The last analysis of a file takes it along."""
    analyses.remove(store, row.id)
