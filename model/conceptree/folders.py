"""The folder that a command is told to write in."""

import tempfile
from pathlib import Path

from conceptree.errors import ConceptreeError


def make_writable(folder: Path) -> None:
    """Before the long work, not after it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ConceptreeError(
            "unwritable", f"Cannot write in {folder}: {error.strerror}."
        ) from error
