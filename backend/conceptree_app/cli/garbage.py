"""Python's garbage collector, for a command that should start and end quickly."""

import atexit
import gc


def collect_seldom() -> None:
    """Imports and games make many small objects and few cycles, so most searches find nothing."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # nor is there a last one, through all of PyTorch
