"""Folders that a command is told to read or to write in."""

import tempfile
from pathlib import Path

from conceptree.core.errors import ConceptreeError


def make_writable(folder: Path) -> None:
    """Before the long work, not after it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ConceptreeError(
            "unwritable", f"Cannot write in {folder}: {error.strerror}."
        ) from error


def files_in(folder: Path) -> list[Path]:
    """Every file under a folder, in order. Hidden files and hidden folders are left out."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]
