"""The paper's two supervised baselines. They alone are trained on true times."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from conceptree.boundaries.change_points import between
from conceptree.core.progress import Progress
from conceptree.evaluation.segments import Span
from conceptree.training.batching import padded
from conceptree.training.loop import Schedule, fit
from conceptree.unhcle.network import GRU

# Frames are (videos, frames, dimension), and spans are shares of their video's length.
Videos = Sequence[Sequence[Span]]
_BATCH = 16


class GRUSupervised(nn.Module):
    """An encoder, and a decoder that attends to it and tells one step's end after another."""

    def __init__(self, dimension: int, width: int, most_steps: int) -> None:
        super().__init__()
        self.most_steps = most_steps
        self.encoder = GRU(dimension + 1, width, batch_first=True)
        self.keys, self.query = nn.Linear(width, width), nn.Linear(width, width)
        self.energy = nn.Linear(width, 1)
        self.decoder = nn.GRUCell(width + 1, width)
        self.output = nn.Linear(2 * width, 2)  # the step's length, and whether it is the last

    def loss(self, frames: Tensor, true: Videos) -> Tensor:
        ends = padded(
            [torch.tensor(sorted(end for _, end in each)) for each in true], frames.device
        )
        found, stops = self._decode(frames, ends.values.shape[1], ends.values)
        last = torch.arange(stops.shape[1], device=stops.device) == ends.lengths[:, None] - 1
        stopping = binary_cross_entropy_with_logits(stops[ends.mask], last[ends.mask].float())
        return 10 * (found - ends.values)[ends.mask].abs().mean() + stopping

    def spans(self, frames: Tensor) -> list[list[Span]]:
        found, stops = self._decode(frames, self.most_steps, None)
        going_on = (-stops).sigmoid().cumprod(1)
        counts = (going_on > 0.5).sum(1) + 1
        return [
            between([0.0, *ends[:count].clamp(max=1).tolist()])
            for ends, count in zip(found, counts, strict=True)
        ]

    def _decode(self, frames: Tensor, steps: int, taught: Tensor | None) -> tuple[Tensor, Tensor]:
        states, last = self.encoder(_with_place(frames))
        keys, hidden = self.keys(states), last[0]
        end, ends, stops = frames.new_zeros(len(frames)), [], []
        for step in range(steps):
            attention = self.energy((keys + self.query(hidden)[:, None]).tanh()).softmax(1)
            context = (attention * states).sum(1)
            hidden = self.decoder(torch.cat([context, end[:, None]], dim=1), hidden)
            size, stop = self.output(torch.cat([hidden, context], dim=1)).unbind(1)
            ends.append(end + (size - 2).sigmoid())
            stops.append(stop)
            end = ends[-1] if taught is None else taught[:, step]
        return torch.stack(ends, dim=1), torch.stack(stops, dim=1)


class GRUSeg(nn.Module):
    """Gives each frame the number of its step, or 0 outside all steps. A run is a span."""

    def __init__(self, dimension: int, width: int, most_steps: int) -> None:
        super().__init__()
        self.encoder = GRU(dimension + 1, width, batch_first=True, bidirectional=True)
        self.decoder = GRU(2 * width, width, batch_first=True)
        self.output = nn.Linear(width, most_steps + 1)

    def loss(self, frames: Tensor, true: Videos) -> Tensor:
        middles = (torch.arange(frames.shape[1]) + 0.5) / frames.shape[1]
        numbers = torch.zeros(frames.shape[:2], dtype=torch.long)
        for row, spans in zip(numbers, true, strict=True):
            for number, (start, end) in enumerate(sorted(spans), 1):
                row[(middles >= start) & (middles < end)] = number
        return cross_entropy(self._logits(frames).transpose(1, 2), numbers.to(frames.device))

    def spans(self, frames: Tensor) -> list[list[Span]]:
        count, found = frames.shape[1], []
        for numbers in self._logits(frames).argmax(2).tolist():
            runs = [list(run) for n, run in groupby(range(count), numbers.__getitem__) if n]
            found.append([(run[0] / count, (run[-1] + 1) / count) for run in runs])
        return found

    def _logits(self, frames: Tensor) -> Tensor:
        logits: Tensor = self.output(self.decoder(self.encoder(_with_place(frames))[0])[0])
        return logits


def train_supervised(
    kind: type[GRUSupervised | GRUSeg],
    frames: Tensor,
    true: Videos,
    width: int,
    epochs: int,
    seed: int,
    log: Path,
    progress: Progress,
) -> GRUSupervised | GRUSeg:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    model = kind(frames.shape[2], width, max(map(len, true))).to(frames.device)
    count = math.ceil(len(frames) / _BATCH)

    def batches() -> Iterator[list[int]]:
        return (rows.tolist() for rows in np.array_split(random.permutation(len(frames)), count))

    def terms(rows: list[int]) -> dict[str, Tensor]:
        return {"supervised": model.loss(frames[rows], [true[row] for row in rows])}

    schedule = Schedule(epochs, count, learning_rate=0.32 / width)
    fit(kind.__name__, model, batches, terms, schedule, log, progress)
    return model.requires_grad_(False)


def _with_place(frames: Tensor) -> Tensor:
    """A GRU counts badly, and would otherwise lose to an equal split for that reason alone."""
    place = torch.linspace(-4, 4, frames.shape[1], device=frames.device)
    return torch.cat([frames, place[None, :, None].expand(len(frames), -1, -1)], dim=2)
