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
from conceptree.captions.prompts import NOTHING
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
_MATCHED = (2400, 400)  # pairs of a step and its real speech, in each pass
_BATCH, _SORTED_BATCHES = 12, 40
_IGNORED = -100  # the label that transformers leaves out of the loss


def train_writer(corpus: Corpus, random: Generator, log: Path, progress: Progress) -> Adapter:
    """Real speech teaches it to read past mishearings, but its marked actions are so terse that
    it learns to leave things out. So a second pass is all but wholly on the narrations.
    """
    layers = {
        name: (layer.in_features, layer.out_features)
        for name, layer in pretrained_t5(base_folder(BASE, REVISION)).named_modules()
        if isinstance(layer, nn.Linear) and _ADAPTED.match(name)
    }
    adapter = Adapter(AdapterConfig(base=BASE, revision=REVISION, rank=_RANK, layers=layers))
    for stage, pairs, rate in (
        ("learning to write instructions", broad_pairs, 1.5e-3),
        ("learning to leave nothing out", complete_pairs, 1e-3),
    ):
        teach(stage, adapter, pairs(corpus, random), rate, random, log, progress)
    return adapter


def broad_pairs(corpus: Corpus, random: Generator) -> list[Pair]:
    pairs: list[Pair] = []
    for lines in corpus.narrations:
        pairs += lessons.narration_pairs(lines)
        pairs += lessons.narration_pairs(lines, random)
        pairs += lessons.summary_pairs(lines)
    for item in corpus.narrated:
        if item.subtitles and (actions := corpus.actions.get(item.id)):
            pairs += lessons.marked_pairs(read_subtitles(item.subtitles), actions, random)
    return pairs + _matched(corpus, _MATCHED[0], random)


def complete_pairs(corpus: Corpus, random: Generator) -> list[Pair]:
    """By now it knows chatter, so half of that is left out."""
    pairs: list[Pair] = []
    for lines in corpus.narrations:
        retold = lessons.narration_pairs(lines, random)
        pairs += [pair for pair in retold if pair.answer != NOTHING or random.random() < 0.5]
        pairs += lessons.title_pairs(lines)
    return pairs + _matched(corpus, _MATCHED[1], random)


def _matched(corpus: Corpus, most: int, random: Generator) -> list[Pair]:
    pairs = [x for told in corpus.transcripts for x in lessons.matched_pairs(*told, random)]
    return [pairs[n] for n in random.permutation(len(pairs))[:most]]


def teach(
    stage: str,
    adapter: Adapter,
    pairs: Sequence[Pair],
    rate: float,
    random: Generator,
    log: Path,
    progress: Progress,
) -> None:
    """One pass over the pairs."""
    folder, device = base_folder(BASE, REVISION), chosen_device()
    base: Any = pretrained_t5(folder).to(device)
    for layer in list(base.modules()):
        if hasattr(layer, "act"):
            layer.act = nn.GELU("tanh")  # the same function, as one operation in place of eight
    adapter.to(device).attach(base)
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

    schedule = Schedule(1, math.ceil(len(rows) / _BATCH), rate)
    fit(stage, adapter, batches, terms, schedule, log, progress)
