"""The first stage: the position stem, and the label head's prototypes.

A name's prototype is the stem's own vector for its position, so no line is too rare to learn.
Training shapes the space around them: an unnamed position is drawn towards the last name on its
way, yet kept outside every prototype's radius. The hardest such positions are one move off a line.
"""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import chess
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy, softplus

from conceptree.core.checkpoint import Weights
from conceptree.core.device import chosen_device
from conceptree.core.progress import Progress
from conceptree.core.weights import half_weights
from conceptree.games.config import ChessConfig, Sizes
from conceptree.games.head import LabelHead, buckets_of, embed
from conceptree.games.horizon import least_reserves
from conceptree.games.network import SCALE, PositionStem
from conceptree.games.positions import Position, as_array, planes, position_of
from conceptree.training.chess.data import Line
from conceptree.training.loop import Schedule, fit

_BATCH = 1024
_PLIES = 24  # of each game; later positions are seldom near a name
PULL = 24.0  # the inverse temperature of the choice among prototypes
_MARGIN = 0.94  # the cosine to any prototype that an unnamed position should stay below


def train_head(
    named: Sequence[Line],
    games: Sequence[Line],
    sizes: Sizes,
    epochs: int,
    rng: np.random.Generator,
    log: Path,
    progress: Progress,
) -> tuple[PositionStem, ChessConfig, Weights]:
    """The stem, and the config and weights that make a LabelHead."""
    labels = {line.positions[-1]: label for label, line in enumerate(named)}
    examples = _near_misses(named, labels)
    for line in games:
        examples |= _unnamed(line.positions[: _PLIES + 1], labels)
    positions = as_array(list(examples))
    targets = np.fromiter(examples.values(), np.int64)
    # A tenth is kept from the optimiser, so that the radius also holds for positions never seen.
    trained = rng.permutation(len(positions))[len(positions) // 10 :]

    device = chosen_device()
    stem = PositionStem(sizes).to(device)
    anchors = torch.from_numpy(planes(as_array(list(labels)))).float().to(device)

    def batches() -> Iterator[tuple[Tensor, Tensor]]:
        for rows in np.array_split(rng.permutation(trained), math.ceil(len(trained) / _BATCH)):
            observed = torch.from_numpy(planes(positions[rows])).float()
            yield observed.to(device), torch.from_numpy(targets[rows]).to(device)

    def terms(batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
        vectors, prototypes = stem(batch[0]).float() / SCALE, stem(anchors).float() / SCALE
        logits = (PULL * vectors) @ prototypes.T
        closest = (vectors * prototypes[logits.detach().argmax(1)]).sum(1)
        known = batch[1] >= 0
        return {
            "last_name": cross_entropy(logits, batch[1], ignore_index=-1, reduction="sum")
            / known.sum().clamp(min=1),
            "unnamed": softplus(100 * (closest - _MARGIN)).mean(),
        }

    schedule = Schedule(epochs, math.ceil(len(trained) / _BATCH), learning_rate=6e-3)
    fit("names", stem, batches, terms, schedule, log, progress)

    weights = {f"stem.{name}": array for name, array in half_weights(stem).items()}
    stem.half().float()  # what is stored is what the next stage builds on
    weights |= _prototypes(weights, list(labels))
    config = ChessConfig(
        sizes=sizes,
        ecos=[line.eco for line in named],
        names=[line.name for line in named],
    )
    _calibrate(config, weights, list(examples), len(labels))
    return stem, config, weights


def _unnamed(positions: Sequence[Position], labels: dict[Position, int]) -> dict[Position, int]:
    """The unnamed positions of a line, each with the last label before it, or -1."""
    found, last = {}, -1
    for position in positions:
        if position in labels:
            last = labels[position]
        else:
            found[position] = last
    return found


def _near_misses(named: Sequence[Line], labels: dict[Position, int]) -> dict[Position, int]:
    """Every unnamed position on a named line, or one legal move away from one."""
    found: dict[Position, int] = {}
    expanded: set[Position] = set()
    for line in named:
        board, last = chess.Board(), -1
        for position, played in zip(line.positions, [*line.moves, None], strict=True):
            last = labels.get(position, last)
            if position not in expanded:
                expanded.add(position)
                for move in list(board.legal_moves):
                    board.push(move)
                    found.setdefault(position_of(board), last)
                    board.pop()
            if played:
                board.push_san(played)
    return {position: last for position, last in found.items() if position not in labels}


def _prototypes(stem: Weights, named: list[Position]) -> Weights:
    return {
        "head.prototypes": embed(stem, as_array(named)).astype(np.float16),
        "head.buckets": buckets_of(as_array(named)),
        "head.reserves": least_reserves(named),
    }


def _calibrate(config: ChessConfig, weights: Weights, unnamed: list[Position], named: int) -> None:
    """Put the boundary halfway to the closest unnamed position, and set the odds on either side.

    Then no position is misjudged, and a fit by likelihood would claim certainty. Laplace's rule of
    succession gives what so many successes do support: odds of n + 1 to 1.
    """
    distances: NDArray[np.float32] = LabelHead(config, weights).nearest(unnamed)[1]
    config.radius = max(float(distances.min()) / 2, 1e-5)
    config.sharpness = math.log(named + 1) / config.radius
