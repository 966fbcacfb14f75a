"""How long work tells its caller where it is."""

from collections.abc import Callable

# Called with a stage's name and how much of that stage is done, from 0 to 1.
# It may raise, which stops the work.
Progress = Callable[[str, float], None]


def silent(stage: str, fraction: float) -> None:
    """The Progress of a caller who is not watching."""
