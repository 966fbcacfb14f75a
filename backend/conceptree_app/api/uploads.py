"""The ways to start an analysis: a new file, a link, or new options for one that is stored."""

import logging
from functools import partial
from typing import Any

import anyio
from fastapi import APIRouter, Request, Response

from conceptree.core.options import AnalysisOptions
from conceptree_app.api.dependencies import AnalysisId, Detached, IdempotencyKey, Owner, Storage
from conceptree_app.api.forms import Form, field_bytes, read_fields
from conceptree_app.api.problems import problems
from conceptree_app.api.schemas import PREFIX, Accepted
from conceptree_app.errors import Problem
from conceptree_app.jobs.accepting import intake
from conceptree_app.jobs.accepting.request import AnalysisRequest
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.tables import AnalysisRow

log = logging.getLogger(__name__)


def _upload_schema() -> dict[str, Any]:
    fields = AnalysisRequest.model_json_schema()["properties"]
    file = {"type": "string", "format": "binary"}
    fields["spans"] = {"type": "string", "description": "JSON, such as [[0, 12.5], [12.5, 40]]."}
    for field in fields.values():
        if field.get("default") is None:
            field["examples"] = [""]  # or /docs fills the field with "string", which is refused
    fields["subtitles"] = file | {"description": fields["subtitles"]["description"]}
    file["description"] = "A video, a sound or subtitle file, or a PGN (which may be packed)."
    url = {
        "type": "string",
        "description": "A link to a video, in place of `file`.",
        "examples": [""],
    }
    return {"type": "object", "properties": {"file": file, "url": url, **fields}}


def _accepted(row: AnalysisRow, response: Response) -> Accepted:
    log.info("Analysis queued", extra={"analysis_id": row.id})
    response.headers["Location"] = f"{PREFIX}/analyses/{row.id}"
    return Accepted(id=row.id, status=row.status)


async def create_analysis(
    request: Request,
    response: Response,
    owner: Owner,
    store: Storage,
    idempotency_key: IdempotencyKey = None,
) -> Accepted:
    """Upload a file, or give a video's link, and queue its analysis.

    A file that cannot be analysed is refused at once. A link is fetched as the job's first stage.
    """
    await anyio.to_thread.run_sync(intake.refuse_if_full, store, owner, idempotency_key)
    form = Form(store.settings, lambda name: intake.Incoming(store, owner, name))
    try:
        asked = await form.read(request)
        if form.url is not None and (form.file is None or form.file.is_empty):
            accept = partial(intake.add_link, store, form.url, owner)
        elif form.url is None and form.file is not None:
            accept = partial(form.file.accept)
        else:
            raise Problem(422, "invalid_request", "Send either a field named file, or a url.")
        row = await anyio.to_thread.run_sync(
            accept, asked, idempotency_key, limiter=request.app.state.intake_slots
        )
    finally:
        if form.file:
            with anyio.CancelScope(shield=True):
                await anyio.to_thread.run_sync(form.file.close)
    return _accepted(row, response)


async def reanalyze(
    analysis_id: AnalysisId,
    request: Request,
    response: Response,
    owner: Owner,
    store: Storage,
    idempotency_key: IdempotencyKey = None,
) -> Accepted:
    """Queue a new analysis of the same file, which decodes nothing again.

    Options that are left out stay as they were. The first analysis keeps its result and its edits.
    """
    asked = await read_fields(request, store.settings)
    row = await anyio.to_thread.run_sync(
        intake.reanalyze, store, analysis_id, owner, asked, idempotency_key
    )
    return _accepted(row, response)


def refine_analysis(
    row: Detached,
    options: AnalysisOptions,
    response: Response,
    store: Storage,
) -> Accepted:
    """Queue a new revision of this video's tree, in which corrections stay and the rest is redone.

    Options that are left out stay as they are. The answer names the job, which is followed,
    cancelled and retried like an analysis.
    """
    asked = AnalysisRequest.model_validate(options.model_dump(exclude_unset=True))
    return _accepted(intake.refine(store, row.id, row.owner, asked), response)


def router(settings: ServiceSettings) -> APIRouter:
    """The routes, which refuse a body past the limits in `settings` before they read it."""
    routes = APIRouter(prefix="/analyses", tags=["analyses"])
    form = {"multipart/form-data": {"schema": _upload_schema()}}
    routes.post(
        "",
        status_code=202,
        responses=problems(408, 415, 507),
        max_body_size=max(settings.max_video_bytes, settings.max_pgn_bytes) + field_bytes(settings),
        openapi_extra={"requestBody": {"required": True, "content": form}},
    )(create_analysis)
    options = {"application/json": {"schema": AnalysisRequest.model_json_schema()}}
    routes.post(
        "/{id}/reanalyze",
        status_code=202,
        responses=problems(415),
        max_body_size=field_bytes(settings),
        openapi_extra={"requestBody": {"content": options}},
    )(reanalyze)
    routes.post("/{id}/refine", status_code=202, responses=problems(409))(refine_analysis)
    return routes
