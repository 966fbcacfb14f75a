"""Work for child processes. It imports little, so that they start quickly."""

import os
import sys
import time
from pathlib import Path


def loaded():
    return {name for name in ("torch", "ctranslate2._ext", "transformers") if name in sys.modules}


def fail(how):
    if how == "crash":
        os._exit(1)
    raise RuntimeError("CUDA error")


def endless(progress):
    progress("speech", 0.5)
    time.sleep(600)


def out_of_memory():
    from conceptree.runtime import gpu_fallback

    def on_gpu():
        raise RuntimeError("CUDA failed with error out of memory")

    gpu_fallback.gpu_fault = str
    return gpu_fallback.opened("whisper", on_gpu, lambda: "on the CPU")


def note_libraries(folder):
    from ctranslate2.converters import TransformersConverter  # noqa: F401

    Path(folder).mkdir()
    Path(folder, "loaded.json").write_text(" ".join(loaded()), "utf-8")


def square(number, only_in=None):
    if only_in not in (None, os.getpid()):
        os._exit(1)
    return number**2, os.getpid()


def timed(work):
    """The answer, and the seconds of a second run: the first loads and compiles."""
    work()
    began = time.perf_counter()
    return work(), time.perf_counter() - began
