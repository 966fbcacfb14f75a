"""Training the Captioner on demonstrations spliced together from recipes.

Few steps have a real picture or real speech. For the rest, one is imitated: the caption's own
vector, plus the error by which some real picture, or some real speech, missed its caption.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence

from conceptree.captions.captioner import OBSERVATIONS_PER_LOW, Captioner, nested_spans
from conceptree.core.progress import Progress
from conceptree.encoders.bridge import MEANING_DIM
from conceptree.training.loop import Schedule, fit
from conceptree.training.video.corpus import Step
from conceptree.training.video.embeddings import sentence_vectors
from conceptree.unhcle.losses import Batch, LossWeights, losses
from conceptree.unhcle.network import Padded

_STEPS_PER_BATCH = 64
_LENGTHS = (1, 1, 2, 4, 8)  # steps in a demonstration


class Sense:
    """Pictures or speech, in the Bridge's projection: real ones by caption, and imitations."""

    def __init__(self, ideals: dict[str, Tensor], pairs: Sequence[tuple[str, Tensor]]) -> None:
        self.ideals = ideals
        self.real = dict(pairs)
        real = torch.stack([vector for _, vector in pairs])
        ideal = torch.stack([ideals[text] for text, _ in pairs])
        self.likeness = (real * ideal).sum(1).mean()
        self.errors = real - self.likeness * ideal

    def of(self, step: Step, parts: Sequence[str], random: Generator) -> Tensor:
        """(parts * OBSERVATIONS_PER_LOW, dimension)."""
        if len(parts) == 1 and step.text in self.real and random.random() < 0.7:
            return self.real[step.text].expand(OBSERVATIONS_PER_LOW, -1)
        ideal = self.ideals[step.text].expand(len(parts), -1)
        if len(parts) > 1:
            ideal = normalize(ideal + 2 * torch.stack([self.ideals[part] for part in parts]))
        ideal = ideal.repeat_interleave(OBSERVATIONS_PER_LOW, dim=0)
        # One step's frames share a kitchen, so most of their error is the same.
        error = self.errors[random.integers(len(self.errors))]
        error = (
            error
            + random.uniform(0, 0.5)
            * self.errors[random.integers(len(self.errors), size=len(ideal))]
        )
        size = min(1.0, random.uniform(0.3, 1.6))
        return normalize(self.likeness * ideal + size * error)


class Lesson(NamedTuple):
    batch: Batch
    weights: LossWeights


def train_captioner(
    captioner: Captioner,
    recipes: Sequence[Sequence[Step]],
    senses: tuple[Sense, Sense],
    epochs: int,
    random: Generator,
    log: Path,
    progress: Progress,
) -> None:
    """`senses` are picture and speech."""
    _start_from_meanings(captioner)
    steps = [step for recipe in recipes for step in recipe]
    starts = torch.tensor([0, *(len(recipe) for recipe in recipes)]).cumsum(0).tolist()
    count = max(1, len(steps) // _STEPS_PER_BATCH)
    rooms = [(first, last) for first, last in pairwise(starts) for _ in range(last - first)]

    def lessons() -> Iterator[Lesson]:
        for number in range(count):
            length = int(random.choice(_LENGTHS))
            demonstrations = []
            for room in random.integers(len(rooms), size=_STEPS_PER_BATCH // length):
                first, last = rooms[room]
                start = random.integers(first, max(first, last - length) + 1)
                demonstrations.append(steps[start : min(start + length, last)])
            # The cross-modal terms triple a batch's cost, so only one batch in four has them.
            weights = (
                LossWeights(alpha=0, agreement=0) if number % 4 else LossWeights(agreement=0.3)
            )
            yield Lesson(_batch(captioner, demonstrations, senses, random), weights)

    def terms(lesson: Lesson) -> dict[str, Tensor]:
        return losses(captioner.network, *lesson)

    schedule = Schedule(epochs, count, 2.5e-3, 0.05)
    fit("learning captions", captioner.network, lessons, terms, schedule, log, progress)


@torch.no_grad()
def _start_from_meanings(captioner: Captioner) -> None:
    """Start concepts and words in MiniLM's space: most words occur too seldom to learn."""
    network, words = captioner.network, captioner.vocabulary.words
    table = network.cir.words.weight
    axes = nn.init.orthogonal_(torch.empty(MEANING_DIM, table.shape[1])).to(table.device)
    meanings = captioner.bridge.meaning(torch.from_numpy(sentence_vectors(words)).to(table.device))
    table[-len(words) :] = normalize(meanings @ axes + 0.5 * table[-len(words) :])
    stem = torch.cat([axes, axes / 2, axes / 2]).T * table.shape[1] ** 0.5
    network.stem.get_parameter("weight").copy_(stem)
    for name, parameter in network.oca.named_parameters():
        if name.endswith(("out_proj.weight", "linear2.weight")):
            parameter.mul_(0.1)  # so that each layer starts by passing its input on


def _batch(
    captioner: Captioner,
    demonstrations: Sequence[Sequence[Step]],
    senses: tuple[Sense, Sense],
    random: Generator,
) -> Batch:
    device = captioner.bridge.looks.device
    # A step of several actions is sometimes seen as one, as in a single still.
    parts = [
        [
            step.parts if random.random() < 0.55 else [str(random.choice(step.parts))]
            for step in steps
        ]
        for steps in demonstrations
    ]
    seen, heard = [], []
    for steps, step_parts in zip(demonstrations, parts, strict=True):
        luck = random.random()
        shown = [
            torch.cat([sense.of(*pair, random) for pair in zip(steps, step_parts, strict=True)])
            for sense in senses
        ]
        spoken = torch.from_numpy(random.random((len(shown[1]), 1)) < 0.9)
        seen.append(shown[0] * (luck < 0.72))
        heard.append(shown[1] * spoken * (luck > 0.5))
    lengths = [len(rows) for rows in seen]
    observations = captioner.bridge.observations(
        torch.cat(seen).to(device), torch.cat(heard).to(device)
    )

    def commentary(texts: Sequence[Sequence[str]]) -> Padded:
        counts = [len(each) for each in texts]
        rows = [
            torch.tensor(captioner.vocabulary.encode(text.split()))
            for each in texts
            for text in each
        ]
        return padded(pad_sequence(rows, batch_first=True).to(device), counts)

    def padded(rows: Tensor, counts: list[int]) -> Padded:
        values = pad_sequence(list(torch.split(rows, counts)), batch_first=True)
        return Padded(values, torch.tensor(counts, device=device))

    return Batch(
        padded(observations, lengths),
        commentary([[step.text for step in steps] for steps in demonstrations]),
        nested_spans([[len(each) for each in step_parts] for step_parts in parts], device),
        commentary([[part for each in step_parts for part in each] for step_parts in parts]),
    )
