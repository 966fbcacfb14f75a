"""The `titler` preset: it learns to write a labeller's titles, and to prefer true ones to false."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from conceptree.core.checkpoint import Checkpoint
from conceptree.core.progress import Progress, silent
from conceptree.encoders.branches import Branches
from conceptree.reading.own.adapter import Adapter
from conceptree.reading.own.prompts import NOTHING, readable
from conceptree.reading.own.title_prompts import END, Line, title_prompts
from conceptree.training.parts import own_copy, save_with
from conceptree.training.reader.base import SMOLLM, Base, fit_passes
from conceptree.training.reader.labels import (
    Judged,
    JudgedStep,
    Lessons,
    read_lessons,
    without_brackets,
)

_ADAPTED, _RANK = r"model\.layers\.(1[3-9]|2\d)\.(self_attn|mlp\.down)", 4
_RATE, _STEPS = 7e-4, 7  # the least in a batch
_OUTLINES = 80  # in each epoch, beside the graded videos
_WEAK = 0.3  # the worth of a title that is true, but not what its step is for

_Graded = dict[str, float]  # a step's titles, the labeller's first, with their worths from 0 to 1
_Prompt = tuple[list[Line], list[_Graded]]


class _Answer(NamedTuple):
    before: list[int]  # the place that each token follows
    tokens: list[int]
    worth: float


def train_titler(
    sources: Sequence[Path],
    out: Path,
    *,
    start: Checkpoint | None = None,
    epochs: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Path:
    """It goes on from the titler of `start`, if there is one."""
    lessons, known = read_lessons(sources), own_copy(start).titler if start else None
    base, random = Base(SMOLLM), np.random.default_rng(seed)
    torch.manual_seed(seed)
    adapter = (known or Adapter(base.adapter_config(_ADAPTED, _RANK))).to(base.device)
    adapter.attach(base.model)
    passes = [list(_batches(lessons, random)) for _ in range(epochs or 1)]

    def terms(batch: Sequence[_Prompt]) -> dict[str, Tensor]:
        return _terms(base, *_laid_out(base, batch))

    rate = _RATE / (2 if known else 1)
    fit_passes("learning to title", adapter, passes, terms, rate, out / "losses.jsonl", progress)
    return save_with(adapter, out)


def _batches(lessons: Lessons, random: Generator) -> Iterator[list[_Prompt]]:
    outlines, videos = lessons.outlines(), list(lessons.judged)
    for subject, steps in (outlines[n] for n in random.permutation(len(outlines))[:_OUTLINES]):
        actions = [list(map(without_brackets, own)) for title, own in steps if title]
        titles = [JudgedStep(actions=[], title=title) for title, _ in steps if title]
        videos.append(Judged(subject, actions, titles))
    batch: list[_Prompt] = []
    for video in (videos[n] for n in random.permutation(len(videos))):
        graded = map(_graded, video.steps)
        for lines in title_prompts(video.subject, video.actions):
            batch.append((lines, [next(graded) for line in lines if line.question]))
            if sum(len(steps) for _, steps in batch) >= _STEPS:
                yield batch
                batch = []
    if batch:
        yield batch


def _graded(step: JudgedStep) -> _Graded:
    """Only the head of each list of rivals, since each costs time."""
    own = readable(step.title) or NOTHING
    true = [(readable(x), 1.0) for x in step.good] + [(readable(x), _WEAK) for x in step.weak]
    rivals = [x for x in true if x[0] != own][:2] + [(readable(x), 0.0) for x in step.false[:3]]
    return {own: 1.0} | {text: worth for text, worth in rivals if text != own}


def _laid_out(base: Base, batch: Sequence[_Prompt]) -> tuple[Branches, list[list[_Answer]]]:
    branches, steps = Branches(), []
    for lines, graded in batch:
        ends = branches.ask(line.encoded(base.tokenizer) for line in lines)
        for end, titles in zip(ends, graded, strict=True):
            each = {base.tokenizer.encode(f" {x}{END}"): worth for x, worth in titles.items()}
            steps.append(
                [_Answer([end, *branches.add(end, x.ids[:-1])], x.ids, y) for x, y in each.items()]
            )
    return branches, steps


def _terms(base: Base, branches: Branches, steps: Sequence[Sequence[_Answer]]) -> dict[str, Tensor]:
    """The surprise of the labeller's words, and minus the log of the worth among the rivals."""
    whole = branches.between(0, len(branches.tokens))
    tokens, positions, seen = (torch.from_numpy(x).to(base.device)[None] for x in whole)
    read = sorted({place for step in steps for answer in step for place in answer.before})
    mask = torch.where(seen, 0, torch.finfo(torch.bfloat16).min / 2)[None]
    with base.precision():
        states = base.model.model(tokens, mask, positions, use_cache=False)[0]
        chances = base.model.lm_head(states[0, read]).float().log_softmax(1)
    totals = [
        torch.stack([chances[np.searchsorted(read, x.before), x.tokens].sum() for x in step])
        for step in steps
    ]
    logs = pad_sequence(totals, True, -torch.inf)
    worths = pad_sequence([logs.new_tensor([x.worth for x in step]) for step in steps], True)
    return {
        "words": -logs[:, 0].sum() / sum(len(step[0].tokens) for step in steps),
        "ranking": -(logs.log_softmax(1) + worths.log()).logsumexp(1).mean(),
    }
