"""A game's tree: its stages, each split into groups of moves that are named by what happens."""

import hashlib
from collections.abc import Sequence
from itertools import pairwise

from conceptree.core.checkpoint import Checkpoint
from conceptree.core.hierarchy import Concept, SharedLine
from conceptree.games.book import load_book
from conceptree.games.config import family_of
from conceptree.games.events import events_of
from conceptree.games.groups import find_groups, load_network
from conceptree.games.head import load_head
from conceptree.games.labels import LabelledGame
from conceptree.games.phrases import Event, caption_of, most_telling
from conceptree.games.sharing import SHOWN, lines_with_group, lines_with_manoeuvre
from conceptree.games.stages import stages_of


def concepts_of(
    game: LabelledGame, moves: list[str], checkpoint: Checkpoint
) -> tuple[list[Concept], list[SharedLine]]:
    head, played = load_head(checkpoint), game.played
    # Another variant's moves may do other things, such as explode.
    events, uncut = (
        ([], set()) if played.variant else events_of(played.positions, moves, game.trail)
    )
    vectors = head.embed(played.positions[:-1])
    groups = find_groups(load_network(checkpoint), vectors, head.config.group_cost, uncut)
    concepts: list[Concept] = []
    shared: list[SharedLine] = []
    start = 0
    for number, stage in enumerate(stages_of(game.trail, played, uncut), 1):
        within = [group for group in groups if group.end > start and group.start < stage.end]
        edges = [start, *(group.start for group in within[1:]), stage.end]
        children = []
        for index, (group, span) in enumerate(zip(within, pairwise(edges), strict=True), 1):
            told = most_telling(events, *span)
            low, lines = _low(f"{number}.{index}", span, group.fit, told, game, moves, checkpoint)
            children.append(low)
            shared += lines
        high = Concept(
            id=str(number),
            start=start,
            end=stage.end,
            caption=stage.caption,
            caption_source="generated" if stage.name else "none",
            confidence=stage.confidence,
            concept_type=_type("h", stage.name or stage.caption),
            children=children,
        )
        concepts.append(high)
        start = stage.end
    return concepts, shared


def _low(
    id: str,
    span: tuple[int, int],
    fit: float,
    events: Sequence[Event],
    game: LabelledGame,
    moves: list[str],
    checkpoint: Checkpoint,
) -> tuple[Concept, list[SharedLine]]:
    (start, end), played = span, game.played
    book, family = load_book(checkpoint), game.opening.family if game.opening else None
    first = played.first_ply + start
    written = _numbered(moves[start:end], first)
    lines = (
        [] if played.variant else lines_with_group(book, played.positions, span, written, family)
    )
    whole = {family_of(line.name) for line in lines}
    lines += [
        line
        for event in events
        for line in lines_with_manoeuvre(book, played.positions, event.move + 1, event, family)
        if family_of(line.name) not in whole
    ]
    kind = sorted(event.phrase for event in events) or [str(first % 2), *moves[start:end]]
    low = Concept(
        id=id,
        start=start,
        end=end,
        caption=caption_of(events) if events else written,
        caption_source="generated" if events else "moves",
        confidence=round(fit, 3),
        concept_type=_type("l", " ".join(kind)),
        shared_with=list(dict.fromkeys(family_of(line.name) for line in lines))[:SHOWN],
    )
    return low, lines


def _numbered(moves: Sequence[str], first: int) -> str:
    words = [f"{first // 2 + 1}..."] if first % 2 else []
    for ply, move in enumerate(moves, first):
        words += [move] if ply % 2 else [f"{ply // 2 + 1}.", move]
    return " ".join(words)


def _type(level: str, meaning: str) -> str:
    return level + hashlib.sha256(meaning.encode()).hexdigest()[:12]
