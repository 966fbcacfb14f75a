"""Models that CTranslate2 runs, converted on first use and kept in the cache."""

import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from conceptree.core.settings import Settings
from conceptree.encoders.loading import quiet_transformers


def open_converted(name: str, convert: Callable[[str], object], read: Callable[[str], Any]) -> Any:
    """`convert` writes a model into a new folder, and `read` opens that."""
    folder = Settings().cache_dir / "models" / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".partial-") as scratch:
            with quiet_transformers():
                convert(str(Path(scratch, name)))
            try:
                Path(scratch, name).rename(folder)
            except OSError:
                if not folder.exists():  # else another process got there first
                    raise
    # CTranslate2 sets OpenMP's thread count for the thread that opens it, and PyTorch obeys that.
    with ThreadPoolExecutor(1) as apart:
        return apart.submit(read, str(folder)).result()
