"""Models that are converted on first use and kept in the cache, and how CTranslate2's open."""

import ctypes
import importlib.metadata
import importlib.util
import sys
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from conceptree.core.cache import remove_abandoned
from conceptree.core.settings import Settings
from conceptree.encoders import apart
from conceptree.encoders.download import watcher
from conceptree.encoders.loading import quiet_transformers

_CHECKSUM = "crc32"
# CTranslate2 is built against CUDA 12, and PyTorch brings 13. The second needs the first.
_CUBLAS = (
    ("cublasLt64_12.dll", "cublas64_12.dll")
    if sys.platform == "win32"
    else ("libcublasLt.so.12", "libcublas.so.12")
)


def converted(name: str, convert: Callable[[str], object]) -> str:
    """The model's folder. `convert` writes it into a new one, in a process of its own."""
    folder = Settings().cache_dir / "models" / name
    remove_abandoned(folder.parent, ".partial-*")
    if not _is_whole(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".partial-") as scratch:
            fresh = Path(scratch, name)
            apart.Call(partial(_convert, convert, str(fresh)), alone=True).result(watcher.get())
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


def opened(model: str, on_gpu: Callable[[], Any], on_cpu: Callable[[], Any]) -> Any:
    """For work that runs apart. `on_gpu` must also try the model, since CUDA loads only then."""
    if Settings().device == "cuda":
        reason = gpu_fault()
        if not reason:
            try:
                found = on_gpu()
            except (RuntimeError, ValueError) as error:
                reason = str(error)
        apart.report_fallback(model, reason)
        if not reason:
            return found
    return on_cpu()


def gpu_fault() -> str:
    """Why CTranslate2 cannot use the GPU, if that shows before a model is opened."""
    import ctranslate2

    try:
        load_cublas()
    except OSError:
        return f"CTranslate2 needs {_CUBLAS[1]}. To get it: pip install nvidia-cublas-cu12"
    return "" if ctranslate2.get_cuda_device_count() else "CTranslate2 finds no GPU."


def load_cublas() -> None:
    """CTranslate2 asks for cuBLAS by name, which finds pip's copy only once that is loaded."""
    installed = {}
    with suppress(importlib.metadata.PackageNotFoundError):
        files = importlib.metadata.files("nvidia-cublas-cu12") or []
        installed = {file.name: str(file.locate()) for file in files}
    for name in _CUBLAS:
        ctypes.CDLL(installed.get(name, name), winmode=0)  # as CTranslate2 does, search the PATH


def _is_whole(folder: Path) -> bool:
    """Damaged weights may load, and give wrong words."""
    return (folder / _CHECKSUM).exists() and (folder / _CHECKSUM).read_bytes() == _checksum(folder)


def _checksum(folder: Path) -> bytes:
    files = [file for kind in ("bin", "json", "onnx") for file in folder.glob(f"*.{kind}")]
    return b" ".join(map(checksum, sorted(files)))


def checksum(path: Path) -> bytes:
    total = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            total = zlib.crc32(block, total)
    return b"%08x" % total
