"""CTranslate2's models open on the GPU where they can, and else on the CPU."""

import ctypes
import importlib.metadata
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from conceptree.core.settings import Settings
from conceptree.runtime import worker_process

# CTranslate2 is built against CUDA 12, and PyTorch brings 13. The second needs the first.
_CUBLAS = (
    ("cublasLt64_12.dll", "cublas64_12.dll")
    if sys.platform == "win32"
    else ("libcublasLt.so.12", "libcublas.so.12")
)


def opened(model: str, on_gpu: Callable[[], Any], on_cpu: Callable[[], Any]) -> Any:
    """In a worker process. `on_gpu` must also try the model, since CUDA loads only then."""
    if Settings().device == "cuda":
        reason = gpu_fault()
        if not reason:
            try:
                found = on_gpu()
            except (RuntimeError, ValueError) as error:
                reason = str(error)
        worker_process.report_fallback(model, reason)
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
