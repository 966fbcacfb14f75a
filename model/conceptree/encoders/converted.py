"""Models that CTranslate2 runs, converted on first use and kept in the cache."""

import tempfile
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from conceptree.core.settings import Settings
from conceptree.encoders.loading import quiet_transformers

_CHECKSUM = "crc32"


def open_converted(name: str, convert: Callable[[str], object], read: Callable[[str], Any]) -> Any:
    """`convert` writes a model into a new folder, and `read` opens that."""
    folder = Settings().cache_dir / "models" / name
    if not _is_whole(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".partial-") as scratch:
            fresh = Path(scratch, name)
            with quiet_transformers():
                convert(str(fresh))
            (fresh / _CHECKSUM).write_bytes(_checksum(fresh))
            folder.mkdir(exist_ok=True)
            for file in fresh.iterdir():  # another process may be doing the same, with the same
                file.replace(folder / file.name)
    # CTranslate2 sets OpenMP's thread count for the thread that opens it, and PyTorch obeys that.
    with ThreadPoolExecutor(1) as apart:
        return apart.submit(read, str(folder)).result()


def _is_whole(folder: Path) -> bool:
    """Damaged weights may load, and give wrong words."""
    return (folder / _CHECKSUM).exists() and (folder / _CHECKSUM).read_bytes() == _checksum(folder)


def _checksum(folder: Path) -> bytes:
    files = sorted([*folder.glob("*.bin"), *folder.glob("*.json")])
    return b" ".join(b"%08x" % zlib.crc32(file.read_bytes()) for file in files)
