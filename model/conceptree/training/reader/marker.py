"""Training the marker."""

import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from conceptree.core.progress import Progress
from conceptree.language.scripts import ends_sentence
from conceptree.reading.own.marks import Marks, encoded
from conceptree.reading.own.weights import MarkerWeights
from conceptree.training.loop import Schedule, fit
from conceptree.training.reader.base import Base, like_lengths
from conceptree.training.reader.labels import Lessons, unpunctuated
from conceptree.training.reader.targets import Marked, marked_actions, marked_speech, marked_talk

_ADAPTED, _RANK = r"encoder\.block\.([4-9]|1[01])\.", 16
_EPOCHS, _BATCH, _RATE = 2, 4, 1.5e-3
_WINDOW = 160  # words
_UNPUNCTUATED = 0.15  # of the windows of speech
_WITH_AN_ADVERT = 0.15  # of real transcripts, so that an advert is known by more than its style
# Marks that few words have count for more.
_WEIGHTS = Marks(1.0, 2.0, 3.0, 4.0, 1.0, 3.0, 3.0, 1.0, 1.0, 6.0)


def train_marker(
    lessons: Lessons,
    start: MarkerWeights | None,
    epochs: int | None,
    seed: int,
    log: Path,
    progress: Progress,
) -> MarkerWeights:
    base, random = Base(), np.random.default_rng(seed)
    torch.manual_seed(seed)
    marker = (start or MarkerWeights(base.adapter_config(_ADAPTED, _RANK))).to(base.device)
    marker.adapter.attach(base.model)
    # What was invented is rare and short, so it is shown twice as often.
    transcripts = [*lessons.labelled, *(each for each in lessons.labelled if each.invented)]
    spoken = [(transcript, marked_speech(transcript)) for transcript in transcripts]
    others = [*map(marked_actions, lessons.outlines()), *map(marked_talk, lessons.chaptered)]
    adverts = [
        Marked(said.subject, said.words[x.start : x.end], said.marks[x.start : x.end])
        for transcript, said in spoken
        for x in transcript.labels
        if x.kind == "advert"
    ]

    def drawn() -> list[tuple[Tensor, Tensor]]:
        texts, rows = [*others], []
        for transcript, said in spoken:
            if adverts and not transcript.invented and random.random() < _WITH_AN_ADVERT:
                said = _interrupted(said, adverts[random.integers(len(adverts))], random)
            texts.append(said)
        for subject, words, marks in [x for text in texts for x in _windows(text, random)]:
            bare = subject == "Speech:" and random.random() < _UNPUNCTUATED
            ids, owners = encoded(base.tokenizer, subject, unpunctuated(words) if bare else words)
            unknown = np.full_like(marks[:1], np.nan)  # where an owner of -1 looks
            rows.append((torch.tensor(ids), torch.tensor(np.vstack([marks, unknown])[owners])))
        return [rows[n] for n in random.permutation(len(rows))]

    passes = [drawn() for _ in range(epochs or _EPOCHS)]
    count, remaining = min(map(len, passes)), iter(passes)

    def batches() -> Iterator[tuple[Tensor, Tensor]]:
        rows = next(remaining)[:count]
        for batch in like_lengths([len(ids) for ids, _ in rows], _BATCH, random):
            ids, marks = map(list, zip(*(rows[n] for n in batch), strict=True))
            yield (
                pad_sequence(ids, batch_first=True).to(base.device),
                pad_sequence(marks, batch_first=True, padding_value=np.nan).to(base.device),
            )

    def terms(batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
        ids, marks = batch
        with base.precision():
            states = base.model.encoder(ids, attention_mask=ids > 0).last_hidden_state
        logits = marker.head(states.float())
        losses = binary_cross_entropy_with_logits(logits, marks.nan_to_num(), reduction="none")
        means = (losses * marks.isfinite()).mean((0, 1))
        return {name: w * x for name, w, x in zip(Marks._fields, _WEIGHTS, means, strict=True)}

    schedule = Schedule(len(passes), math.ceil(count / _BATCH), _RATE / (2 if start else 1))
    fit("learning to mark", marker, batches, terms, schedule, log, progress)
    return marker


def _windows(marked: Marked, random: Generator) -> Iterator[Marked]:
    """About even parts, cut elsewhere on every call."""
    size = len(marked.words)
    edges = np.linspace(0, size, math.ceil(size / _WINDOW) + 1)
    edges[1:-1] += random.uniform(-_WINDOW / 4, _WINDOW / 4)
    for start, end in pairwise(edges.astype(int)):
        yield Marked(marked.subject, marked.words[start:end], marked.marks[start:end])


def _interrupted(said: Marked, advert: Marked, random: Generator) -> Marked:
    at = random.choice([0, *(n for n, word in enumerate(said.words, 1) if ends_sentence(word))])
    words = [*said.words[:at], *advert.words, *said.words[at:]]
    return Marked(said.subject, words, np.vstack([said.marks[:at], advert.marks, said.marks[at:]]))
