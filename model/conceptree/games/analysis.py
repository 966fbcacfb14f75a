"""A game's whole analysis: its labels, and its concepts nested by them."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from conceptree.core.checkpoint import Checkpoint, find_checkpoint
from conceptree.core.hierarchy import Concept, GameAnalysis, Opening
from conceptree.games.config import parts_of
from conceptree.games.head import load_head
from conceptree.games.labels import LabelledGame, label_games, label_moves, nameable
from conceptree.games.theory import left_theory
from conceptree.games.uses import Uses, group_key, load_uses


class _Stage(NamedTuple):
    """A high concept, which ends at `end`. Without a `name` it is play that has none."""

    end: int
    caption: str
    name: str | None
    confidence: float


def analyze_games(
    path: Path, *, source: str, checkpoint: str | None = None
) -> Iterator[GameAnalysis]:
    """Analyse each game in a file. A bad move ends its game, not the file."""
    games = label_games(path, source=source, checkpoint=checkpoint, strict=True)
    yield from _analyses(games, checkpoint)


def analyze_moves(
    text: str, *, source: str, checkpoint: str | None = None
) -> Iterator[GameAnalysis]:
    """Analyse each game in pasted text."""
    games = label_moves(text, source=source, checkpoint=checkpoint, strict=True)
    yield from _analyses(games, checkpoint)


def _analyses(games: Iterable[LabelledGame], checkpoint: str | None) -> Iterator[GameAnalysis]:
    found = find_checkpoint(checkpoint, "chess")
    head = load_head(found)
    for game in games:
        moves, opening = game.moves, game.opening
        likeliest = head.candidates(nameable(game.played, head), 4) if opening else []
        others = [other for other in likeliest if opening and other.name != opening.name]
        yield GameAnalysis(
            source=game.source,
            checkpoint=game.checkpoint,
            length=len(moves),
            warnings=game.warnings,
            concepts=_concepts(game, moves, found) if moves else [],
            game=game.game,
            moves=moves,
            tags=game.tags,
            opening=opening,
            trail=game.trail,
            candidates=[opening, *others[:2]] if opening else [],
            left_theory=left_theory(game.played.positions, opening.ply, found) if opening else None,
            error=game.error,
        )


def _concepts(game: LabelledGame, moves: list[str], checkpoint: Checkpoint) -> list[Concept]:
    # Here, so that torch is loaded only by those who want concepts.
    from conceptree.games.groups import find_groups, load_network

    head = load_head(checkpoint)
    vectors = head.embed(game.played.positions[:-1])
    groups = find_groups(load_network(checkpoint), vectors, head.config.group_cost)
    concepts: list[Concept] = []
    start = 0
    for number, stage in enumerate(_stages(game.trail, len(moves)), 1):
        within = [group for group in groups if group.end > start and group.start < stage.end]
        edges = [start, *(group.start for group in within[1:]), stage.end]
        children = [
            _low(f"{number}.{index}", span, group.fit, game, moves, load_uses(checkpoint))
            for index, (group, span) in enumerate(zip(within, pairwise(edges), strict=True), 1)
        ]
        digest = hashlib.sha256((stage.name or stage.caption).encode()).hexdigest()
        high = Concept(
            id=str(number),
            start=start,
            end=stage.end,
            caption=stage.caption,
            caption_source="generated" if stage.name else "none",
            confidence=stage.confidence,
            concept_type=f"h{digest[:12]}",
            children=children,
        )
        concepts.append(high)
        start = stage.end
    return concepts


def _stages(trail: Sequence[Opening], length: int) -> list[_Stage]:
    """The family, each variation in the final name, and the rest of the game.

    Each is the moves that lead to its name. Parts that one move brings together share a concept.
    """
    if not trail:
        return [_Stage(length, "Play with no named opening", None, 1.0)]
    final = trail[-1]
    parts = parts_of(final.name)
    stages: list[_Stage] = []
    told = 0
    for count in range(1, len(parts) + 1):
        first = next(step for step in trail if parts_of(step.name)[:count] == parts[:count])
        step = final if count == len(parts) else first
        deeper_too = count < len(parts) and parts_of(step.name)[: count + 1] == parts[: count + 1]
        if step.ply > 0 and not deeper_too:
            name = _joined(parts[:count])
            caption = ", ".join(parts[told:count]) if told else name
            stages.append(_Stage(step.ply, caption, name, step.confidence))
            told = count
    if final.ply < length:
        stages.append(_Stage(length, "Play after the opening", None, final.confidence))
    return stages


def _joined(parts: Sequence[str]) -> str:
    return f"{parts[0]}: {', '.join(parts[1:])}" if parts[1:] else parts[0]


def _low(
    id: str, span: tuple[int, int], fit: float, game: LabelledGame, moves: list[str], uses: Uses
) -> Concept:
    start, end = span
    first = game.played.first_ply + start
    words = [f"{first // 2 + 1}..."] if first % 2 else []
    for ply, move in enumerate(moves[start:end], first):
        words += [move] if ply % 2 else [f"{ply // 2 + 1}.", move]
    key = group_key(moves[start:end], black_starts=first % 2 == 1)
    family = game.opening.family if game.opening else None
    return Concept(
        id=id,
        start=start,
        end=end,
        caption=" ".join(words),
        caption_source="generated",
        confidence=round(fit, 3),
        concept_type=f"l{key:012x}",
        shared_with=[] if game.played.variant else uses.others(key, family),
    )
