"""Other openings that play a game's group of moves, or a manoeuvre of it, in a like position."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from conceptree.core.hierarchy import SharedLine
from conceptree.games.book import Book, Step, differences
from conceptree.games.changes import change_of
from conceptree.games.config import family_of
from conceptree.games.events import of_move
from conceptree.games.openings import openings_of, run_of
from conceptree.games.phrases import Event
from conceptree.games.positions import START, TURN, Position, as_array

SHOWN = 5
# How many men may stand differently: of the manoeuvring side, and in all.
_OWN, _IN_ALL = 2, 4


def lines_with_group(
    book: Book, positions: Sequence[Position], span: tuple[int, int], moves: str, family: str | None
) -> list[SharedLine]:
    """One line for each family but the game's own: the most alike first, then the largest."""
    (start, end), openings = span, openings_of(book)
    playing = openings.playing(run_of(positions[start : end + 1]))
    lines = [line for line in playing if family_of(line.name) != family]
    reached = as_array([line.positions[playing[line]] for line in lines])
    apart = differences(positions[end], reached)
    most = min(_IN_ALL, _OWN * (end - start), _half_of_the_moved(positions[end]))
    alike = (apart[:, positions[start][TURN]] <= _OWN) & (apart.sum(1) <= most)
    distances = apart.sum(1).tolist()
    found: dict[str, SharedLine] = {}
    for row in sorted(
        np.flatnonzero(alike).tolist(),
        key=lambda row: (distances[row], -openings.sizes[family_of(lines[row].name)]),
    ):
        name = lines[row].name
        if family_of(name) not in found and len(found) < SHOWN:
            line = SharedLine(ply=end, manoeuvre=moves, name=name, moves=lines[row].moves)
            found[family_of(name)] = line
    return list(found.values())


def lines_with_manoeuvre(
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
        # A break is the same only against the same pawn.
        most = min(most, _half_of_the_moved(after))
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


def _half_of_the_moved(position: Position) -> int:
    """While few men have moved at all, any two positions are close."""
    return int(differences(position, as_array([START])).sum()) // 2


@lru_cache(maxsize=4)
def _by_squares(book: Book) -> dict[tuple[int, int], list[Step]]:
    steps = defaultdict(list)
    for step in book.steps:
        steps[step.move.from_square, step.move.to_square].append(step)
    return steps
