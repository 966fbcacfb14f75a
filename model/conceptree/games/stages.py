"""High concepts: the opening's family and variations, then the phases of the game."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from conceptree.core.hierarchy import Opening
from conceptree.games.config import parts_of
from conceptree.games.game import PlayedGame
from conceptree.games.positions import Position

# Lichess's counts of the queens, rooks, bishops and knights left, and of men on a back rank.
_MIDDLEGAME_PIECES, _ENDGAME_PIECES, _DEVELOPED_BACK_RANK = 10, 6, 3
_LONGEST_OPENING, _SHORTEST_ENDGAME = 24, 3  # plies
_PHASES = ("Rest of the opening", "Middlegame", "Endgame")


class Stage(NamedTuple):
    """A high concept, which ends at `end`. Without a `name` it is play that has none."""

    end: int
    caption: str
    name: str | None
    confidence: float = 1.0


def stages_of(trail: Sequence[Opening], played: PlayedGame, uncut: Set[int]) -> list[Stage]:
    """A stage that would end at a ply in `uncut` runs on, and takes in any that it overtakes."""
    length = len(played.positions) - 1
    if played.variant:
        return [Stage(length, "Play with no named opening", None)]
    stages: list[Stage] = []
    for stage in [*_named(trail), *_phases(played, named=bool(trail))]:
        end = next(ply for ply in range(stage.end, length + 1) if ply not in uncut)
        if end > (stages[-1].end if stages else 0):
            stages.append(stage._replace(end=end))
        elif stages and stage.name not in _PHASES:
            between = ", " if len(stages) > 1 or ": " in stages[-1].caption else ": "
            stages[-1] = stage._replace(
                end=end, caption=stages[-1].caption + between + stage.caption
            )
    return stages


def _named(trail: Sequence[Opening]) -> list[Stage]:
    """Each is the moves that lead to its name. Parts that one move brings together share one."""
    parts = parts_of(trail[-1].name) if trail else []
    stages: list[Stage] = []
    told = 0
    for count in range(1, len(parts) + 1):
        first = next(step for step in trail if parts_of(step.name)[:count] == parts[:count])
        step = trail[-1] if count == len(parts) else first
        deeper_too = count < len(parts) and parts_of(step.name)[: count + 1] == parts[: count + 1]
        if step.ply > 0 and not deeper_too:
            name = f"{parts[0]}: {', '.join(parts[1:count])}" if count > 1 else parts[0]
            caption = ", ".join(parts[told:count]) if told else name
            stages.append(Stage(step.ply, caption, name, step.confidence))
            told = count
    return stages


def _phases(played: PlayedGame, named: bool) -> list[Stage]:
    """Each of the three, though some may be empty."""
    reached = [_phase(p, ply) for ply, p in enumerate(played.positions[:-1], played.first_ply)]
    if reached[0] < 2:  # the last blows of a middlegame are no endgame
        lasts = 2 in reached[:-_SHORTEST_ENDGAME]
        reached = reached if lasts else [min(phase, 1) for phase in reached]
    stages = []
    for phase, name in enumerate(_PHASES):
        end = next((ply for ply, now in enumerate(reached) if now > phase), len(reached))
        stages.append(Stage(end, name if named or phase else "Opening with no name", name))
    return stages


def is_endgame(position: Position) -> bool:
    """Whether few pieces are left, and neither side has a queen and two more to attack with."""
    white, black = (position[:64].translate(None, men) for men in (b".PKpnbrqk", b".pkPNBRQK"))
    attacks = any(b"q" in pieces.lower() and len(pieces) > 2 for pieces in (white, black))
    return len(white + black) <= _ENDGAME_PIECES and not attacks


def _phase(position: Position, ply: int) -> int:
    if is_endgame(position):
        return 2
    pieces = len(position[:64].translate(None, b".PpKk"))
    white, black = (
        position[:8].translate(None, b".pnbrqk"),
        position[56:64].translate(None, b".PNBRQK"),
    )
    developed = min(len(white), len(black)) <= _DEVELOPED_BACK_RANK
    traded = pieces <= _MIDDLEGAME_PIECES or not (b"Q" in position or b"q" in position)
    return int(traded or developed or ply >= _LONGEST_OPENING)
