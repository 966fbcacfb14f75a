"""How many threads NumPy and PyTorch compute with. Each reads this once, when it is imported."""

import os

_VARIABLE = "OMP_NUM_THREADS"
AT_START = os.environ.get(_VARIABLE)


def set_threads(count: str | None) -> None:
    """None leaves it to the libraries, which take every core."""
    os.environ.pop(_VARIABLE, None)
    if count is not None:
        os.environ[_VARIABLE] = count
