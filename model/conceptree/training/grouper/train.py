"""The `grouper` preset: a newly trained grouper, and all else from the shipped checkpoint."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import normalize

from conceptree.boundaries import lattice
from conceptree.boundaries.grouper import SCALE, Grouper, GrouperConfig
from conceptree.boundaries.grouping import NO_GAPS, by_ends
from conceptree.captions.greedy import words_of
from conceptree.core.device import chosen_device, quick_products
from conceptree.core.progress import Progress, silent
from conceptree.encoders import minilm
from conceptree.observations.grid import Vectors
from conceptree.training.batching import padded_sentences
from conceptree.training.grouper.outlines import LONGEST, Outline, outlines_of
from conceptree.training.loop import Schedule, fit
from conceptree.training.parts import save_with
from conceptree.training.reader.base import like_lengths
from conceptree.training.reader.labels import read_lessons
from conceptree.training.video.embeddings import sentence_vectors
from conceptree.unhcle.losses import Batch, LossWeights, losses
from conceptree.unhcle.network import NetworkConfig, nested_spans
from conceptree.unhcle.vocabulary import Vocabulary

_NETWORK = NetworkConfig(
    observation_dim=minilm.DIMENSION,
    width=160,
    heads=4,
    layers=1,
    feedforward=256,
    dropout=0.15,
    low_per_high=3,
    observations_per_low=1,
    observations_per_high=3,
    anchored=True,
    independent=True,
)
_EPOCHS, _RATE, _DECAY = 7, 2e-3, 0.1
_OUTLINES, _STEPS = 8, 32  # in a batch
_MOST_ACTIONS, _MOST_WORDS = 40, 14  # of an outline, and of a caption
_COMMON = 3  # captions that have a word, for CIR to learn it
_WEIGHTS = LossWeights(alpha=0.1, agreement=0.5, regenerated_words=True)


class _Step(NamedTuple):
    title: str
    actions: list[str]


@quick_products()
def train_grouper(
    sources: Sequence[Path],
    out: Path,
    *,
    epochs: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Path:
    outlines = outlines_of(read_lessons(sources))
    grouper = fit_grouper(outlines, epochs or _EPOCHS, seed, out / "losses.jsonl", progress)
    grouper.drop_training_parts()
    return save_with(grouper, out)


def fit_grouper(
    outlines: Sequence[Outline], epochs: int, seed: int, log: Path, progress: Progress = silent
) -> Grouper:
    """The paper's terms on single steps, and on whole outlines the likelihood of their runs."""
    random = np.random.default_rng(seed)
    torch.manual_seed(seed)
    steps = [
        _Step(title, outline.actions[run.start : run.stop])
        for outline in outlines
        for run, title in outline.steps.items()
    ]
    texts = sorted({text for outline in outlines for text in outline.actions})
    vectors = dict(zip(texts, sentence_vectors(texts, progress), strict=True))
    grouper = _new_grouper([*texts, *(step.title for step in steps)], np.array([*vectors.values()]))
    grouper.to(chosen_device())

    def batches() -> Iterator[tuple[list[Outline], list[_Step]]]:
        for rows in like_lengths([len(x.actions) for x in outlines], _OUTLINES, random):
            drawn = random.integers(len(steps), size=_STEPS)
            yield [_excerpt(outlines[n], random) for n in rows], [steps[n] for n in drawn]

    def terms(batch: tuple[list[Outline], list[_Step]]) -> dict[str, Tensor]:
        whole, single = batch
        runs = _runs_loss(grouper, whole, vectors)
        return losses(grouper.network, _batch(grouper, single, vectors), _WEIGHTS) | {"runs": runs}

    schedule = Schedule(epochs, math.ceil(len(outlines) / _OUTLINES), _RATE, _DECAY)
    fit("learning to group", grouper, batches, terms, schedule, log, progress)
    return grouper


@torch.no_grad()
def _new_grouper(captions: Sequence[str], vectors: Vectors) -> Grouper:
    """Concepts and words start in MiniLM's space, since most words occur too seldom to learn."""
    vocabulary = Vocabulary.of(map(words_of, captions), min(_COMMON, len(captions) // 100 + 1))
    network = replace(_NETWORK, vocabulary_size=len(vocabulary))
    grouper = Grouper(GrouperConfig(network=network, words=vocabulary.words))
    grouper.mean.copy_(torch.from_numpy(vectors.mean(0)))
    centred = torch.from_numpy(vectors) - grouper.mean
    axes = torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -network.width :]
    axes = axes @ nn.init.orthogonal_(torch.empty(network.width, network.width))
    meanings = torch.from_numpy(sentence_vectors(vocabulary.words))
    table = grouper.network.cir.words.weight[-len(meanings) :]
    table.copy_(normalize(normalize((meanings - meanings.mean(0)) @ axes) + 0.3 * table))
    grouper.network.stem.get_parameter("1.weight").copy_(axes.T * network.width**0.5 / SCALE)
    for name, parameter in grouper.network.named_parameters():
        if name.endswith(("out_proj.weight", "linear2.weight")):
            parameter.mul_(0.1)  # so that each layer starts by passing its input on
    return grouper


def _excerpt(outline: Outline, random: Generator) -> Outline:
    """A long outline's whole steps, from one of them on."""
    if len(outline.actions) <= _MOST_ACTIONS:
        return outline
    first = min(
        random.choice([0, *(x.start for x in outline.steps)]), max(outline.steps, key=min)[0]
    )
    steps = {
        range(run.start - first, run.stop - first): title
        for run, title in outline.steps.items()
        if first <= run.start and run.stop <= first + _MOST_ACTIONS
    }
    size = max((run.stop for run in steps), default=1)
    return Outline(outline.actions[first : first + size], steps)


def _batch(grouper: Grouper, steps: Sequence[_Step], vectors: dict[str, Vectors]) -> Batch:
    device = grouper.mean.device

    def brief(texts: Sequence[str]) -> list[list[str]]:
        return [words_of(text)[:_MOST_WORDS] for text in texts]

    return Batch(
        grouper.observations([np.array([vectors[x] for x in step.actions]) for step in steps]),
        padded_sentences([brief([step.title]) for step in steps], grouper.vocabulary, device),
        nested_spans([[len(step.actions)] for step in steps], 1, device),
        padded_sentences([brief(step.actions) for step in steps], grouper.vocabulary, device),
    )


def _runs_loss(
    grouper: Grouper, outlines: Sequence[Outline], vectors: dict[str, Vectors]
) -> Tensor:
    """The surprise, for each step, of all the cuts that have an outline's runs."""
    actions = grouper.observations([np.array([vectors[x] for x in y.actions]) for y in outlines])
    total = []
    for outline, scores in zip(outlines, grouper.run_scores(actions, LONGEST), strict=True):
        own = scores[: len(outline.actions)].float()
        free = own.detach().double().cpu().numpy() + NO_GAPS * np.arange(1, LONGEST + 1)
        bound = free - NO_GAPS * _clashes(outline)
        (every, shares), (right, given) = (lattice.marginals(by_ends(x)) for x in (free, bound))
        places = by_ends(np.arange(own.numel(), dtype=np.float64).reshape(own.shape)).astype(int)
        slope = (own.flatten()[places] * torch.from_numpy(shares - given).to(own)).sum()
        total.append(slope - slope.detach() + (every - right))
    return torch.stack(total).sum() / max(sum(len(x.steps) for x in outlines), 1)


def _clashes(outline: Outline) -> lattice.Floats:
    """(actions, sizes): 1 for each run that overlaps a step and is not that step."""
    first = np.arange(len(outline.actions))[:, None]
    last = first + np.arange(1, LONGEST + 1)
    found = np.zeros(last.shape)
    for run in outline.steps:
        found[(first < run.stop) & (run.start < last)] = 1
    for run in outline.steps:
        found[run.start, len(run) - 1] = 0
    return found
