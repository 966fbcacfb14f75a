"""Which opening families use a group of moves. Groups are kept as digests, not as lines."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from conceptree.core.checkpoint import Checkpoint, Weights
from conceptree.games.config import ChessConfig

_SHOWN = 5


def group_key(moves: Sequence[str], black_starts: bool) -> int:
    """The same for the same moves by the same sides, whether or not they give check."""
    text = " ".join([".." if black_starts else ".", *(move.rstrip("+#") for move in moves)])
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:6])


def index_uses(
    lines: Iterable[tuple[str, Sequence[str]]], families: Sequence[str], longest: int
) -> Weights:
    """From (family, moves): for each run of moves, the families whose lines have it most."""
    numbers = {family: number for number, family in enumerate(families)}
    uses: dict[int, Counter[int]] = defaultdict(Counter)
    for family, moves in lines:
        for start in range(len(moves)):
            for end in range(start + 1, min(start + longest, len(moves)) + 1):
                uses[group_key(moves[start:end], start % 2 == 1)][numbers[family]] += 1
    # One more than is shown, since a game's own family is left out.
    pairs = [(key, n) for key in sorted(uses) for n, _ in uses[key].most_common(_SHOWN + 1)]
    return {
        "uses.groups": np.array([key for key, _ in pairs], np.int64),
        "uses.families": np.array([number for _, number in pairs], np.int32),
    }


class Uses:
    def __init__(self, config: ChessConfig, weights: Weights) -> None:
        self._names = config.families
        self._groups, self._families = weights["uses.groups"], weights["uses.families"]

    def others(self, key: int, family: str | None) -> list[str]:
        start, end = np.searchsorted(self._groups, [key, key + 1])
        names = (self._names[number] for number in self._families[start:end])
        return [name for name in names if name != family][:_SHOWN]


@lru_cache(maxsize=4)
def load_uses(checkpoint: Checkpoint) -> Uses:
    return Uses(*checkpoint.load(ChessConfig))
