"""What a chess checkpoint says of itself, beside its weights."""

from pydantic import BaseModel

ENCODER = "board-planes-15x8x8"


class Sizes(BaseModel):
    """The shipped preset. The names are NetworkConfig's, but for the stem's `hidden`."""

    hidden: int = 128
    width: int = 64
    heads: int = 4
    layers: int = 1
    feedforward: int = 128
    low_per_high: int = 3
    observations_per_low: int = 2
    observations_per_high: int = 4


class ChessConfig(BaseModel):
    sizes: Sizes
    words: list[str] = []  # of the commentary
    # One of each for every prototype of the label head.
    ecos: list[str]
    names: list[str]
    # A position's log-odds for a name are sharpness * (radius - squared distance to its prototype).
    radius: float = 0.0
    sharpness: float = 0.0
    group_cost: float = 0.0  # what one more low concept must save in regeneration error


def family_of(name: str) -> str:
    return name.partition(":")[0]


def parts_of(name: str) -> list[str]:
    """The family, then each variation within the one before."""
    family, _, variations = name.partition(": ")
    return [family, *filter(None, variations.split(", "))]


def lineage(name: str) -> list[str]:
    """The names of its family, of each variation that it lies within, and its own."""
    family, *parts = parts_of(name)
    return [family, *(f"{family}: {', '.join(parts[: n + 1])}" for n in range(len(parts)))]
