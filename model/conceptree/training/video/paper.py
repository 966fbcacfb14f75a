"""The `paper` and `paper-small` presets: UNHCLE trained as published."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from conceptree.captions.greedy import words_of
from conceptree.core.checkpoint import Checkpoint, save_checkpoint
from conceptree.core.clusters import kmeans
from conceptree.core.device import chosen_device
from conceptree.core.errors import ConceptreeError
from conceptree.core.options import Options
from conceptree.core.progress import Progress, silent
from conceptree.core.weights import half_weights
from conceptree.datasets.collection import Item
from conceptree.downloads.hub import reporting_to
from conceptree.encoders import bert, resnet
from conceptree.observations.evenly import observe_evenly
from conceptree.observations.grid import Vectors
from conceptree.observations.item import observe_item
from conceptree.observations.record import Observations
from conceptree.training.batching import padded, padded_sentences
from conceptree.training.loop import Schedule, fit
from conceptree.training.video.demonstrations import (
    Demonstration,
    read_demonstrations,
    training_items,
)
from conceptree.unhcle.losses import Batch, LossWeights, losses
from conceptree.unhcle.network import NetworkConfig
from conceptree.unhcle.variants import VARIANTS, VariantName
from conceptree.unhcle.vocabulary import Vocabulary
from conceptree.video.frame_space import encoder_of
from conceptree.video.paper import PaperConfig, PaperModel, even_sample


@dataclass(frozen=True)
class Setup:
    """The defaults are the published sizes and schedule."""

    variant: VariantName = "unhcle-commentary"
    network: NetworkConfig = NetworkConfig()  # noqa: RUF009 (it is frozen)
    encoder: str = resnet.RESNET34  # for videos; features are taken as they are
    components: int | None = None  # principal components of the frames, if not the whole frames
    frames: int = 200
    longest_sentence: int = 32
    epochs: int = 100
    batch: int = 128
    at_once: int = 4  # how many of a batch's videos are in memory together
    learning_rate: float = 1e-5


PUBLISHED = Setup()
SMALL = Setup(
    network=NetworkConfig(width=64, heads=4, layers=1, feedforward=128, dropout=0.0),
    encoder=resnet.RESNET18,
    components=32,
    longest_sentence=10,
    epochs=20,
    batch=2,
    at_once=2,
    learning_rate=2e-3,
)

SETUPS = {"paper": PUBLISHED, "paper-small": SMALL}


def train_paper(
    sources: Sequence[Path],
    out: Path,
    setup: Setup = PUBLISHED,
    *,
    seed: int = 0,
    progress: Progress = silent,
) -> Path:
    items = training_items(sources)
    demonstrations = read_demonstrations(items, lambda item: observe_for(item, setup), progress)
    return fit_paper(demonstrations, out, setup, seed, progress).path


def observe_for(item: Item, setup: Setup) -> Observations:
    if item.video and not item.features:
        return observe_evenly(item.video, setup.encoder, setup.frames)
    return observe_item(item, Options(speech=False))


def fit_paper(
    demonstrations: Sequence[Demonstration], out: Path, setup: Setup, seed: int, progress: Progress
) -> Checkpoint:
    variant, device = VARIANTS[setup.variant], chosen_device()
    if variant.commentary and (
        mute := [each.name for each in demonstrations if not each.commentary]
    ):
        raise ConceptreeError(
            "missing_training_data",
            f"The variant {setup.variant} needs commentary for every item, and {mute[0]} has none. "
            "Add it, or choose a variant without commentary, such as unhcle.",
        )
    frames = np.stack([even_sample(each.seen, setup.frames) for each in demonstrations])
    texts = sorted({text for each in demonstrations for text in each.commentary})
    sentences = {text: words_of(text)[: setup.longest_sentence] for text in texts}
    vocabulary = Vocabulary.of(sentences.values() if variant.commentary else [])
    vectors: dict[str, Tensor] = {}
    if variant.commentary and variant.hierarchy != "flat":
        with reporting_to(progress):
            embedded = bert.embed_words(texts, setup.longest_sentence, progress)
        vectors = dict(zip(texts, embedded, strict=True))

    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    model = PaperModel(config_of(setup, frames.shape[2], vocabulary))
    model.space.fit(list(frames))
    model.to(device)

    def batch_of(rows: Sequence[int]) -> Batch:
        batch = Batch(model.observations(frames[rows]))
        told = [demonstrations[row].commentary for row in rows]
        if variant.commentary:
            words = [[sentences[text] for text in each] for each in told]
            batch = replace(batch, commentary=padded_sentences(words, vocabulary, device))
        if vectors:
            runs = [torch.cat([vectors[text] for text in each]).float() for each in told]
            batch = replace(batch, word_vectors=padded(runs, device))
        return batch

    def batches() -> Iterator[Batch]:
        order = random.permutation(len(frames)).tolist()
        for start in range(0, len(order), setup.at_once):
            yield batch_of(order[start : start + setup.at_once])

    def terms(batch: Batch) -> dict[str, Tensor]:
        return losses(model.network, batch, LossWeights(low_alignment=variant.low_alignment))

    schedule = Schedule(
        setup.epochs,
        math.ceil(len(frames) / setup.at_once),
        setup.learning_rate,
        weight_decay=0.0,
        plain=True,
        batches_per_step=max(1, setup.batch // setup.at_once),
    )
    fit(
        "learning concepts", model.network, batches, terms, schedule, out / "losses.jsonl", progress
    )
    _fit_types(model, frames, random)
    encoder, path = encoder_of(demonstrations[0].seen), out / "video.safetensors"
    return save_checkpoint(path, "video", encoder, model.config, half_weights(model))


def config_of(setup: Setup, dimension: int, vocabulary: Vocabulary) -> PaperConfig:
    variant = VARIANTS[setup.variant]
    return PaperConfig(
        variant=setup.variant,
        network=replace(
            setup.network,
            observation_dim=min(setup.components or dimension, dimension),
            hierarchy=variant.hierarchy,
            vocabulary_size=len(vocabulary) if variant.commentary else 0,
            word_dim=bert.DIMENSION if variant.commentary else 0,
        ),
        dimension=dimension,
        frames=setup.frames,
        words=vocabulary.words,
        longest_sentence=setup.longest_sentence,
    )


def _fit_types(model: PaperModel, frames: Vectors, random: np.random.Generator) -> None:
    """The paper has no concept types, and an analysis needs them: they are clusters of concepts."""
    found = [model.abstract(video) for video in frames[random.permutation(len(frames))[:500]]]
    for level in found[0]:
        vectors = torch.cat([video[level][0] for video in found]).cpu().numpy()
        types = model.types[int(level == "high")]
        centres, _ = kmeans(vectors, min(len(types), math.ceil(len(vectors) / 4)), random, tries=1)
        types.copy_(torch.from_numpy(np.resize(centres, tuple(types.shape))))
