"""An analysis's file, whole or in ranges, and pictures from it."""

import mimetypes
import re
from collections.abc import Awaitable, Callable, Iterator
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import StreamingResponse

from conceptree.facade.inputs import is_link
from conceptree_app.api.dependencies import Detached, Storage
from conceptree_app.api.problems import problem_response, problems
from conceptree_app.errors import Problem
from conceptree_app.store.tables import AnalysisRow
from conceptree_app.store.uploads.files import Files
from conceptree_app.store.uploads.media import missing, original_key, playable_key
from conceptree_app.store.uploads.pictures import TILE_WIDTH, Pictures

router = APIRouter(prefix="/analyses/{id}", tags=["media"])

_SEND_BYTES = 2**18


def _binary(media_type: str, description: str) -> dict[str, Any]:
    schema = {"type": "string", "format": "binary"}
    return {"description": description, "content": {media_type: {"schema": schema}}}


_FILE = {200: _binary("*/*", "The file"), 206: _binary("*/*", "The range"), **problems(416)}
_JPEG = {200: _binary("image/jpeg", "A JPEG"), **problems(409)}


@router.head("/media", include_in_schema=False)
@router.get("/media", response_class=Response, responses=_FILE)
def get_media(
    request: Request,
    row: Detached,
    store: Storage,
    original: Annotated[bool, Query(description="Never the copy made for browsers.")] = False,
    wanted: Annotated[str | None, Header(alias="Range", examples=["bytes=0-1023"])] = None,
) -> Response:
    """The file; or, once `playback` is ready, a copy that browsers play if they cannot play it."""
    key, media_type, version = original_key(row.media_id), row.media.media_type, "original"
    if row.media.playable_type and not original:
        key, media_type, version = playable_key(row.media_id), row.media.playable_type, "playable"
    try:
        size = store.files.size(key)
    except FileNotFoundError as error:
        raise missing(row.source) from error
    etag = f'"{row.media_id}-{version}"'
    headers = {"Accept-Ranges": "bytes", "ETag": etag, "Cache-Control": "private, no-cache"}
    if version == "original":
        name = row.source
        if is_link(name):
            name = row.title + (mimetypes.guess_extension(media_type) or "")
        headers["Content-Disposition"] = f"inline; filename*=UTF-8''{quote(name, safe='')}"
    if request.headers.get("if-none-match") == etag:
        return Response(status_code=304, headers=headers)
    part = _range(wanted, size) if request.headers.get("if-range", etag) == etag else None
    if part is not None and not part:
        problem = Problem(416, "bad_range", f"The file has {size:,} bytes.")
        return problem_response(problem, {"Content-Range": f"bytes */{size}"})
    if part:
        headers["Content-Range"] = f"bytes {part.start}-{part.stop - 1}/{size}"
    headers["Content-Length"] = str(len(part or range(size)))
    body = _read(store.files, key, part or range(size)) if request.method == "GET" else iter(())
    return StreamingResponse(body, 206 if part else 200, headers, media_type)


def _range(header: str | None, size: int) -> range | None:
    """The bytes asked for; None for a header that RFC 9110 lets us ignore, several ranges too."""
    match = re.fullmatch(r"bytes=([0-9]{0,18})-([0-9]{0,18})", (header or "").strip())
    if not match or not any(match.groups()):
        return None
    first, last = match.groups()
    if not first:
        return range(max(size - int(last), 0), size)
    return range(int(first), min(int(last) + 1, size) if last else size)


def _read(files: Files, key: str, part: range) -> Iterator[bytes]:
    with files.open(key) as file:
        file.seek(part.start)
        for start in part[::_SEND_BYTES]:
            yield file.read(min(_SEND_BYTES, part.stop - start))


async def _jpeg(
    request: Request, row: AnalysisRow, draw: Callable[[Pictures], Awaitable[bytes]]
) -> Response:
    if not row.media.has_picture:
        raise Problem(404, "no_picture", "This analysis is of a file that has no picture.")
    # With keys, a browser asks each time, so that it shows nothing once its session has ended.
    lasting = "no-cache" if request.app.state.gate.keys else "max-age=86400, immutable"
    headers = {"Cache-Control": f"private, {lasting}", "ETag": f'"{row.media_id}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(await draw(request.app.state.pictures), 200, headers, "image/jpeg")


@router.get("/thumbnail", response_class=Response, responses=_JPEG)
async def get_thumbnail(
    request: Request,
    row: Detached,
    at: Annotated[float, Query(ge=0, le=10**6, description="Seconds.", examples=[12.5])] = 0,
    width: Annotated[int, Query(ge=16, le=1280, description="Pixels.")] = 320,
) -> Response:
    """The picture at any second, upright."""
    return await _jpeg(request, row, lambda made: made.thumbnail(row.media_id, at, width))


@router.get("/filmstrip", response_class=Response, responses=_JPEG)
async def get_filmstrip(
    request: Request,
    row: Detached,
    tiles: Annotated[int, Query(ge=1, le=120)] = 60,
    width: Annotated[int, Query(ge=16, le=320, description="Of one tile, in pixels.")] = TILE_WIDTH,
) -> Response:
    """Evenly spaced pictures, ten to a row. Tile i shows second (i + 0.5) * length / tiles."""
    return await _jpeg(request, row, lambda made: made.filmstrip(row.media_id, tiles, width))
