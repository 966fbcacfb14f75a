"""`conceptree export`: analyses from the library, with their edits."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Failure
from conceptree.exports import FORMATS, FormatName, Level
from conceptree_app.cli.stored import OwnerOption, library_of

if TYPE_CHECKING:
    from conceptree_app.store.database import Store


def export(
    analyses: Annotated[
        list[str] | None,
        typer.Argument(help="Ids, titles or file names. With none, the whole library."),
    ] = None,
    format: Annotated[FormatName, typer.Option(help="What to write.")] = "json",
    level: Annotated[
        Level, typer.Option(help="Steps or actions, for formats that hold one level.")
    ] = "high",
    out: Annotated[
        Path | None, typer.Option(help="A file, or a folder to put one in. Else standard output.")
    ] = None,
    checked: Annotated[
        bool,
        typer.Option("--checked", help="In a collection, give uncorrected trees as truth too."),
    ] = False,
    owner: OwnerOption = None,
) -> None:
    """Export analyses from the library, with their edits."""
    from conceptree_app.store.library.exports import Wanted, export_many, export_one

    wanted = Wanted(format, level, checked)
    with library_of(owner) as (store, whose), tempfile.TemporaryFile() as file:
        ids = [_find(store, whose, name) for name in analyses or []]
        failures: list[Failure] = []
        if len(ids) == 1:
            name = export_one(store, whose, ids[0], wanted, file)
        else:
            name, failures = export_many(store, whose, ids, wanted, file)
        file.seek(0)
        binary = FORMATS[format].binary or name.endswith(".zip")
        if out is None and not (binary and sys.stdout.isatty()):
            shutil.copyfileobj(file, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        else:
            typer.echo(f"Wrote {_save(file, out or Path(), name)}", err=True)
    for failure in failures:
        typer.echo(f"Skipped {failure.source}: {failure.error.message}", err=True)
    raise typer.Exit(int(bool(failures)))


def _find(store: "Store", owner: str, name: str) -> str:
    """Of several analyses with the name, the finished one that was made last."""
    from sqlalchemy import or_, select

    from conceptree_app.store.library.analyses import in_library
    from conceptree_app.store.tables import AnalysisRow, storable

    name = storable(name)
    called = or_(
        AnalysisRow.id == name,
        AnalysisRow.title == name,
        AnalysisRow.source.in_((name, Path(name).name)),
    )
    with store.session() as session:
        found = session.scalar(
            select(AnalysisRow.id)
            .where(in_library(owner), called)
            .order_by(AnalysisRow.status != "done", AnalysisRow.created_at.desc())
            .limit(1)
        )
    if found is None:
        raise ConceptreeError(
            "not_found",
            f"The library has no analysis with the id, title or file name {name!r}. For a file "
            "that is not in the library, use `conceptree analyze --format`.",
        )
    return found


def _save(file: IO[bytes], out: Path, name: str) -> Path:
    # A name that we chose may be that of the user's own video, so it never replaces a file.
    target, mode = (out / name, "xb") if out.is_dir() else (out, "wb")
    try:
        with target.open(mode) as copy:
            shutil.copyfileobj(file, copy)
    except OSError as error:
        message = f"Cannot write {target}: {error.strerror}. Give another --out."
        raise ConceptreeError("cannot_write", message) from error
    return target
