"""Models that are converted on first use and kept in the cache."""

import importlib.util
import sys
import tempfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from conceptree.core.cache import remove_abandoned
from conceptree.core.settings import Settings
from conceptree.downloads.hub import watcher
from conceptree.runtime import worker_process
from conceptree.runtime.loading import quiet_transformers

_CHECKSUM = "crc32"


def converted(name: str, convert: Callable[[str], object]) -> str:
    """The model's folder. `convert` writes it into a new one, in a process of its own."""
    folder = Settings().cache_dir / "models" / name
    remove_abandoned(folder.parent, ".partial-*")
    if not _is_whole(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".partial-") as scratch:
            fresh = Path(scratch, name)
            worker_process.Call(partial(_convert, convert, str(fresh)), alone=True).result(
                watcher.get()
            )
            (fresh / _CHECKSUM).write_bytes(_checksum(fresh))
            folder.mkdir(exist_ok=True)
            for file in fresh.iterdir():  # another process may be doing the same, with the same
                file.replace(folder / file.name)
    return str(folder)


def _convert(convert: Callable[[str], object], folder: str) -> None:
    # The converters need PyTorch, but not the compiled half that the package's __init__ loads.
    package = importlib.util.find_spec("ctranslate2")
    assert package
    sys.modules["ctranslate2"] = importlib.util.module_from_spec(package)
    with quiet_transformers():
        convert(folder)


def _is_whole(folder: Path) -> bool:
    """Damaged weights may load, and give wrong words."""
    return (folder / _CHECKSUM).exists() and (folder / _CHECKSUM).read_bytes() == _checksum(folder)


def _checksum(folder: Path) -> bytes:
    files = [file for kind in ("bin", "data", "json", "onnx") for file in folder.glob(f"*.{kind}")]
    return b" ".join(map(checksum, sorted(files)))


def checksum(path: Path) -> bytes:
    total = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            total = zlib.crc32(block, total)
    return b"%08x" % total
