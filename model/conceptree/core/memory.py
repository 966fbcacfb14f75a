"""Memory that has been freed, and the search for more."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def give_back_memory() -> None:
    """glibc keeps each thread's freed buffers for that thread, hundreds of megabytes in all."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


@contextmanager
def collection_paused() -> Iterator[None]:
    """For making very many small objects, which would set off searches through all of PyTorch."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
