"""Training the writer's adapter."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from numpy.random import Generator
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from conceptree.captions.adapter import Adapter, AdapterConfig, base_folder, pretrained_t5
from conceptree.core.device import chosen_device
from conceptree.core.progress import Progress
from conceptree.media.subtitles import read_subtitles
from conceptree.training.loop import Schedule, fit
from conceptree.training.video import lessons
from conceptree.training.video.corpus import Corpus
from conceptree.training.video.lessons import Pair

BASE, REVISION = "google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2"
_RANK = 8
# The encoder's first six blocks stay as they are, so no gradient need pass through them.
_ADAPTED = re.compile(r"decoder\.block|encoder\.block\.([6-9]|1[01])\.")
_MOST_MATCHED = 2400  # pairs of a step and its speech: more would take over an hour
_BATCH, _SORTED_BATCHES = 12, 40
_IGNORED = -100  # the label that transformers leaves out of the loss


def writer_pairs(corpus: Corpus, random: Generator) -> list[Pair]:
    pairs: list[Pair] = []
    for lines in corpus.narrations:
        pairs += lessons.narration_pairs(lines)
        pairs += lessons.narration_pairs(lines, random)
        pairs += lessons.title_pairs(lines)
    for item in corpus.narrated:
        if item.subtitles and (actions := corpus.actions.get(item.id)):
            pairs += lessons.marked_pairs(read_subtitles(item.subtitles), actions, random)
    matched = [
        pair
        for said, steps in corpus.transcripts
        for pair in lessons.matched_pairs(said, steps, random)
    ]
    return pairs + [matched[n] for n in random.permutation(len(matched))[:_MOST_MATCHED]]


def train_writer(
    pairs: Sequence[Pair], epochs: int, random: Generator, log: Path, progress: Progress
) -> Adapter:
    folder, device = base_folder(BASE, REVISION), chosen_device()
    base: Any = pretrained_t5(folder).to(device)
    layers = {
        name: (layer.in_features, layer.out_features)
        for name, layer in base.named_modules()
        if isinstance(layer, nn.Linear) and _ADAPTED.match(name)
    }
    for layer in list(base.modules()):
        if hasattr(layer, "act"):
            layer.act = nn.GELU("tanh")  # the same function, as one operation in place of eight
    config = AdapterConfig(base=BASE, revision=REVISION, rank=_RANK, layers=layers)
    adapter = Adapter(config).to(device)
    adapter.attach(base)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    rows = [[torch.tensor(tokenizer.encode(text).ids) for text in pair] for pair in pairs]

    def batches() -> Iterator[tuple[Tensor, Tensor]]:
        """Each of like lengths, so that little of it is padding."""
        order, groups = random.permutation(len(rows)).tolist(), []
        for start in range(0, len(order), _BATCH * _SORTED_BATCHES):
            part = order[start : start + _BATCH * _SORTED_BATCHES]
            part.sort(key=lambda n: len(rows[n][0]))
            groups += [part[n : n + _BATCH] for n in range(0, len(part), _BATCH)]
        for group in random.permutation(len(groups)):
            prompts, answers = map(list, zip(*(rows[n] for n in groups[group]), strict=True))
            yield (
                pad_sequence(prompts, batch_first=True).to(device),
                pad_sequence(answers, batch_first=True, padding_value=_IGNORED).to(device),
            )

    def terms(batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
        prompts, answers = batch
        given = base(prompts, attention_mask=prompts > 0, labels=answers, use_cache=False)
        return {"words": given.loss}

    schedule = Schedule(epochs, math.ceil(len(rows) / _BATCH), 1.5e-3)
    fit("learning to write instructions", adapter, batches, terms, schedule, log, progress)
    return adapter
