"""`conceptree add`: whole folders into the library."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from conceptree.core.errors import ConceptreeError
from conceptree_app.cli.stored import OwnerOption, library_of

if TYPE_CHECKING:
    from sqlalchemy import ColumnElement

    from conceptree_app.jobs.accepting.request import AnalysisRequest
    from conceptree_app.store.database import Store
    from conceptree_app.store.tables import AnalysisRow


def add(
    paths: Annotated[
        list[str],
        typer.Argument(help="Videos, PGN files, folders that hold them at any depth, or links."),
    ],
    speech: Annotated[bool, typer.Option(help="Use subtitles or transcribed speech.")] = True,
    language: Annotated[str | None, typer.Option(help="The speech's language code.")] = None,
    detail: Annotated[
        float, typer.Option(min=0.25, max=4, help="2 gives about twice as many concepts.")
    ] = 1.0,
    checkpoint: Annotated[str | None, typer.Option(help="An installed checkpoint's id.")] = None,
    owner: OwnerOption = None,
) -> None:
    """Copy files into the library and queue their analysis. A second run adds only new files.

    A video takes the subtitle file of the same name that lies beside it.
    """
    from sqlalchemy import select

    from conceptree_app.jobs.accepting.request import AnalysisRequest
    from conceptree_app.store.tables import ProcessRow, storable

    counts = Counter[str]()
    with library_of(owner) as (store, whose):
        request = AnalysisRequest(
            speech=speech, language=language, detail=detail, checkpoint=checkpoint
        )
        for path in _files(paths):
            line: dict[str, object] = {"source": storable(str(path))}
            try:
                if isinstance(path, str):
                    line |= _add_link(store, whose, path, request)
                else:
                    line |= _add(store, whose, path, request)
            except ConceptreeError as error:
                if error.code == "queue_full":
                    message = "The queue is full. Run this again later, to add the rest."
                    raise ConceptreeError(error.code, message) from error
                line["error"] = {"code": error.code, "message": storable(error.message)}
            counts["refused" if "error" in line else "queued" if line["new"] else "known"] += 1
            typer.echo(json.dumps(line))
        with store.session() as session:
            served = session.scalar(select(ProcessRow.id).where(ProcessRow.is_worker).limit(1))
    summary = "{queued} queued, {known} already in the library, {refused} refused."
    typer.echo(summary.format_map(counts), err=True)
    if counts["queued"] and not served:
        typer.echo("No worker is running: `conceptree serve` will analyse them.", err=True)
    raise typer.Exit(int(bool(counts["refused"])))


def _files(paths: list[str]) -> Iterator[Path | str]:
    """A link stays text. A folder with nothing to add stands for itself, so that it is reported."""
    from conceptree.facade.inputs import is_link
    from conceptree.pipeline import demonstrations_in

    for given in paths:
        if is_link(given):
            yield given.strip()
        else:
            path = Path(given)
            yield from (demonstrations_in(path) if path.is_dir() else []) or [path]


def _add_link(
    store: "Store", owner: str, link: str, request: "AnalysisRequest"
) -> dict[str, object]:
    from conceptree.facade.chess_sites import source_of
    from conceptree.facade.inputs import is_chess_link
    from conceptree_app.jobs.accepting.intake import add_link
    from conceptree_app.jobs.tasks.imports.requests import start
    from conceptree_app.store.tables import AnalysisRow, storable

    if is_chess_link(link):
        started = start(store, owner, source_of(link))
        return {"import": started.id, "status": started.status, "new": True}
    known = _known(store, owner, AnalysisRow.source == storable(link))
    row = known or add_link(store, link, owner, request)
    return {"id": row.id, "status": row.status, "new": known is None}


def _known(store: "Store", owner: str, same: "ColumnElement[bool]") -> "AnalysisRow | None":
    from sqlalchemy import select

    from conceptree_app.store.library.analyses import in_library
    from conceptree_app.store.tables import AnalysisRow, MediaRow

    with store.session() as session:
        return session.scalar(
            select(AnalysisRow)
            .join(MediaRow)
            .where(in_library(owner), same, AnalysisRow.status.not_in(("failed", "cancelled")))
            .order_by(AnalysisRow.created_at.desc())
            .limit(1)
        )


def _add(store: "Store", owner: str, path: Path, request: "AnalysisRequest") -> dict[str, object]:
    from conceptree.core.text import read_text, unreadable
    from conceptree.facade.inputs import check_size, subtitles_beside
    from conceptree_app.jobs.accepting.healing import heal
    from conceptree_app.jobs.accepting.intake import add_file
    from conceptree_app.store.tables import MediaRow

    if path.is_dir():
        raise ConceptreeError("nothing_found", "The folder holds no video, sound or PGN file.")
    check_size(path)
    try:
        with path.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise unreadable(path, error) from error
    if known := _known(store, owner, MediaRow.sha256 == sha256):
        heal(store, owner, sha256, lambda: path.open("rb"))
        return {"id": known.id, "status": known.status, "new": False}
    if request.speech and (subtitles := subtitles_beside(path, request.language)):
        text = read_text(subtitles, store.settings.max_subtitle_bytes)
        request = request.model_copy(update={"subtitles": text or None})
    row = add_file(store, path, owner=owner, request=request)
    return {"id": row.id, "status": row.status, "new": True}
