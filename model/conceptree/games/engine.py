"""Judging moves with a UCI engine: a quick look at each, and a deeper one where it seems bad."""

import os
import shutil
import sys
from bisect import bisect
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import chess
import chess.engine

from conceptree.core.errors import ConceptreeError
from conceptree.games.marks import MATE, chance_lost
from conceptree.games.positions import Position, position_of

INSTALL = {"darwin": "brew install stockfish", "win32": "winget install Stockfish.Stockfish"}.get(
    sys.platform, "sudo apt install stockfish"
)
# Debian keeps it here, which is on the PATH of neither root nor a service.
_GAMES = "/usr/games"
_LINE_PLIES = 8
_START_SECONDS = 30
# The least loss for an inaccuracy, a mistake and a blunder. Lichess has 0.05, 0.10 and 0.15, but
# searches far deeper. At our depth the smallest losses are often noise, and real ones look smaller.
_GRADES = (0.06, 0.09, 0.15)


@dataclass(frozen=True)
class Effort:
    """How hard the engine looks."""

    quick_depth: int = 10
    deep_depth: int = 14
    doubt: float = 0.05  # the share of a point whose loss earns a move the deeper look
    seconds: float = 3.0  # for any one search


class Evaluation(NamedTuple):
    """The engine's answer for a position."""

    pawns: float  # for White
    line: list[str]  # the best play, in SAN
    depth: int


class Answers(Protocol):
    """Where evaluations are kept. A dict will do."""

    def get(self, position: Position, /) -> Evaluation | None: ...

    def __setitem__(self, position: Position, evaluation: Evaluation, /) -> None: ...


def engine_grade(lost: float) -> int:
    """INACCURACY to BLUNDER, or 0, for a loss that a Reviewer found."""
    return bisect(_GRADES, lost)


def find_engine(program: str) -> str | None:
    return shutil.which(program, path=os.pathsep.join([*os.get_exec_path(), _GAMES]))


def missing_engine(program: str) -> str:
    if program == "stockfish":
        return f"Stockfish is not installed. To install it, run: {INSTALL}"
    return f"CONCEPTREE_ENGINE is {program}, but there is no such program."


class Reviewer:
    """Asks the engine only what `answers` does not hold. It knows standard chess alone."""

    def __init__(self, engine: chess.engine.SimpleEngine, answers: Answers, effort: Effort) -> None:
        self.name = engine.id.get("name", "An engine")
        self._engine, self._answers, self._effort = engine, answers, effort

    def evaluation(self, board: chess.Board, *, deep: bool = False) -> Evaluation:
        depth = self._effort.deep_depth if deep else self._effort.quick_depth
        known = self._answers.get(position := position_of(board))
        if known is None or known.depth < depth:
            known = self._answers[position] = self._search(board, depth)
        return known

    def loss(self, board: chess.Board, move: chess.Move, *, deep: bool = False) -> float:
        """The share of a point that the move gives away."""
        if not deep and (lost := self._loss(board, move, deep=False)) < self._effort.doubt:
            return lost
        return self._loss(board, move, deep=True)

    def _loss(self, board: chess.Board, move: chess.Move, *, deep: bool) -> float:
        before = self.evaluation(board, deep=deep)
        if before.line[:1] == [board.san(move)]:
            return 0.0
        after = board.copy(stack=False)
        after.push(move)
        return chance_lost(before.pawns, self.evaluation(after, deep=deep).pawns, board.turn)

    def _search(self, board: chess.Board, depth: int) -> Evaluation:
        board = chess.Board(board.epd())  # the answer is for every game that comes here
        if board.is_checkmate():
            return Evaluation(-MATE if board.turn else MATE, [], depth)
        if board.is_game_over():
            return Evaluation(0.0, [], depth)
        found = self._engine.analyse(board, chess.engine.Limit(self._effort.seconds, depth))
        if "score" not in found:
            raise chess.engine.EngineError("it gave no score")
        score = found["score"].white()
        pawns = score.score(mate_score=10**6) / 100
        line = [board.san_and_push(move) for move in found.get("pv", [])[:_LINE_PLIES]]
        return Evaluation(min(max(pawns, -MATE), MATE), line, depth)


@contextmanager
def reviewing(program: str, answers: Answers, effort: Effort | None = None) -> Iterator[Reviewer]:
    """Run the engine until the block ends. Raises `no_engine` or `engine_failed`."""
    path = find_engine(program)
    if path is None:
        raise ConceptreeError("no_engine", missing_engine(program))
    try:
        engine = chess.engine.SimpleEngine.popen_uci(path, timeout=_START_SECONDS)
    except (OSError, chess.engine.EngineError) as error:
        message = f"{program} does not start as a UCI engine. Check CONCEPTREE_ENGINE."
        raise ConceptreeError("engine_failed", message) from error
    try:
        with closing(engine):
            yield Reviewer(engine, answers, effort or Effort())
    except (TimeoutError, chess.engine.EngineError) as error:
        message = f"The engine stopped working: {str(error) or 'it did not answer'}."
        raise ConceptreeError("engine_failed", message) from error
