"""Where the costly stages of an analysis keep their results."""

import tempfile
from pathlib import Path
from typing import Protocol

from conceptree.core.settings import Settings


class Cache(Protocol):
    """Bytes by key. A key is a relative path made of a content hash and a stage's name."""

    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, value: bytes) -> None: ...


class FolderCache:
    """A Cache in a local folder, by default under CONCEPTREE_CACHE_DIR."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or Settings().cache_dir / "observations"

    def get(self, key: str) -> bytes | None:
        try:
            return (self.folder / key).read_bytes()
        except FileNotFoundError:
            return None

    def put(self, key: str, value: bytes) -> None:
        write_atomically(self.folder / key, value)


def write_atomically(path: Path, content: bytes) -> None:
    """Leave the old file or the whole new one, whenever the process dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        partial = Path(folder) / path.name
        partial.write_bytes(content)
        Path(partial).replace(path)
