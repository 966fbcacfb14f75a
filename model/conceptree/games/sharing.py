"""Other openings in which a game's manoeuvre is played, by the same move in a like position."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from conceptree.core.hierarchy import SharedLine
from conceptree.games.book import Book, Step, differences
from conceptree.games.changes import change_of
from conceptree.games.config import family_of
from conceptree.games.events import of_move
from conceptree.games.phrases import Event
from conceptree.games.positions import START, TURN, Position, as_array

SHOWN = 5
# How many men may stand differently: of the manoeuvring side, and in all.
_OWN, _IN_ALL = 2, 4


def shared_lines(
    book: Book, positions: Sequence[Position], ply: int, event: Event, family: str | None
) -> list[SharedLine]:
    """One line for each family but the game's own, the most alike first."""
    before, after = positions[ply - 1 : ply + 1]
    change = change_of(before, after)
    if not (event.is_manoeuvre and change):
        return []
    steps = _by_squares(book).get((change.origin, change.target), [])
    apart = differences(after, as_array([step.after for step in steps]))
    most, met = _IN_ALL, slice(0)
    if change.piece == "P":
        # A break is the same only against the same pawn, and not while few men have moved at all.
        most = min(most, differences(after, as_array([START])).sum() // 2)
        ahead = change.target + (-8 if before[TURN] else 8)
        met = slice(ahead - 1, ahead + 2, 2)
    alike = (apart[:, before[TURN]] <= _OWN) & (apart.sum(1) <= most)
    found: dict[str, SharedLine] = {}
    for row in sorted(np.flatnonzero(alike).tolist(), key=lambda row: apart[row].sum()):
        step = steps[row]
        name = book.name_after(step)
        if not name or family_of(name) in (family, *found):
            continue
        if step.after == after or step.after[met] != after[met]:
            continue
        its = change_of(step.before, step.after)
        if its and (event.rank, event.phrase) in of_move(step.before, step.after, its):
            moves = book.line_through(step)
            line = SharedLine(ply=ply, manoeuvre=event.phrase, name=name, moves=moves)
            found[family_of(name)] = line
            if len(found) == SHOWN:
                break
    return list(found.values())


@lru_cache(maxsize=4)
def _by_squares(book: Book) -> dict[tuple[int, int], list[Step]]:
    steps = defaultdict(list)
    for step in book.steps:
        steps[step.move.from_square, step.move.to_square].append(step)
    return steps
