"""Analyses as downloads."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse
from pydantic import Field

from conceptree.core.hierarchy import Record
from conceptree.exports import FORMATS, FormatName, Level
from conceptree.exports.plain import one_line
from conceptree.facade.presenting import POLICY
from conceptree_app.api.covers import PictureAddress
from conceptree_app.api.dependencies import AnalysisId, Db, Owner, Storage
from conceptree_app.api.problems import problems
from conceptree_app.store.database import Store
from conceptree_app.store.library.exports import Wanted, export_many, export_one
from conceptree_app.store.library.usable_formats import usable_formats
from conceptree_app.store.tables import Kind
from conceptree_app.store.uploads.files import CHUNK_BYTES

router = APIRouter(tags=["exports"])

ChosenLevel = Annotated[
    Level, Query(description="For formats that hold one level: steps, or actions.")
]
Checked = Annotated[
    bool, Query(description="For a collection: give as truth even trees that nobody corrected.")
]

# Not from `mimetypes`, whose answers differ from one system to the next.
_MEDIA_TYPES = {
    "npz": "application/octet-stream",
    "csv": "text/csv",
    "eaf": "application/xml",
    "html": "text/html",
    "json": "application/json",
    "jsonl": "application/jsonl",
    "md": "text/markdown",
    "mkv": "video/x-matroska",
    "mov": "video/quicktime",
    "mp4": "video/mp4",
    "pgn": "application/x-chess-pgn",
    "srt": "application/x-subrip",
    "txt": "text/plain",
    "vtt": "text/vtt",
    "webm": "video/webm",
    "zip": "application/zip",
}
_LONGEST_HEADER = 2000  # nginx allows an answer 4,096 bytes of headers in all
_FILE: dict[int | str, dict[str, Any]] = {200: {"description": "The file", "content": {"*/*": {}}}}


class ExportFormat(Record):
    """A value for `format`, and the kinds of analysis that it suits."""

    name: FormatName
    title: str
    extension: str
    kinds: list[Kind]
    analyses: int = Field(description="For how many of the finished analyses it is of use.")


class ExportFormats(Record):
    items: list[ExportFormat]


@router.get("/formats")
def list_formats(
    db: Db,
    owner: Owner,
    ids: Annotated[
        list[str] | None, Query(alias="id", description="Without any: the whole library.")
    ] = None,
) -> ExportFormats:
    """The formats that analyses can be exported in."""
    usable = usable_formats(db, owner, ids or [])
    return ExportFormats(
        items=[
            ExportFormat(
                name=name,
                title=one.title,
                extension=one.extension,
                kinds=[*one.kinds],
                analyses=usable[name],
            )
            for name, one in FORMATS.items()
        ]
    )


@router.get(
    "/analyses/{id}/export", response_class=StreamingResponse, responses=_FILE | problems(409)
)
def export_analysis(
    analysis_id: AnalysisId,
    owner: Owner,
    store: Storage,
    picture_address: PictureAddress,
    format: FormatName = "json",
    level: ChosenLevel = "high",
    checked: Checked = False,
) -> StreamingResponse:
    """The current tree, with edits and names applied."""
    wanted = Wanted(format, level, checked, picture_address)
    with _spool(store) as file:
        name = export_one(store, owner, analysis_id, wanted, file)
        return _download(file, name)


@router.get("/export", response_class=StreamingResponse, responses=_FILE)
def export_analyses(
    owner: Owner,
    store: Storage,
    picture_address: PictureAddress,
    ids: Annotated[
        list[str] | None, Query(alias="id", description="Without any: all that the format suits.")
    ] = None,
    format: FormatName = "json",
    level: ChosenLevel = "high",
    checked: Checked = False,
) -> StreamingResponse:
    """Several analyses as one file. The header `Conceptree-Skipped` counts those left out.

    `Conceptree-Skipped-Reasons` names the first few and says why, as percent-encoded lines.
    """
    wanted = Wanted(format, level, checked, picture_address)
    with _spool(store) as file:
        name, failures = export_many(store, owner, ids or [], wanted, file)
        response = _download(file, name)
    response.headers["Conceptree-Skipped"] = str(len(failures))
    reasons = ""
    for failure in failures:
        line = quote(one_line(f"{failure.source}: {failure.error.message}") + "\n")
        if len(reasons + line) <= _LONGEST_HEADER:
            reasons += line
    response.headers["Conceptree-Skipped-Reasons"] = reasons
    return response


@contextmanager
def _spool(store: Store) -> Iterator[IO[bytes]]:
    """A file that vanishes when it is closed: here on an error, else once it has been sent.

    An export is written whole first, so that a failure is an error and never half a download.
    """
    store.files.scratch.mkdir(parents=True, exist_ok=True)
    file = tempfile.TemporaryFile(dir=store.files.scratch)  # noqa: SIM115
    try:
        yield file
    except BaseException:
        file.close()
        raise


def _download(file: IO[bytes], name: str) -> StreamingResponse:
    def chunks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            while chunk := file.read(CHUNK_BYTES):
                yield chunk

    extension = name.rpartition(".")[2]
    shown = "inline" if extension == "html" else "attachment"
    # curl reads only the plain name; browsers prefer the encoded one.
    plain = "".join(c if c.isascii() and c not in '%;"\\' else "_" for c in name)
    headers = {
        "Content-Disposition": f"{shown}; filename=\"{plain}\"; filename*=UTF-8''{quote(name, '')}",
        "Content-Length": str(file.seek(0, os.SEEK_END)),
        "Content-Security-Policy": f"{POLICY}; frame-ancestors 'self'",
    }
    return StreamingResponse(chunks(), headers=headers, media_type=_MEDIA_TYPES[extension])
