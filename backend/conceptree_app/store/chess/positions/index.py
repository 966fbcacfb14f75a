"""Visits of the chosen games, sorted, so that those with any one move are found by bisection."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from conceptree.facade.positions import FAULT_BITS, MOVE_SHIFT
from conceptree_app.store.chess.positions.blocks import FILED
from conceptree_app.store.chess.positions.choice import COLOURS, Choice
from conceptree_app.store.chess.selection import Colour, Outcome

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
_GRADES = 2**FAULT_BITS
_KINDS = np.arange(2**MOVE_SHIFT, dtype=np.uint32)  # each outcome with each grade
_FAULT = np.uint32(_GRADES - 1)
# The bit that is set for a draw or an unfinished game, and the one that tells a loss from a win.
_UNDECIDED, _LOST = np.uint32(1 << FAULT_BITS), np.uint32(2 << FAULT_BITS)


class Counts(NamedTuple):
    """Of the games in which one move was played."""

    outcomes: Counter[Outcome]
    grades: list[int]  # how many had no fault, an inaccuracy, a mistake and a blunder
    worst: int  # the row of a visit with the highest grade


class Visits(NamedTuple):
    """Rows are in the order of position, then move, outcome and fault."""

    choice: Choice
    positions: NDArray[np.uint64]
    moves: NDArray[np.uint32]
    plies: NDArray[np.uint8]
    games: NDArray[np.uint32]  # their indices in `choice`

    def own(self) -> NDArray[np.bool_]:
        """In which of them the side is to move that results are told for."""
        black_moves = (self.positions & np.uint64(1)).astype(np.int8)
        return np.asarray(black_moves == self.choice.sides[self.games])

    def where(self, wanted: NDArray[np.bool_] | NDArray[np.intp]) -> "Visits":
        columns = self.positions[wanted], self.moves[wanted], self.plies[wanted], self.games[wanted]
        return Visits(self.choice, *columns)

    def place_of(self, row: int) -> tuple[str, int, Colour, Outcome]:
        game, outcome = int(self.games[row]), int(self.moves[row]) >> FAULT_BITS & _GRADES - 1
        return *self.choice.place_of(game), COLOURS[self.choice.sides[game]], OUTCOMES[outcome]

    def counts(self, move: np.uint32) -> Counts | None:
        """If they are all of one position."""
        first = self.moves.searchsorted(move)
        last = self.moves.searchsorted(move + _KINDS[-1], "right")
        return self.counts_of(range(first, last)) if last > first else None

    def counts_of(self, rows: range) -> Counts:
        """`rows` are of one position and one move."""
        moves = self.moves[rows.start : rows.stop]
        ends = moves.searchsorted(moves[0] & ~_KINDS[-1] | _KINDS, "right").reshape(-1, _GRADES)
        table = np.diff(ends.ravel(), prepend=0).reshape(ends.shape)  # (outcomes, grades)
        grade = np.flatnonzero(table.sum(0))[-1]
        worst = ends[np.flatnonzero(table[:, grade])[-1], grade] - 1
        outcomes = Counter(dict(zip(OUTCOMES, table.sum(1).tolist(), strict=True)))
        return Counts(outcomes, table.sum(0).tolist(), int(rows[worst]))

    def in_order(self) -> "Visits":
        by_move = self.moves.argsort()
        return self.where(by_move[self.positions[by_move].argsort(kind="stable")])


def gathered(choice: Choice, blocks: Iterable[tuple[str, NDArray[np.void]]]) -> Visits:
    """Those of the visits in these blocks that count. They are not `in_order` yet."""
    parts = [(np.empty(0, FILED), 0)]
    parts += [(block, choice.offsets[id]) for id, block in blocks if id in choice.offsets]
    games = np.concatenate([block["number"] + np.uint32(offset) for block, offset in parts])
    positions, moves, plies = (
        np.concatenate([block[name] for block, _ in parts]) for name in ("position", "move", "ply")
    )
    every = Visits(choice, positions, moves, plies, games)
    _share_faults(every)
    sides = choice.sides[games]
    moves ^= _LOST * ((sides == COLOURS.index("black")) & (moves & _UNDECIDED == 0))
    return every.where(sides >= 0)


def _share_faults(visits: Visits) -> None:
    """A move gets its grade from the newest copy of the game that faults it."""
    standing = visits.choice.standing[visits.games]
    rows = np.flatnonzero(standing >= 0)
    rows = rows[visits.games[rows].argsort()[::-1]]  # a newer copy has a higher index
    grades = visits.moves[rows] & _FAULT
    if not grades.any():
        return
    # The game, the ply and the move.
    keys = (standing[rows].astype(np.uint64) << np.uint64(8) | visits.plies[rows]) << np.uint64(28)
    keys |= visits.moves[rows] >> np.uint32(MOVE_SHIFT)
    faulted, newest = np.unique(keys[grades > 0], return_index=True)
    at = faulted.searchsorted(keys).clip(max=len(faulted) - 1)
    shared = np.where(faulted[at] == keys, grades[grades > 0][newest][at], np.uint32(0))
    visits.moves[rows] = visits.moves[rows] & ~_FAULT | shared
