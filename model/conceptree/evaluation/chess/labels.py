"""How right the label head is, beside looking the moves or the position up in the book."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import chess
import numpy as np

from conceptree.core.checkpoint import find_checkpoint
from conceptree.core.device import quick_products
from conceptree.core.errors import ConceptreeError
from conceptree.core.progress import silent
from conceptree.games.config import Sizes, family_of
from conceptree.games.head import LabelHead, load_head
from conceptree.games.labels import label_games
from conceptree.games.positions import Position, position_of
from conceptree.training.chess.data import ChessData, Line
from conceptree.training.chess.names import PULL, train_head


class Lookup:
    """The two baselines. Each gives "" where it finds nothing."""

    def __init__(self, named: Iterable[Line]) -> None:
        self._by_moves: dict[tuple[str, ...], str] = {}
        self._by_position: dict[Position, str] = {}
        for line in named:
            self._by_moves[tuple(line.moves)] = self._by_position[line.positions[-1]] = line.name

    def prefix(self, moves: Sequence[str]) -> str:
        found = (self._by_moves.get(tuple(moves[:end])) for end in range(len(moves), 0, -1))
        return next(filter(None, found), "")

    def position(self, positions: Sequence[Position]) -> str:
        return next(filter(None, map(self._by_position.get, reversed(positions))), "")


def percent(found: Iterable[str], true: Iterable[str]) -> float | None:
    right = [a == b for a, b in zip(found, true, strict=True)]
    return round(100 * sum(right) / len(right), 2) if right else None


def last_names(head: LabelHead, games: Sequence[Sequence[Position]]) -> list[str]:
    return [head.config.names[trail[-1].label] if trail else "" for trail, _ in head.trails(games)]


def tagged_games(data: ChessData, path: Path, checkpoint: str | None) -> dict[str, object]:
    every = label_games(path, source=path.name, checkpoint=checkpoint, strict=True)
    games = [game for game in every if "Opening" in game.tags]
    if not games:
        raise ConceptreeError("no_truth", f"No game in {path.name} has an Opening tag.")
    true = [game.tags["Opening"] for game in games]
    found = [game.opening.name if game.opening else "" for game in games]
    ecos = [game.opening.eco if game.opening else "" for game in games]
    confidence = np.array([game.opening.confidence if game.opening else 0 for game in games])
    surplus = confidence - np.equal(found, true)
    bins = np.minimum(10 * confidence, 9).astype(int)
    book, head = Lookup(data.named), load_head(find_checkpoint(checkpoint, "chess"))
    by_position = [book.position(game.played.positions) for game in games]
    own = last_names(head, [line.positions for line in data.named])
    played = [game.positions for game in data.games]
    return {
        "games": len(games),
        "name": percent(found, true),
        "family": percent(map(family_of, found), map(family_of, true)),
        "eco": percent(ecos, (game.tags.get("ECO", "") for game in games)),
        "name_by_position_lookup": percent(by_position, true),
        "name_by_prefix_lookup": percent((book.prefix(game.moves) for game in games), true),
        "agreement_with_position_lookup": percent(found, by_position),
        "mean_confidence": round(float(confidence.mean()), 4),
        "calibration_error": round(np.abs(np.bincount(bins, surplus)).sum() / len(games), 4),
        "book_lines": len(own),
        "book_name": percent(own, (line.name for line in data.named)),
        "source_games_agreement": percent(last_names(head, played), map(book.position, played)),
    }


def unseen_orders(data: ChessData, head: LabelHead, seed: int) -> dict[str, object]:
    """Reorder each line until it is legal, ends in the same position, and was not trained on."""
    rng = np.random.default_rng(seed)
    seen = {
        hash(tuple(line.positions[:end]))
        for line in (*data.named, *data.games)
        for end in range(2, len(line.positions) + 1)
    }
    reordered = []
    for line in data.named:
        attempts = (_reordered(line, rng) for _ in range(20))
        new = (each for each in attempts if each and hash(tuple(each.positions)) not in seen)
        if found := next(new, None):
            reordered.append(found)
    true, book = [line.name for line in reordered], Lookup(data.named)
    return {
        "lines": len(reordered),
        "name": percent(last_names(head, [line.positions for line in reordered]), true),
        "name_by_prefix_lookup": percent((book.prefix(line.moves) for line in reordered), true),
        "name_by_position_lookup": percent((book.position(x.positions) for x in reordered), true),
    }


def _reordered(line: Line, rng: np.random.Generator) -> Line | None:
    """The line with two of one side's moves swapped, if it still leads to its position."""
    if len(line.moves) < 3:
        return None
    words = [move.rstrip("+#") for move in line.moves]
    later = int(rng.integers(2, len(words)))
    earlier = later - 2 * int(rng.integers(1, later // 2 + 1))
    words[earlier], words[later] = words[later], words[earlier]
    board, moves, positions = chess.Board(), [], line.positions[:1]
    try:
        for word in words:
            moves.append(board.san_and_push(board.parse_san(word)))
            positions.append(position_of(board))
    except ValueError:
        return None
    return Line(moves, positions, line.name) if positions[-1] == line.positions[-1] else None


def held_out_families(data: ChessData, seed: int, epochs: int = 1) -> dict[str, object]:
    """Train without a tenth of the lines, and ask for the family of each one's last position."""
    rng = np.random.default_rng(seed)
    lines = [data.named[row] for row in rng.permutation(len(data.named))]
    held, kept = lines[: len(lines) // 10], lines[len(lines) // 10 :]
    with tempfile.TemporaryDirectory() as folder, quick_products():
        log = Path(folder, "losses.jsonl")
        _, config, weights = train_head(kept, data.games, Sizes(), epochs, rng, log, silent)
    head, book = LabelHead(config, weights), Lookup(kept)

    def voted(position: Position) -> str:
        votes: dict[str, float] = defaultdict(float)
        weights = np.exp(PULL * head.prototypes @ head.embed([position])[0]).tolist()
        for name, weight in zip(config.names, weights, strict=True):
            votes[family_of(name)] += weight
        return max(votes, key=votes.__getitem__)

    true = [family_of(line.name) for line in held]
    on_the_way = last_names(head, [line.positions for line in held])
    return {
        "lines": len(held),
        "from_the_position_alone": {
            "family": percent((voted(line.positions[-1]) for line in held), true),
            "by_position_lookup": percent((book.position(x.positions[-1:]) for x in held), true),
        },
        "from_the_moves": {
            "family": percent(map(family_of, on_the_way), true),
            "by_prefix_lookup": percent((family_of(book.prefix(x.moves)) for x in held), true),
        },
    }
