"""How a PGN judges its moves: marks such as "?!", and an engine's `%eval`."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from conceptree.core.hierarchy import Note
from conceptree.games.game import WrittenGame
from conceptree.games.pgn import parts_of
from conceptree.games.tokens import DASHES

MATE = 100.0  # the evaluation of a forced mate, in pawns
INACCURACY, MISTAKE, BLUNDER = 1, 2, 3

# The numbers are PGN's "numeric annotation glyphs".
_NAGS = {
    "!": 1, "?": 2, "!!": 3, "‼": 3, "??": 4, "⁇": 4, "!?": 5, "⁉": 5, "?!": 6, "⁈": 6, "□": 7,
    "=": 10, "∞": 13, "inf": 13, "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15,
    "+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "-+": 19, "+--": 20, "--+": 21, "⨀": 22,
    "○": 26, "↑": 36, "→": 40, "⇆": 132, "∆": 140, "⌓": 142, "RR": 145, "N": 146, "TN": 146,
}  # fmt: skip
_SIGN = re.compile("|".join(map(re.escape, sorted(_NAGS, key=len, reverse=True))))
_HYPHENS = str.maketrans(dict.fromkeys(DASHES, "-"))
_MARKED = {6: INACCURACY, 2: MISTAKE, 4: BLUNDER}
_EVALUATION = re.compile(r"\[%eval\s++(#)?([-+]?(?:\d{1,6}(?:\.\d{0,9})?|\.\d{1,9}))[\s,\]]")
# Lichess's curve from pawns to the chance of winning, and the loss of it for each grade of fault.
_SLOPE = 0.368208
GRADE = 0.05


class Judgements(NamedTuple):
    """One of each for every move."""

    evaluations: list[float | None]
    marked: list[int]  # INACCURACY to BLUNDER, or 0


def nags_of(annotation: str) -> list[int]:
    if annotation.startswith("$"):
        return [int(annotation[1:])] if len(annotation) <= 4 else []
    return [_NAGS[sign] for sign in _SIGN.findall(annotation.translate(_HYPHENS))]


def judgements_of(game: WrittenGame, plies: int) -> Judgements:
    """For the main line's first moves."""
    found = Judgements([None] * plies, [0] * plies)
    move, depth = -1, 0
    for kind, start, end in parts_of(game) if game.annotated else ():
        if kind in ("open", "close"):
            depth += 1 if kind == "open" else -1
        elif kind == "stop" or (kind == "word" and not depth and (move := move + 1) == plies):
            break
        elif depth or move < 0 or kind not in ("comment", "annotation"):
            continue
        elif score := _EVALUATION.search(game.text, start, end):
            found.evaluations[move] = _pawns(score)
        elif kind == "annotation":
            for nag in nags_of(game.text[start:end]):
                found.marked[move] = _MARKED.get(nag, found.marked[move])
    return found


def evaluations_of(notes: Sequence[Note], plies: int) -> list[float | None]:
    """One for each move of the main line that has these notes, or none at all."""
    scores = {n.ply: _EVALUATION.match(f"[%eval {n.commands.get('eval')}]") for n in notes}
    found = [_pawns(score) if (score := scores.get(move + 1)) else None for move in range(plies)]
    return found if any(each is not None for each in found) else []


def _pawns(score: re.Match[str]) -> float | None:
    pawns = float(score[2])
    if not score[1]:
        return pawns
    # "#0" is a mate on the board, and does not say whose.
    return math.copysign(MATE, pawns) if pawns else None


def faults_of(game: WrittenGame, plies: int, white_starts: bool) -> list[int]:
    """Each move's grade: as marked, or else by how far its player's chance of winning fell."""
    evaluations, grades = judgements_of(game, plies)
    for move, (before, after) in enumerate(pairwise(evaluations), 1):
        if before is not None and after is not None and not grades[move]:
            grades[move] = grade_of(chance_lost(before, after, (move % 2 == 0) == white_starts))
    return grades


def chance_lost(before: float, after: float, by_white: bool) -> float:
    """The share of a point that a move gives away, from the evaluations on either side of it."""
    fall = _chance(before) - _chance(after)
    return max(fall if by_white else -fall, 0.0)


def grade_of(lost: float) -> int:
    return min(int(lost / GRADE), BLUNDER)


def _chance(pawns: float) -> float:
    return (1 + math.tanh(_SLOPE * pawns / 2)) / 2
