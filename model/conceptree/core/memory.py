"""Memory that a model has freed, but that its process still holds."""

import ctypes
import sys


def give_back_memory() -> None:
    """glibc keeps each thread's freed buffers for that thread, hundreds of megabytes in all."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
