"""Visual ordering: do frozen high concepts tell a video from its shuffled frames?"""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from conceptree.core.progress import Progress
from conceptree.observations.record import Observations
from conceptree.training.loop import Schedule, fit
from conceptree.unhcle.network import GRU
from conceptree.video.paper import PaperModel, even_sample

NEGATIVES = 10
_WIDTH, _EPOCHS, _BATCH = 64, 60, 8

Counts = NDArray[np.float64]  # (videos, 2): was it taken for ordered; how many shuffles were


class _Judge(nn.Module):
    def __init__(self, dimension: int) -> None:
        super().__init__()
        self.gru = GRU(dimension, _WIDTH, batch_first=True)
        self.output = nn.Linear(_WIDTH, 1)

    def forward(self, concepts: Tensor) -> Tensor:
        """(videos, versions, concepts, dimension) -> (videos, versions) logits of "in order"."""
        logits: Tensor = self.output(self.gru(concepts.flatten(0, 1))[1][0])
        return logits.view(concepts.shape[:2])


def judge_order(
    model: PaperModel,
    training: Sequence[Observations],
    held_out: Sequence[Observations],
    seed: int,
    log: Path,
    progress: Progress,
) -> Counts:
    """Train a one-layer GRU on the training videos' concepts, and try it on the others."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)

    def versions(seen: Observations) -> Tensor:
        frames = even_sample(seen, model.config.frames)
        shuffles = [random.permutation(frames) for _ in range(NEGATIVES)]
        return model.abstract(np.stack([frames, *shuffles]))["high"]

    known, new = (torch.stack([versions(seen) for seen in part]) for part in (training, held_out))
    # Most of a concept says which place it has in the row, which is the same in every version.
    centre, spread = known.mean((0, 1)), known.std((0, 1)) + 1e-6
    known, new = (known - centre) / spread, (new - centre) / spread
    judge = _Judge(known.shape[3]).to(known.device)
    ordered = (torch.arange(1 + NEGATIVES, device=known.device) == 0).float()
    count = math.ceil(len(known) / _BATCH)

    def batches() -> Iterator[Tensor]:
        return (known[rows] for rows in np.array_split(random.permutation(len(known)), count))

    def terms(concepts: Tensor) -> dict[str, Tensor]:
        logits = judge(concepts)
        return {"order": binary_cross_entropy_with_logits(logits, ordered.expand_as(logits))}

    fit("ordering", judge, batches, terms, Schedule(_EPOCHS, count, 1e-2), log, progress)
    with torch.no_grad():
        accepted = (judge(new) > 0).cpu().numpy()
    return np.column_stack([accepted[:, 0], accepted[:, 1:].sum(1)]).astype(np.float64)


def accuracy(counts: Counts) -> float:
    found, fooled = counts.mean(0)
    return float(100 * (found + NEGATIVES - fooled) / (1 + NEGATIVES))


def f1(counts: Counts) -> float:
    """Of the class "in order"."""
    found, fooled = counts.mean(0)
    return float(200 * found / (1 + found + fooled))
