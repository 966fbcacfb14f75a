"""Room that is kept beside SQLite's file, since on a full disk even deleting must first write."""

import os
import shutil
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from conceptree_app.errors import NO_ROOM

MOST_BYTES = 32 * 2**20
_SHARE = 8  # a small disk gives up no more than this part of itself
_BLOCK_BYTES = 2**18


def _margin(folder: Path) -> int:
    return min(MOST_BYTES, shutil.disk_usage(folder).total // _SHARE)


def is_full(folder: Path) -> bool:
    """Whether its disk has less room left than a reserve takes, or a quota refuses a write."""
    if shutil.disk_usage(folder).free < _margin(folder):
        return True
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"?")
    except OSError as error:
        return error.errno in NO_ROOM
    return False


class Reserve:
    """A file that holds the room. With no `database`, as on PostgreSQL, it does nothing."""

    def __init__(self, database: Path | None) -> None:
        self.path = database and database.with_name(f"{database.stem}.reserve")
        self._borrowers = 0
        self._lock = threading.Lock()

    def fill(self) -> None:
        """Take the room, unless the disk is short of it: another process may have borrowed it."""
        with self._lock:
            if self.path and not self._borrowers:
                self._grow(self.path, leaving=_margin(self.path.parent))

    @contextmanager
    def lent(self) -> Iterator[bool]:
        """Yields whether the disk is full. If so, the room is free until the block ends."""
        if not self.path or not self.path.parent.is_dir():
            yield False
            return
        with self._lock:
            borrows = bool(self._borrowers) or is_full(self.path.parent)
            if borrows:
                self.path.unlink(missing_ok=True)
                self._borrowers += 1
        try:
            yield borrows
        finally:
            with self._lock:
                self._borrowers -= borrows
                if borrows and not self._borrowers:
                    self._grow(self.path, leaving=_BLOCK_BYTES)  # for the heartbeat

    @staticmethod
    def _grow(path: Path, leaving: int) -> None:
        with suppress(OSError):
            path.touch(mode=0o600)
            lacking = _margin(path.parent) - path.stat().st_size
            blocks = min(lacking, shutil.disk_usage(path.parent).free - leaving) // _BLOCK_BYTES
            if blocks > 0:
                block = os.urandom(_BLOCK_BYTES)  # a disk that compresses keeps no room for zeros
                with path.open("ab") as file:
                    file.writelines([block] * blocks)
