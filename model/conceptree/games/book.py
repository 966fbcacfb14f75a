"""The book as a graph of positions, found by walking the checkpoint's digests from the start."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import chess
import numpy as np
from numpy.typing import NDArray

from conceptree.core.checkpoint import Checkpoint
from conceptree.core.hierarchy import NearName, NextMove, Opening
from conceptree.games.head import load_head
from conceptree.games.positions import START, Position, as_array, position_after, position_of
from conceptree.games.theory import digest_of, load_theory

_MOST_DIFFERENCES = 2
_MOVED_PER_DIFFERENCE = 3  # or any two positions would be alike while few men have moved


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
        self._ways = _usual_ways([s for s in self.steps if depths[s.after] > depths[s.before]])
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
        board = chess.Board()
        return [board.san_and_push(each.move) for each in [*self._way_back(step)][::-1]]

    def name_after(self, step: Step) -> str | None:
        """What a game is called that plays `line_through(step)`."""
        names = (self._names.get(each.after) for each in self._way_back(step))
        reached = next(filter(None, names), None)
        return reached and self._head.config.names[reached.label]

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
        way, opening = self._ways[best], self._head.opening(self._names[best])
        moves = self.line_through(way) if way else []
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


def _usual_ways(onward: Sequence[Step]) -> dict[Position, Step | None]:
    """Each position's last step, on the way through the positions with the most book after them.

    That gives 1. e4 e5 2. Nf3 Nc6, and not 1. Nf3 Nc6 2. e4 e5.
    """
    after: dict[Position, float] = defaultdict(lambda: 1.0)
    for step in reversed(onward):
        after[step.before] += after[step.after] / 2
    ways: dict[Position, Step | None] = {START: None}
    weights = {START: 0.0}
    for step in onward:
        weight = weights[step.before] + math.log(after[step.after])
        if weight > weights.get(step.after, -1):
            weights[step.after], ways[step.after] = weight, step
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
