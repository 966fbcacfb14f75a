"""Do the learned boundaries fall where the opening's name changes?"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from conceptree.core.checkpoint import Checkpoint
from conceptree.games.changes import recaptures
from conceptree.games.groups import SHORTEST, find_groups, load_network
from conceptree.games.head import load_head
from conceptree.games.positions import START, Position
from conceptree.games.reading import games_in_file, play
from conceptree.training.chess.data import Line


def at_name_changes(
    named: Sequence[Line], path: Path, checkpoint: Checkpoint, seed: int
) -> dict[str, object]:
    """The share of inner boundaries that are at a change, for three cuts of each game.

    The equal split has as many parts as the learned one, in the same plies of the same game.
    Random boundaries fall anywhere, or else only where a group is allowed to start.
    """
    head, network = load_head(checkpoint), load_network(checkpoint)
    book = {line.positions[-1]: line.name for line in named}
    counts: dict[str, list[list[float]]] = {
        "named_part": [],
        "first_20_plies": [],
        "whole_game": [],
    }
    for written in games_in_file(path):
        played = play(written)
        if played.variant or len(played.positions) < 2 or played.positions[0] != START:
            continue
        changes, plies = _changes(played.positions, book), len(played.positions) - 1
        cuts = (max(changes, default=1), min(20, plies), plies)
        for rows, length in zip(counts.values(), cuts, strict=True):
            vectors = head.embed(played.positions[:length])
            uncut = recaptures(played.positions)
            groups = find_groups(network, vectors, head.config.group_cost, uncut)
            learned = {group.start for group in groups[1:]}
            equal = {round(part * length / len(groups)) for part in range(1, len(groups))}
            chance = len(learned) * sum(ply < length for ply in changes) / max(length - 1, 1)
            allowed = set(range(SHORTEST, length - SHORTEST + 1)) - uncut
            limited = len(learned) * len(allowed & changes) / max(len(allowed), 1)
            hits = [len(learned & changes), len(equal & changes), chance, limited]
            rows.append([len(learned), *hits])
    rng = np.random.default_rng(seed)
    return {cut: _summary(np.array(rows).reshape(-1, 5), rng) for cut, rows in counts.items()}


def _changes(positions: Sequence[Position], book: dict[Position, str]) -> set[int]:
    changes, name = set(), ""
    for ply, position in enumerate(positions):
        if book.get(position, name) != name:
            changes.add(ply)
            name = book[position]
    return changes


def _summary(rows: np.ndarray, rng: np.random.Generator) -> dict[str, object]:
    boundaries, *hits = rows.sum(0).tolist()
    learned, equal, chance, limited = (round(100 * each / max(boundaries, 1), 1) for each in hits)
    resampled = np.array([rng.choice(rows, len(rows)).sum(0) for _ in range(1000)])
    gains = 100 * (resampled[:, 1] - resampled[:, 2]) / np.maximum(resampled[:, 0], 1)
    return {
        "boundaries": int(boundaries),
        "learned": learned,
        "equal_split": equal,
        "random": chance,
        "random_where_allowed": limited,
        "gain_95_percent_interval": np.percentile(gains, [2.5, 97.5]).round(1).tolist(),
    }
