"""Training a Segmenter on spans that came from alignment or splicing, never from true times."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d
from scipy.special import softmax
from torch import Tensor

from conceptree.boundaries import lattice, similarity
from conceptree.boundaries.segmenter import LONGEST, Segmenter, View, view_of
from conceptree.core.progress import Progress
from conceptree.observations import grid
from conceptree.observations.grid import Vectors
from conceptree.training.loop import Schedule, fit
from conceptree.unhcle.losses import Batch, LossWeights, losses
from conceptree.unhcle.network import Concepts, NetworkConfig, Padded, Spans, equal_spans

SEGMENTER = NetworkConfig(
    observation_dim=similarity.COORDINATES,
    width=48,
    heads=4,
    layers=1,
    feedforward=96,
    observations_per_low=3,
    observations_per_high=8,
    anchored=True,
)
_BATCH = 4
_CELLS_PER_LOW = 8


class Recording(NamedTuple):
    frames: Vectors  # centred
    edges: NDArray[np.float64]  # seconds between the frames, from 0 to the length
    spans: NDArray[np.float64]  # seconds, from aligning its commentary


class Example(NamedTuple):
    cells: Vectors
    spans: lattice.Cuts


def train_segmenter(
    stage: str,
    segmenter: Segmenter,
    sources: Sequence[Callable[[], Example]],
    epochs: int,
    random: Generator,
    log: Path,
    progress: Progress,
) -> None:
    """Each source gives a new variation of one recording whenever it is called."""
    device = next(segmenter.parameters()).device
    count = max(1, len(sources) // _BATCH)

    def batches() -> Iterator[list[Example]]:
        for chosen in np.array_split(random.permutation(len(sources)), count):
            yield [sources[index]() for index in chosen]

    def terms(examples: list[Example]) -> dict[str, Tensor]:
        views = [view_of(example.cells, device) for example in examples]
        states = [segmenter.encode(view) for view in views]
        surprises = [
            _span_surprise(segmenter.span_scores(view, state), example.spans)
            for view, state, example in zip(views, states, examples, strict=True)
        ]
        # Regeneration costs more than all the rest, so one example stands for the batch.
        regeneration = regeneration_losses(segmenter, views[0], states[0])
        return {"spans": torch.stack(surprises).mean() / 10, **regeneration}

    fit(stage, segmenter, batches, terms, Schedule(epochs, count, 3e-3, 0.05), log, progress)


def varied(recording: Recording, random: Generator) -> Example:
    """The recording as another camera, encoder or editor might have given it."""
    variation = (_excerpt, _spliced, _recognised)[random.choice(3, p=(0.5, 0.22, 0.28))]
    cells, spans = variation(recording, random)
    kept = random.permutation(cells.shape[1])[
        : max(16, int(random.uniform(0.1, 1) * cells.shape[1]))
    ]
    return Example(grid.unit(cells[:, kept] - cells[:, kept].mean(0)), spans)


def on_grid(spans: NDArray[np.float64], start: float, end: float, cells: int) -> lattice.Cuts:
    cuts = np.round((spans - start) / (end - start) * cells).astype(np.int64).clip(0, cells)
    return cuts[cuts[:, 1] > cuts[:, 0]]


def _excerpt(
    recording: Recording, random: Generator, pace: float = 1.0
) -> tuple[Vectors, lattice.Cuts]:
    frames, edges, spans = recording
    start, end = 0.0, float(edges[-1])
    count = pace * grid.cell_count(end) * np.exp(random.uniform(-0.2, 0.4))
    if len(spans) > 3 and random.random() < 0.3:
        size = random.integers(3, len(spans))
        first = random.integers(len(spans) - size + 1)
        start = spans[first - 1, 1] if first else start
        end = spans[first + size, 0] if first + size < len(spans) else end
        spans = spans[first : first + size]
    if len(frames) > 8 and random.random() < 0.4:  # uploads are sampled sparsely
        kept = np.flatnonzero(random.random(len(frames)) < 0.55)
        middles = (edges[kept] + edges[kept + 1]) / 2
        frames, edges = frames[kept], grid.frame_edges(middles, edges[-1])
    cells = int(count * (end - start) / edges[-1]) + 4
    pooled = grid.pooled(frames, edges, grid.even_spans(start, end, cells))
    return pooled, on_grid(spans, start, end, cells)


def _recognised(recording: Recording, random: Generator) -> tuple[Vectors, lattice.Cuts]:
    """As an encoder that knows these steps would see it: smooth, with every cell in some step."""
    cells, spans = _excerpt(recording, random, pace=0.65)
    if len(spans) < 2:
        return cells, spans
    edges = np.array([0, *(spans[1:, 0] + spans[:-1, 1]) // 2, len(cells)])
    looks = grid.unit(np.stack([cells[a:b].mean(0) for a, b in pairwise(edges)]) - cells.mean(0))
    likeness = gaussian_filter1d(grid.unit(cells) @ looks.T, 0.6, axis=0)
    guesses = softmax(likeness * random.uniform(5, 12), axis=1) @ looks
    smooth = gaussian_filter1d(
        guesses + random.uniform(0, 0.6) * cells, random.uniform(0.4, 1.2), axis=0
    )
    return smooth.astype(np.float32), np.stack([edges[:-1], edges[1:]], axis=1)


def _spliced(recording: Recording, random: Generator) -> tuple[Vectors, lattice.Cuts]:
    """An edited video: steps back to back, steadier than a head camera's, with cutaways."""
    total = np.exp(random.uniform(np.log(40), np.log(300)))
    count = max(2, int(total / np.exp(random.uniform(np.log(8), np.log(20)))))
    shares = np.exp(random.normal(0, 0.8, count))
    sizes = np.round(shares / shares.sum() * total).astype(np.int64).clip(2, LONGEST)
    rounds = -(-count // len(recording.spans))
    order = np.concatenate([random.permutation(len(recording.spans)) for _ in range(rounds)])
    motion = random.uniform(0.2, 1)
    shots = []
    for (start, end), size in zip(recording.spans[order], sizes, strict=False):
        seconds = min(end - start, max(size * 2.5, (end - start) * 0.3))
        start += random.random() * (end - start - seconds)
        spans = grid.even_spans(start, start + seconds, size)
        shot = grid.pooled(recording.frames, recording.edges, spans)
        shots.append(shot.mean(0) + motion * (shot - shot.mean(0)))
    cells, ends = np.concatenate(shots), np.cumsum(sizes)
    if random.random() < 0.2:  # the cook's face, again and again, in the middle of steps
        face = recording.frames[random.integers(len(recording.frames))]
        for end, size in zip(ends, sizes, strict=True):
            if size >= 8 and random.random() < 0.7:
                start = random.integers(end - size + 2, end - size // 4 - 1)
                cells[start : start + random.integers(1, size // 4 + 1)] = face
    cells = gaussian_filter1d(cells, random.uniform(0.01, 1.2), axis=0)
    return cells, np.stack([ends - sizes, ends], axis=1)


def _span_surprise(scores: Tensor, spans: lattice.Cuts) -> Tensor:
    """The negative log-likelihood of these spans among all ways to cut the video."""
    log_total, probability = lattice.marginals(scores.detach().double().cpu().numpy())
    # The marginals are the total's gradient, which saves differentiating the recursion.
    expected = (scores * torch.as_tensor(probability).to(scores)).sum()
    own = scores[spans[:, 1], (spans[:, 1] - spans[:, 0]).clip(max=LONGEST) - 1].sum()
    return log_total + expected - expected.detach() - own


def regeneration_losses(segmenter: Segmenter, view: View, states: Padded) -> dict[str, Tensor]:
    """The paper's objective without commentary, on the video's own coordinates."""
    network = segmenter.network
    lows = (states.lengths // _CELLS_PER_LOW).clamp(min=1)
    highs = (lows // network.config.low_per_high).clamp(min=1)
    spans = Spans(equal_spans(states.lengths, lows), equal_spans(lows, highs))
    low = network.oca.low.decode(states, spans.low)
    high = network.oca.high.decode(network.oca.high.encode(low), spans.high)
    batch = Batch(Padded(view.coordinates[None], states.lengths))
    return losses(network, batch, LossWeights(), Concepts(states, low, high))
