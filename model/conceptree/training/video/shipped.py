"""The `video` preset, which trains the parts of the shipped checkpoint that work on pictures.

It never reads truth.jsonl.
"""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch

from conceptree.boundaries.segmenter import Segmenter
from conceptree.core.checkpoint import save_checkpoint
from conceptree.core.device import chosen_device, quick_products
from conceptree.core.options import Options
from conceptree.core.progress import Progress, silent
from conceptree.core.weights import half_weights
from conceptree.datasets.collection import Item
from conceptree.encoders import siglip
from conceptree.observations import grid
from conceptree.observations.item import observe_item
from conceptree.training.video.alignment import align_commentaries
from conceptree.training.video.corpus import read_corpus
from conceptree.training.video.embeddings import sentence_vectors, still_vectors, text_vectors
from conceptree.training.video.joint_embedding import fit_joint_embedding
from conceptree.training.video.picture_classifier import fit_classifier
from conceptree.training.video.segmenter import SEGMENTER, Recording, train_segmenter, varied
from conceptree.video.shipped.model import ShippedConfig, ShippedModel

_EPOCHS = 60
_PROTOTYPES = 3072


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
    captions = corpus.captions()
    prototypes = min(_PROTOTYPES, math.ceil(len(captions) / 2))
    model = ShippedModel(ShippedConfig(picture=SEGMENTER, prototypes=prototypes))
    looks = torch.from_numpy(text_vectors(captions, progress))
    meanings = torch.from_numpy(sentence_vectors(captions, progress))
    stills = torch.from_numpy(still_vectors([still.image for still in corpus.stills], progress))
    fit_joint_embedding(model.bridge, looks, meanings, stills)
    model.to(chosen_device())
    (random,) = np.random.default_rng(seed).spawn(1)
    train_picture(model.picture, corpus.filmed, random, out / "losses.jsonl", epochs, progress)
    model.drop_training_parts()
    model.sight = fit_classifier(corpus, stills)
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
    train_segmenter(stage, segmenter, examples, epochs or _EPOCHS, random, log, progress)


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
