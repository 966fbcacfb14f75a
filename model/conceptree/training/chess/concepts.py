"""The second stage: UNHCLE's concepts, by the paper's losses, with names as the commentary."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from conceptree.core.progress import Progress
from conceptree.games.config import parts_of
from conceptree.games.groups import LONGEST, cheapest_tiling, span_errors
from conceptree.games.network import SCALE
from conceptree.training.loop import Schedule, fit
from conceptree.unhcle.losses import Batch, LossWeights, losses
from conceptree.unhcle.network import UNHCLE, Concepts, Padded, Spans, equal_spans
from conceptree.unhcle.softdtw import divergence
from conceptree.unhcle.vocabulary import PAD, Vocabulary

BATCH = 48
_USUAL_GROUP = 3.0  # plies, as in the paper's figures


@dataclass(frozen=True)
class Demonstration:
    """Positions as the stem's vectors, and the opening's name. Nothing says where it is reached."""

    vectors: NDArray[np.float32]
    name: str | None


def sentences_of(name: str) -> list[list[str]]:
    return [re.findall(r"\S+", part.lower()) for part in parts_of(name)]


def train_concepts(
    network: UNHCLE,
    vocabulary: Vocabulary,
    demonstrations: Sequence[Demonstration],
    epochs: int,
    rng: np.random.Generator,
    log: Path,
    progress: Progress,
) -> None:
    device = next(network.parameters()).device
    network.stem.requires_grad_(False)

    def batches() -> Iterator[Batch]:
        for rows in similar_batches(demonstrations, rng):
            chosen = [demonstrations[row] for row in rows]
            spans = [_random_tiling(len(each.vectors), rng) for each in chosen]
            yield batch_of(chosen, spans, vocabulary, network.config.low_per_high, device)

    def terms(batch: Batch) -> dict[str, Tensor]:
        seen = network.oca(batch.observations, batch.spans)
        return losses(network, batch, LossWeights(), seen) | _own_terms(network, batch, seen)

    count = sum(1 for _ in similar_batches(demonstrations, rng))
    fit("concepts", network, batches, terms, Schedule(epochs, count, 3e-3), log, progress)


def _own_terms(network: UNHCLE, batch: Batch, seen: Concepts) -> dict[str, Tensor]:
    """Not in the paper: a game in use has no commentary, so zL too must regenerate positions."""
    s, again = batch.observations, network.cor_low(seen.low)
    each = divergence(s.values, again.values, s.lengths, again.lengths)
    return {"observations_own": 2 * (each / (s.lengths + again.lengths)).mean()}


def similar_batches(
    demonstrations: Sequence[Demonstration], rng: np.random.Generator
) -> Iterator[NDArray[np.intp]]:
    """Shuffled batches of about one length, each wholly with commentary or without."""
    lengths = np.array([len(each.vectors) for each in demonstrations])
    told = np.array([each.name is not None for each in demonstrations])
    order = np.argsort(lengths + 4 * rng.random(len(lengths)))
    batches = [
        rows
        for kind in (order[told[order]], order[~told[order]])
        if len(kind)
        for rows in np.array_split(kind, math.ceil(len(kind) / BATCH))
    ]
    return (batches[index] for index in rng.permutation(len(batches)))


def _random_tiling(length: int, rng: np.random.Generator) -> Tensor:
    ends = np.cumsum(rng.integers(1, LONGEST + 1, length))
    edges = [0, *ends[ends < length], length]
    return torch.tensor([edges[:-1], edges[1:]], dtype=torch.float32).T


def batch_of(
    chosen: Sequence[Demonstration],
    spans: list[Tensor],
    vocabulary: Vocabulary,
    low_per_high: int,
    device: torch.device,
) -> Batch:
    def padded(items: list[Tensor]) -> Padded:
        lengths = torch.tensor([len(item) for item in items], device=device)
        return Padded(pad_sequence(items, batch_first=True).to(device), lengths)

    low = padded(spans)
    high = equal_spans(low.lengths, (low.lengths + low_per_high - 1) // low_per_high)
    commentary = None
    if told := [sentences_of(each.name) for each in chosen if each.name is not None]:
        most = 1 + max(len(words) for sentences in told for words in sentences)
        encoded = [[vocabulary.encode(words) for words in sentences] for sentences in told]
        commentary = padded(
            [torch.tensor([row + [PAD] * (most - len(row)) for row in rows]) for rows in encoded]
        )
    observations = padded([SCALE * torch.from_numpy(each.vectors) for each in chosen])
    return Batch(observations, commentary, Spans(low, high))


def usual_group_cost(network: UNHCLE, demonstrations: Sequence[Demonstration]) -> float:
    """The cost of a group at which groups have the usual length on average."""
    errors = [span_errors(network, each.vectors) for each in demonstrations]
    wanted = sum(len(each.vectors) for each in demonstrations) / _USUAL_GROUP
    low, high = 0.0, LONGEST * SCALE**2
    for _ in range(12):
        cost = (low + high) / 2
        if sum(len(cheapest_tiling(each, cost)) for each in errors) > wanted:
            low = cost
        else:
            high = cost
    return (low + high) / 2
