"""Where the costly stages of an analysis keep their results."""

import os
import shutil
import stat
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Protocol, TypeVar

from pydantic import TypeAdapter

from conceptree.core.errors import ConceptreeError
from conceptree.core.settings import Settings

Answer = TypeVar("Answer")
_ABANDONED_AFTER_SECONDS = 24 * 3600


class Cache(Protocol):
    """Bytes by key. A key is a relative path made of a content hash and a stage's name."""

    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, value: bytes) -> None: ...


class FolderCache:
    """A Cache in a local folder, by default under CONCEPTREE_CACHE_DIR.

    It holds what videos say and show, so the folder is closed to the machine's other users.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or Settings().cache_dir / "observations"
        try:
            self.folder.mkdir(mode=stat.S_IRWXU, parents=True, exist_ok=True)
            with suppress(OSError):  # a disk may be read-only, or know no permissions
                self.folder.chmod(stat.S_IRWXU)
            os.scandir(self.folder).close()
        except OSError as error:
            raise ConceptreeError(
                "unwritable",
                f"Cannot keep a cache in {self.folder}: {error.strerror}. "
                "Set CONCEPTREE_CACHE_DIR to a folder of your own.",
            ) from error

    def get(self, key: str) -> bytes | None:
        try:
            return (self.folder / key).read_bytes()
        except FileNotFoundError:
            return None

    def put(self, key: str, value: bytes) -> None:
        write_atomically(self.folder / key, value)


# Models are asked deep inside the tree builder, far from whoever knows the input's cache.
_kept_in: ContextVar[tuple[Cache, str] | None] = ContextVar("kept_in", default=None)


@contextmanager
def keeping_answers(cache: Cache, folder: str) -> Iterator[None]:
    """Inside this block, `recalled` reads and writes this folder of the cache."""
    token = _kept_in.set((cache, folder))
    try:
        yield
    finally:
        _kept_in.reset(token)


def recalled(
    model: str,
    questions: Sequence[str],
    form: TypeAdapter[dict[str, Answer]],
    ask: Callable[[Sequence[str]], Sequence[Answer]],
) -> dict[str, Answer]:
    """Each question's answer. `ask` gets only those that this model has not answered before."""
    place, known = _kept_in.get(), dict[str, Answer]()
    if place and (stored := place[0].get(f"{place[1]}/{model}.json")):
        with suppress(ValueError):
            known = form.validate_json(stored)
    if new := [question for question in questions if question not in known]:
        known |= zip(new, ask(new), strict=True)
        if place:
            place[0].put(f"{place[1]}/{model}.json", form.dump_json(known))
    return {question: known[question] for question in questions}


def write_atomically(path: Path, content: bytes) -> None:
    """Leave the old file or the whole new one, whenever the process dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        partial = Path(folder) / path.name
        partial.write_bytes(content)
        Path(partial).replace(path)


def remove_abandoned(folder: Path, pattern: str) -> None:
    """Remove the unfinished files and folders of processes that were killed a while ago."""
    for path in folder.glob(pattern):
        with suppress(OSError):  # a cache may be read-only, or another process was quicker
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
