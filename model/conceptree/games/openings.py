"""The book as a hierarchy of names, each with a line of moves, and the lines that play a group."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from conceptree.games.book import Book, Step, moves_of
from conceptree.games.changes import Change, change_of
from conceptree.games.config import lineage
from conceptree.games.positions import START, TURN, Position

# Each move's side and what it changes, so that a run of moves is the same in any position.
Run = tuple[tuple[int, Change | None], ...]


def run_of(positions: Sequence[Position]) -> Run:
    return tuple((before[TURN], change_of(before, after)) for before, after in pairwise(positions))


@dataclass(eq=False)
class Line:
    """The usual way to the first position that has a name."""

    name: str
    eco: str
    previous: str | None  # the last other name on the way
    steps: list[Step]
    run: Run

    @cached_property
    def moves(self) -> list[str]:
        return moves_of(self.steps)

    @cached_property
    def positions(self) -> list[Position]:
        return [START, *(step.after for step in self.steps)]

    def end_of(self, run: Run) -> int | None:
        """The ply at which it has played these moves, if it does."""
        ends = range(len(run), len(self.run) + 1)
        return next((end for end in ends if self.run[end - len(run) : end] == run), None)


class Openings:
    """A name that only leads to others, as some families do, has the shortest of their lines."""

    def __init__(self, book: Book) -> None:
        named = list(_named_lines(book))
        self.lines = {line.name: line for line in named}
        for line in named:
            for name in lineage(line.name):
                self.lines.setdefault(name, line)
        # How many of the book's names lie within each.
        self.sizes = Counter(name for line in named for name in lineage(line.name))
        self.children: dict[str, list[str]] = {name: [] for name in ["", *self.lines]}
        for name in self.lines:
            self.children[["", *lineage(name)][-2]].append(name)
        self._by_move = defaultdict(list)
        for line in named:
            for ply, move in enumerate(line.run):
                self._by_move[move].append((line, ply))

    def playing(self, run: Run) -> dict[Line, int]:
        """Each line that plays these moves one after the other, and the ply at which it has."""
        rarest = min(range(len(run)), key=lambda at: len(self._by_move.get(run[at], ())))
        return {
            line: start + len(run)
            for line, ply in self._by_move.get(run[rarest], ())
            if (start := ply - rarest) >= 0 and line.run[start : start + len(run)] == run
        }


def _named_lines(book: Book) -> Iterator[Line]:
    """One for each name, the shortest first."""
    move_between = cache(lambda *positions: run_of(positions)[0])
    seen = set()
    for position in book.positions:
        if (opening := book.opening_at(position, 0)) and opening.name not in seen:
            seen.add(opening.name)
            steps = book.way_to(position)
            passed = (book.name_at(step.before) for step in reversed(steps))
            previous = next(filter(None, passed), None)
            run = tuple(move_between(step.before, step.after) for step in steps)
            yield Line(opening.name, opening.eco, previous, steps, run)


@lru_cache(maxsize=4)
def openings_of(book: Book) -> Openings:
    return Openings(book)
