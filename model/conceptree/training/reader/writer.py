"""Training the writer's adapter."""

from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from conceptree.core.progress import Progress
from conceptree.reading.own.adapter import Adapter
from conceptree.training.reader import pairs
from conceptree.training.reader.base import Base, fit_passes, like_lengths
from conceptree.training.reader.labels import Lessons

_ADAPTED, _RANK = r"decoder\.block|encoder\.block\.([6-9]|1[01])\.", 8
_EPOCHS, _BATCH, _RATE = 2, 20, 1.8e-3
_SUMMARIES, _REAL_PASSAGES, _STEP_HEADINGS = 3500, 12000, 800  # in each epoch
_IGNORED = -100  # the label that transformers leaves out of the loss
_Batch = tuple[Tensor, Tensor]  # prompts and their answers


def train_writer(
    lessons: Lessons,
    start: Adapter | None,
    epochs: int | None,
    seed: int,
    log: Path,
    progress: Progress,
) -> Adapter:
    base, random = Base(), np.random.default_rng(seed)
    torch.manual_seed(seed)
    adapter = (start or Adapter(base.adapter_config(_ADAPTED, _RANK))).to(base.device)
    adapter.attach(base.model)
    passes = [_batches(base, lessons, random) for _ in range(epochs or _EPOCHS)]

    def terms(batch: _Batch) -> dict[str, Tensor]:
        prompts, answers = batch
        with base.precision():
            given = base.model(prompts, attention_mask=prompts > 0, labels=answers, use_cache=False)
        return {"words": given.loss}

    rate = _RATE / (2 if start else 1)
    fit_passes("learning to write", adapter, passes, terms, rate, log, progress)
    return adapter


def _batches(base: Base, lessons: Lessons, random: Generator) -> list[_Batch]:
    found: list[_Batch] = []
    rows = [
        [torch.tensor(base.tokenizer.encode(text).ids) for text in pair]
        for pair in _pairs(lessons, random)
    ]
    for batch in like_lengths([len(x) + 3 * len(y) for x, y in rows], _BATCH, random):
        prompts, answers = map(list, zip(*(rows[n] for n in batch), strict=True))
        found.append(
            (
                pad_sequence(prompts, batch_first=True).to(base.device),
                pad_sequence(answers, batch_first=True, padding_value=_IGNORED).to(base.device),
            )
        )
    return found


def _pairs(lessons: Lessons, random: Generator) -> list[pairs.Pair]:
    supplied = frozenset(pairs.supplied_stems(lessons.labelled))
    summaries = [x for told in lessons.commented for x in pairs.summary_pairs(*told, random)]
    losses = pairs.loss_rates(lessons.labelled)
    real, found = list[pairs.Pair](), _drawn(summaries, _SUMMARIES, random)
    for transcript in lessons.labelled:
        (found if transcript.invented else real).extend(
            pairs.passage_pairs(transcript, supplied, losses, random)
        )
    found += [x for talk in 2 * lessons.chaptered for x in pairs.heading_pairs(talk)]
    steps = (x for each in lessons.labelled for x in pairs.heading_pairs(pairs.talk_of(each)))
    found += _drawn(list(steps), _STEP_HEADINGS, random)
    found += _drawn(real, _REAL_PASSAGES, random)
    return _drawn(found, len(found), random)


def _drawn(among: list[pairs.Pair], most: int, random: Generator) -> list[pairs.Pair]:
    return [among[n] for n in random.permutation(len(among))[:most]]
