"""Trains a chess checkpoint from named lines and games."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from conceptree.core.checkpoint import save_checkpoint
from conceptree.core.device import chosen_device
from conceptree.core.progress import Progress, silent
from conceptree.core.weights import half_weights
from conceptree.games.config import ENCODER, Sizes
from conceptree.games.head import LabelHead
from conceptree.games.network import chess_network
from conceptree.games.theory import index_theory
from conceptree.training.chess.concepts import (
    Demonstration,
    sentences_of,
    train_concepts,
    usual_group_cost,
)
from conceptree.training.chess.data import ChessData, read_sources
from conceptree.training.chess.names import train_head
from conceptree.unhcle.vocabulary import Vocabulary

EPOCHS = 2
_OPENING = 18  # the plies of a game that its name is the commentary of


def train_chess(
    sources: Sequence[Path],
    out: Path,
    *,
    epochs: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Path:
    """Write chess.safetensors and losses.jsonl into the folder `out`, and return the first."""
    progress("reading", 0.0)
    data = read_sources(sources)
    epochs, sizes, log = epochs or EPOCHS, Sizes(), out / "losses.jsonl"
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    log.unlink(missing_ok=True)

    stem, config, weights = train_head(data.named, data.games, sizes, epochs, rng, log, progress)
    demonstrations = list(_demonstrations(data, LabelHead(config, weights), rng))
    vocabulary = Vocabulary.of(words for name in config.names for words in sentences_of(name))
    network = chess_network(sizes, len(vocabulary), stem).to(chosen_device())
    train_concepts(network, vocabulary, demonstrations, epochs, rng, log, progress)

    sample = [demonstrations[row] for row in rng.permutation(len(demonstrations))[:300]]
    config.group_cost = usual_group_cost(network, sample)
    config.words = vocabulary.words
    weights |= half_weights(network)
    weights |= index_theory(line.positions for line in data.named)
    return save_checkpoint(out / "chess.safetensors", "chess", ENCODER, config, weights).path


def _demonstrations(
    data: ChessData, head: LabelHead, rng: np.random.Generator
) -> Iterator[Demonstration]:
    for line in data.named:
        yield Demonstration(head.embed(line.positions[:-1]), line.name)
    openings = [game.positions[: _OPENING + 1] for game in data.games]
    trails = head.trails(openings) if openings else []
    for game, opening, (trail, _) in zip(data.games, openings, trails, strict=True):
        name = head.config.names[trail[-1].label] if trail else None
        yield Demonstration(head.embed(opening[:-1]), name)
        # Later play is grouped too, and has no commentary.
        if len(game.moves) > 2 * _OPENING and rng.random() < 0.25:
            start = rng.integers(_OPENING, len(game.moves) - _OPENING + 1)
            yield Demonstration(head.embed(game.positions[start : start + _OPENING]), None)
