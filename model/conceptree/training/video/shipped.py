"""The `video` preset, which trains all of the shipped checkpoint but its reader.

It never reads truth.jsonl.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from conceptree.boundaries.segmenter import Segmenter
from conceptree.core.checkpoint import save_checkpoint
from conceptree.core.device import chosen_device, quick_products
from conceptree.core.options import Options
from conceptree.core.progress import Progress, silent
from conceptree.core.weights import half_weights
from conceptree.datasets.collection import Item
from conceptree.encoders import siglip
from conceptree.encoders.bridge import OBSERVATION_DIM, Bridge
from conceptree.observations import grid
from conceptree.observations.item import observe_item
from conceptree.observations.speech import said_during
from conceptree.training.video.alignment import align_commentaries
from conceptree.training.video.bridge import fit_bridge
from conceptree.training.video.captioner import Sense, train_captioner
from conceptree.training.video.corpus import Corpus, read_corpus
from conceptree.training.video.embeddings import sentence_vectors, still_vectors, text_vectors
from conceptree.training.video.narration import Narrated, align_narrations
from conceptree.training.video.segmenter import SEGMENTER, Recording, train_segmenter, varied
from conceptree.training.video.sight import fit_sight
from conceptree.unhcle.network import NetworkConfig
from conceptree.unhcle.vocabulary import Vocabulary
from conceptree.video.shipped.model import ShippedConfig, ShippedModel

_CAPTIONER = NetworkConfig(
    observation_dim=OBSERVATION_DIM,
    width=224,
    heads=4,
    layers=1,
    feedforward=320,
    low_per_high=2,
    observations_per_low=1,
    observations_per_high=2,
    anchored=True,
)
_EPOCHS = {"picture": 60, "captions": 12}


@quick_products()
def train_video(
    sources: Sequence[Path],
    out: Path,
    *,
    epochs: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Path:
    corpus = read_corpus(sources)
    torch.manual_seed(seed)
    model = _new_model(corpus)
    log = out / "losses.jsonl"
    randoms = dict(zip(_EPOCHS, np.random.default_rng(seed).spawn(len(_EPOCHS)), strict=True))
    lengths = {part: epochs or usual for part, usual in _EPOCHS.items()}

    captions = corpus.captions()
    looks = torch.from_numpy(text_vectors(captions, progress))
    meanings = torch.from_numpy(sentence_vectors(captions, progress))
    stills = torch.from_numpy(still_vectors([still.image for still in corpus.stills], progress))
    bridge = model.captioner.bridge
    fit_bridge(bridge, looks, meanings, stills)
    narrated = align_narrations(corpus.narrated, bridge, progress)
    senses = _senses(
        corpus, narrated, bridge, dict(zip(captions, looks, strict=True)), stills, progress
    )

    model.to(chosen_device())
    recipes = corpus.commentaries + corpus.recipes
    train_captioner(
        model.captioner, recipes, senses, lengths["captions"], randoms["captions"], log, progress
    )
    train_picture(model.picture, corpus.filmed, randoms["picture"], log, epochs, progress)
    model.drop_training_parts()
    model.sight = fit_sight(corpus, stills)
    model.config.sight = model.sight.config
    path = out / "video.safetensors"
    return save_checkpoint(path, "video", siglip.NAME, model.config, half_weights(model)).path


def train_picture(
    segmenter: Segmenter,
    items: Sequence[Item],
    random: np.random.Generator,
    log: Path,
    epochs: int | None = None,
    progress: Progress = silent,
) -> None:
    examples = [partial(varied, each, random) for each in _aligned_recordings(items, progress)]
    stage = "learning boundaries in picture"
    train_segmenter(stage, segmenter, examples, epochs or _EPOCHS["picture"], random, log, progress)


def _new_model(corpus: Corpus) -> ShippedModel:
    texts = {step.text for steps in corpus.commentaries + corpus.recipes for step in steps}
    vocabulary = Vocabulary.of((text.split() for text in texts), 2 if len(texts) > 1000 else 1)
    captions = len(corpus.captions())
    config = ShippedConfig(
        picture=SEGMENTER,
        captioner=replace(_CAPTIONER, vocabulary_size=len(vocabulary)),
        words=vocabulary.words,
        prototypes=min(3072, math.ceil(captions / 2)),
    )
    return ShippedModel(config)


def _aligned_recordings(items: Sequence[Item], progress: Progress) -> list[Recording]:
    """Items are aligned among those of their own feature size."""
    by_size: dict[int, list[tuple[Recording, list[str]]]] = {}
    for item in items:
        seen = observe_item(item, Options(speech=False), progress=progress)
        frames, edges = grid.centred(seen.embeddings), grid.frame_edges(seen.times, seen.length)
        steps = item.commentary or []
        cells = grid.even_spans(0, seen.length, max(grid.cell_count(seen.length), 2 * len(steps)))
        by_size.setdefault(frames.shape[1], []).append((Recording(frames, edges, cells), steps))
    recordings = []
    for alike in by_size.values():
        videos = [grid.pooled(*recording) for recording, _ in alike]
        found, _ = align_commentaries(videos, [steps for _, steps in alike], progress)
        recordings += [
            recording._replace(spans=cuts * recording.edges[-1] / len(recording.spans))
            for (recording, _), cuts in zip(alike, found, strict=True)
        ]
    return recordings


def _senses(
    corpus: Corpus,
    narrated: Sequence[Narrated],
    bridge: Bridge,
    embedded: dict[str, Tensor],
    stills: Tensor,
    progress: Progress,
) -> tuple[Sense, Sense]:
    steps = [step for recipe in corpus.commentaries + corpus.recipes for step in recipe]
    texts = sorted(
        {text for step in steps for text in (step.text, *step.parts)}
        | {still.text for still in corpus.stills}
        | {text for video in narrated for text in video.steps}
    )
    sentences = torch.from_numpy(sentence_vectors(texts, progress))
    meanings = dict(zip(texts, bridge.meaning(sentences), strict=True))

    # SigLIP takes 40 times as long as MiniLM over a sentence, so the rest are regressed from it.
    known = torch.tensor([text in embedded for text in texts])
    x = sentences - sentences[known].mean(0)
    y = bridge.picture_text(torch.stack([embedded[text] for text in texts if text in embedded]))
    gram = x[known].T @ x[known] + 0.1 * torch.eye(x.shape[1])
    looks = normalize(x @ torch.linalg.solve(gram, x[known].T @ y))
    looks[known] = y
    pictures = list(
        zip([still.text for still in corpus.stills], bridge.picture(stills), strict=True)
    )

    told = [
        (text, said_during(video.speech.phrases, start, end))
        for video in narrated
        for text, (start, end) in zip(video.steps, video.spans, strict=True)
    ]
    heard = bridge.meaning(torch.from_numpy(sentence_vectors([said for _, said in told], progress)))
    spoken = [(text, vector) for (text, _), vector in zip(told, heard, strict=True)]
    # Where speech and caption differ most, the alignment was probably wrong.
    spoken.sort(key=lambda pair: -float(meanings[pair[0]] @ pair[1]))
    return (
        Sense(dict(zip(texts, looks, strict=True)), pictures),
        Sense(meanings, spoken[: math.ceil(0.85 * len(spoken))]),
    )
