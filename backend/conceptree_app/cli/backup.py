"""`conceptree backup` and `conceptree restore`."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from conceptree_app.backup import Copied
    from conceptree_app.store.database import Store


def backup(folder: Annotated[Path, typer.Argument(help="A new or empty folder.")]) -> None:
    """Copy every owner's analyses, edits and files, and your checkpoints, to a folder."""
    from conceptree_app.backup import back_up

    _run(back_up, folder, "Backed up")


def restore(folder: Annotated[Path, typer.Argument(help="What `backup` wrote.")]) -> None:
    """Fill an empty library from a backup."""
    from conceptree_app.backup import restore

    _run(restore, folder, "Restored")


def _run(copy: Callable[["Store", Path], "Copied"], folder: Path, done: str) -> None:
    from conceptree_app.errors import explained
    from conceptree_app.settings import ServiceSettings
    from conceptree_app.store.database import Store

    with explained(), closing(Store(ServiceSettings())) as store:
        copied = copy(store, folder)
    typer.echo(f"{done}. Analyses: {copied.analyses:,}. Checkpoints: {copied.checkpoints:,}.")
    for name in copied.missing:
        typer.echo(f"The stored copy of {name} is missing. Upload it again.", err=True)
    raise typer.Exit(int(bool(copied.missing)))
