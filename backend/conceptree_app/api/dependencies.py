"""What routes ask for by name."""

from collections.abc import AsyncIterator
from typing import Annotated, cast
from urllib.parse import unquote

import anyio
from fastapi import Depends, Header, Path, Query, Request, params
from fastapi.concurrency import contextmanager_in_threadpool
from fastapi.dependencies.utils import get_flat_params
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from sqlalchemy.orm import Session

from conceptree_app.api.access import COOKIE, Gate
from conceptree_app.errors import Problem
from conceptree_app.store.database import Store
from conceptree_app.store.library import analyses
from conceptree_app.store.tables import AnalysisRow

Limit = Annotated[int, Query(ge=1, le=200, description="The most items in a page.")]
Cursor = Annotated[str | None, Query(max_length=2000, description="A page's `next_cursor`.")]
AnalysisId = Annotated[str, Path(alias="id", examples=["3f9a1c0d5b7e4e2f8a6c1d9e0b4f7a25"])]
IdempotencyKey = Annotated[
    str | None,
    Header(
        min_length=1,
        max_length=255,
        description="Repeating a request with the same key gives the analysis that the first made.",
    ),
]

_NOT_QUERY = (params.Path, params.Header, params.Cookie)
_bearer = HTTPBearer(auto_error=False, description="A secret from CONCEPTREE_API_KEYS, if set.")


async def _store(request: Request) -> Store:
    return cast(Store, request.app.state.store)


Storage = Annotated[Store, Depends(_store)]


async def _gate(request: Request) -> Gate:
    return cast(Gate, request.app.state.gate)


Keys = Annotated[Gate, Depends(_gate)]


async def current_owner(
    request: Request,
    gate: Keys,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)],
) -> str:
    key = None
    if gate.keys and bearer:
        key = gate.key_of(bearer.credentials)
    elif gate.keys:
        key = await anyio.to_thread.run_sync(gate.signed_in, request.cookies.get(COOKIE, ""))
    request.state.owner = owner = gate.admit(key)
    # A browser's tabs share one cookie, so each says whose library it is showing.
    if unquote(request.headers.get("conceptree-owner", "")) not in ("", owner):
        raise Problem(401, "owner_changed", "Someone else has signed in. Load the page again.")
    return owner


async def known_parameters(request: Request) -> None:
    """Refuse a misspelt filter, which would otherwise select everything."""
    if not request.query_params:
        return
    fields = get_flat_params(request.scope["route"].dependant)
    known = sorted(field.alias for field in fields if not isinstance(field.field_info, _NOT_QUERY))
    if unknown := next((name for name in request.query_params if name not in known), None):
        takes = ", ".join(known) or "none"
        message = f"There is no query parameter {unknown[:50]!r}. This route takes: {takes}."
        raise Problem(422, "invalid_request", message)


Owner = Annotated[str, Depends(current_owner)]


async def room_to_delete(request: Request, store: Storage) -> AsyncIterator[None]:
    """Whatever a route deletes, a full disk does not stop it."""
    if request.method != "DELETE":
        yield
        return
    async with contextmanager_in_threadpool(store.reserve.lent()):
        yield


async def _session(request: Request, store: Storage) -> AsyncIterator[Session]:
    # A request holds its connection while it waits for a thread. Were there more sessions than
    # connections, all threads could wait for a connection, and nothing would move.
    async with request.app.state.session_slots:
        session = store.session()
        try:
            yield session
        finally:
            with anyio.CancelScope(shield=True):
                await anyio.to_thread.run_sync(session.close)


Db = Annotated[Session, Depends(_session, scope="function")]


def _owned(analysis_id: AnalysisId, owner: Owner, db: Db) -> AnalysisRow:
    return analyses.owned(db, analysis_id, owner)


Owned = Annotated[AnalysisRow, Depends(_owned, scope="function")]


async def _finished(row: Owned) -> AnalysisRow:
    if row.status != "done":
        raise Problem(409, "not_finished", f"The analysis has no result: it is {row.status}.")
    return row


Finished = Annotated[AnalysisRow, Depends(_finished, scope="function")]


def _detached(analysis_id: AnalysisId, owner: Owner, store: Storage) -> AnalysisRow:
    with store.session() as session:
        return analyses.owned(session, analysis_id, owner)


# Owned, with its media, for a slow route that should hold no connection meanwhile.
Detached = Annotated[AnalysisRow, Depends(_detached)]
