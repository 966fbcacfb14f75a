"""The book as a graph of positions, found by walking the checkpoint's digests from the start."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

import chess
import numpy as np
from numpy.typing import NDArray

from conceptree.core.checkpoint import Checkpoint
from conceptree.core.hierarchy import NearName, NextMove, Opening
from conceptree.games.config import family_of, lineage
from conceptree.games.head import load_head
from conceptree.games.positions import START, Position, as_array, position_after, position_of
from conceptree.games.theory import digest_of, load_theory

_MOST_DIFFERENCES = 2
_MOVED_PER_DIFFERENCE = 3  # or any two positions would be alike while few men have moved
_OWN_NAME = 3  # what a way gains by a name that its end lies within; by another of its family, 1


class Step(NamedTuple):
    before: Position
    move: chess.Move
    after: Position


class Book:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._head, self._digests = load_head(checkpoint), load_theory(checkpoint)
        self.steps: list[Step] = []
        depths = {START: 0}
        boards = [chess.Board()]
        for board in boards:
            for step in self._steps_from(board):
                self.steps.append(step)
                if step.after not in depths:
                    depths[step.after] = depths[step.before] + 1
                    boards.append(board.copy(stack=False))
                    boards[-1].push(step.move)
        self.positions = list(depths)
        onward = [step for step in self.steps if depths[step.after] > depths[step.before]]
        self._weights = _weights(onward)
        self._ways = _usual_ways(onward, self._weights)
        self._steps_to: dict[Position, list[Step]] = defaultdict(list)
        for step in onward:
            self._steps_to[step.after].append(step)
        trail, _ = self._head.trails([self.positions])[0]
        self._names = {self.positions[reached.ply]: reached for reached in trail}
        self._named = list(self._names)

    def __contains__(self, position: Position) -> bool:
        return position in self._ways

    def opening_at(self, position: Position, ply: int) -> Opening | None:
        reached = self._names.get(position)
        return reached and self._head.opening(reached._replace(ply=ply))

    def next_moves(self, board: chess.Board, ply: int) -> list[NextMove]:
        """Those that bring a name come first. The others' `opening` is null."""
        moves = [
            NextMove(san=board.san(step.move), opening=self.opening_at(step.after, ply + 1))
            for step in self._steps_from(board)
        ]
        return sorted(moves, key=lambda move: (move.opening is None, move.san))

    def line_through(self, step: Step) -> list[str]:
        """The usual way to the step, and its move."""
        return moves_of([*self._way_back(step)][::-1])

    def name_after(self, step: Step) -> str | None:
        """What a game is called that plays `line_through(step)`."""
        return next(filter(None, (self.name_at(each.after) for each in self._way_back(step))), None)

    def name_at(self, position: Position) -> str | None:
        reached = self._names.get(position)
        return reached and self._head.config.names[reached.label]

    def way_to(self, position: Position) -> list[Step]:
        """The way to a named position that keeps most to the names that it lies within.

        That reaches the French Advance by 1. e4 e6, and not through the Blackmar-Diemer Gambit.
        """
        within = lineage(self.name_at(position) or "")

        @cache
        def best(reached: Position) -> tuple[float, list[Step]]:
            ways = ((best(step.before), step) for step in self._steps_to.get(reached, ()))
            worth, way = max(
                ((worth, [*way, step]) for (worth, way), step in ways),
                key=itemgetter(0),
                default=(0.0, []),
            )
            if name := self.name_at(reached):
                worth += _OWN_NAME if name in within else family_of(name) == within[0]
            return worth + self._weights[reached], way

        return best(position)[1]

    def nearest(self, position: Position) -> NearName | None:
        """The named position with the fewest men elsewhere. The stem settles a tie."""
        if position in self._names or not self._named:
            return None
        apart = differences(position, as_array(self._named)).sum(1)
        least, moved = int(apart.min()), int(differences(position, as_array([START])).sum())
        if least > min(_MOST_DIFFERENCES, moved // _MOVED_PER_DIFFERENCE):
            return None
        tied = [self._named[row] for row in np.flatnonzero(apart == least)]
        best = tied[int((self._head.embed(tied) @ self._head.embed([position])[0]).argmax())]
        moves, opening = moves_of(self.way_to(best)), self._head.opening(self._names[best])
        return NearName(eco=opening.eco, name=opening.name, differences=least, moves=moves)

    def _way_back(self, step: Step | None) -> Iterator[Step]:
        while step:
            yield step
            step = self._ways[step.before]

    def _steps_from(self, board: chess.Board) -> Iterator[Step]:
        before = position_of(board)
        for move in list(board.generate_pseudo_legal_moves()):
            after = position_after(board, before, move)
            if digest_of(after) in self._digests and board.is_legal(move):
                yield Step(before, move, after)


def moves_of(way: Sequence[Step]) -> list[str]:
    board = chess.Board()
    return [board.san_and_push(step.move) for step in way]


def _weights(onward: Sequence[Step]) -> dict[Position, float]:
    """The logarithm of how much of the book lies after each position."""
    after = {START: 1.0} | {step.after: 1.0 for step in onward}
    for step in reversed(onward):
        after[step.before] += after[step.after] / 2
    return {position: math.log(book) for position, book in after.items()}


def _usual_ways(
    onward: Sequence[Step], weights: dict[Position, float]
) -> dict[Position, Step | None]:
    """Each position's last step, on the way through the positions with the most book after them.

    That gives 1. e4 e5 2. Nf3 Nc6, and not 1. Nf3 Nc6 2. e4 e5.
    """
    ways: dict[Position, Step | None] = {START: None}
    totals = {START: 0.0}
    for step in onward:
        total = totals[step.before] + weights[step.after]
        if total > totals.get(step.after, -1):
            totals[step.after], ways[step.after] = total, step
    return ways


def differences(position: Position, others: NDArray[np.uint8]) -> NDArray[np.intp]:
    """(n, 2): how many of White's men and of Black's stand differently in each of the others."""
    ours, theirs = as_array([position])[:, :64], others[:, :64]
    unlike = ours != theirs
    sides = [
        np.maximum(
            *((unlike & (men >= first) & (men < first + 26)).sum(1) for men in (ours, theirs))
        )
        for first in b"Aa"
    ]
    return np.stack(sides, 1)


@lru_cache(maxsize=4)
def load_book(checkpoint: Checkpoint) -> Book:
    return Book(checkpoint)
