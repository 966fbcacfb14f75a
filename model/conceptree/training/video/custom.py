"""The `collection` preset: a checkpoint for a user's own footage. It never reads true times.

1. Sentences of the commentary that are alike become one concept type. Where there is no
   commentary, the types are clusters of stretches between change points.
2. Each video's row of types is aligned to its frames, by what the type looks like in the others.
3. A segmenter learns to find those spans, and UNHCLE to tell their types and their words.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from conceptree.boundaries.change_points import kernel_split
from conceptree.captions.greedy import words_of
from conceptree.cooking.kitchen import clauses
from conceptree.core.checkpoint import save_checkpoint
from conceptree.core.clusters import kmeans
from conceptree.core.device import chosen_device
from conceptree.core.options import Options
from conceptree.core.progress import Progress, silent
from conceptree.core.weights import half_weights
from conceptree.observations import grid
from conceptree.observations.item import observe_item
from conceptree.training.batching import padded, padded_sentences
from conceptree.training.loop import Schedule, fit
from conceptree.training.video.alignment import align_commentaries
from conceptree.training.video.demonstrations import (
    Demonstration,
    read_demonstrations,
    training_items,
)
from conceptree.training.video.segmenter import SEGMENTER, Recording, train_segmenter, varied
from conceptree.unhcle.losses import Batch, LossWeights, losses
from conceptree.unhcle.network import NetworkConfig, nested_spans
from conceptree.unhcle.vocabulary import UNKNOWN, Vocabulary
from conceptree.video.custom.model import (
    LONGEST_CAPTION,
    OBSERVATIONS_PER_LOW,
    CollectionConfig,
    CollectionModel,
    bags,
)
from conceptree.video.frame_space import encoder_of

_EPOCHS = 30
_LEAST_EPOCH = 48  # videos: a smaller collection is repeated to fill an epoch
_BATCH = 4
_MOST_TYPES = 256
_CELLS_PER_STEP = 20
_NAMER = NetworkConfig(
    width=96,
    heads=4,
    layers=1,
    feedforward=128,
    low_per_high=2,
    observations_per_low=OBSERVATIONS_PER_LOW,
    observations_per_high=2,
    anchored=True,
)


class _Lesson(NamedTuple):
    """One video, with the spans that alignment gave its steps."""

    projected: grid.Vectors
    recording: Recording
    types: list[int]
    sentences: list[list[str]]  # empty without commentary


def train_collection(
    sources: Sequence[Path],
    out: Path,
    *,
    epochs: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Path:
    observe = partial(observe_item, options=Options(speech=False))
    videos = read_demonstrations(training_items(sources), observe, progress)
    torch.manual_seed(seed)
    random, log, epochs = np.random.default_rng(seed), out / "losses.jsonl", epochs or _EPOCHS
    model, types = _new_model(videos, random)
    lessons = _aligned(model, videos, types, progress)
    _fit_low_types(model, lessons, random)

    model.to(chosen_device())
    lessons *= math.ceil(_LEAST_EPOCH / len(lessons))
    examples = [partial(varied, lesson.recording, random) for lesson in lessons]
    train_segmenter("learning boundaries", model.picture, examples, epochs, random, log, progress)
    _train_namer(model, lessons, epochs, random, log, progress)
    path, encoder = out / "video.safetensors", encoder_of(videos[0].seen)
    return save_checkpoint(path, "video", encoder, model.config, half_weights(model)).path


def _new_model(
    videos: Sequence[Demonstration], random: Generator
) -> tuple[CollectionModel, list[list[int]]]:
    """The untrained model, and each video's row of types."""
    said = [text for video in videos for text in video.commentary]
    texts = sorted(set(said))
    vocabulary = Vocabulary.of(map(words_of, said), 2 if len(texts) > 1000 else 1)
    documents = Counter(n for text in texts for n in set(vocabulary.encode(words_of(text))))
    rarity = torch.tensor(
        [
            math.log1p(len(texts) / documents[n]) if n > UNKNOWN else 0
            for n in range(len(vocabulary))
        ]
    ).float()
    centres, type_of = np.zeros((0, len(vocabulary)), np.float32), {}
    if texts:
        count = min(max(64, len(said) // 5), _MOST_TYPES)
        centres, labels = kmeans(bags(texts, vocabulary, rarity).numpy(), count, random, tries=1)
        type_of = dict(zip(texts, labels.tolist(), strict=True))
    mute = iter(_clustered([video for video in videos if not video.commentary], random))
    types = [
        [type_of[text] for text in video.commentary] or [len(centres) + n for n in next(mute)]
        for video in videos
    ]

    frames = [video.seen.embeddings for video in videos]
    dimension = frames[0].shape[1]
    scene, changes = min(32, dimension), min(192, dimension)
    high_types = max(len(centres), 1 + max(map(max, types)))
    config = CollectionConfig(
        segmenter=SEGMENTER,
        namer=replace(
            _NAMER, observation_dim=scene + changes, vocabulary_size=len(vocabulary) if texts else 0
        ),
        dimension=dimension,
        scene_components=scene,
        words=vocabulary.words,
        told_types=len(centres),
        high_types=high_types,
        low_types=min(2 * high_types, _MOST_TYPES),
    )
    model = CollectionModel(config)
    model.space.fit(frames)
    model.changes.fit([grid.centred(each) for each in frames], whiten=True)
    model.rarity.copy_(rarity)
    model.type_words.copy_(normalize(torch.from_numpy(centres)))
    present = torch.tensor(np.array([np.isin(range(high_types), row) for row in types])).float()
    model.type_company.copy_(normalize(present.T @ present, p=1))
    return model, types


def _clustered(videos: Sequence[Demonstration], random: Generator) -> list[list[int]]:
    if not videos:
        return []
    stretches = []
    for _, seen, _ in videos:
        spans = kernel_split(seen, math.ceil(grid.cell_count(seen.length) / _CELLS_PER_STEP))
        edges = grid.frame_edges(seen.times, seen.length)
        stretches.append(
            grid.unit(grid.pooled(grid.centred(seen.embeddings), edges, np.array(spans)))
        )
    points = np.concatenate(stretches)
    _, labels = kmeans(points, min(math.ceil(2 * math.sqrt(len(points))), _MOST_TYPES), random)
    return [each.tolist() for each in np.split(labels, np.cumsum([*map(len, stretches)])[:-1])]


def _aligned(
    model: CollectionModel,
    videos: Sequence[Demonstration],
    types: list[list[int]],
    progress: Progress,
) -> list[_Lesson]:
    gridded = [
        Recording(
            grid.centred(seen.embeddings),
            grid.frame_edges(seen.times, seen.length),
            grid.even_spans(0, seen.length, max(grid.cell_count(seen.length), 2 * len(row))),
        )
        for (_, seen, _), row in zip(videos, types, strict=True)
    ]
    cells, names = [grid.pooled(*each) for each in gridded], [[*map(str, row)] for row in types]
    found, looks = align_commentaries(cells, names, progress)
    rows = [int(name) for name in looks.texts]
    model.type_looks[rows] = torch.from_numpy(looks.directions)
    model.type_log_lengths[rows] = torch.from_numpy(looks.log_lengths).float()
    return [
        _Lesson(
            model.project(video.seen.embeddings),
            each._replace(spans=cuts * each.edges[-1] / len(each.spans)),
            row,
            [words_of(text)[:LONGEST_CAPTION] for text in video.commentary],
        )
        for video, each, cuts, row in zip(videos, gridded, found, types, strict=True)
    ]


def _fit_low_types(model: CollectionModel, lessons: Sequence[_Lesson], random: Generator) -> None:
    halves = [
        model.observations(lesson.projected, lesson.recording.edges, lesson.recording.spans)
        for lesson in lessons
    ]
    centres, _ = kmeans(normalize(torch.cat(halves)).numpy(), model.config.low_types, random, 1)
    model.low_centres[: len(centres)] = normalize(torch.from_numpy(centres))


def _train_namer(
    model: CollectionModel,
    lessons: Sequence[_Lesson],
    epochs: int,
    random: Generator,
    log: Path,
    progress: Progress,
) -> None:
    # A batch has commentary for all of its videos, or for none.
    kinds = [[each for each in lessons if bool(each.sentences) == told] for told in (True, False)]

    def batches() -> Iterator[tuple[Batch, Tensor, LossWeights]]:
        groups = [
            [kind[row] for row in rows]
            for kind in filter(None, kinds)
            for rows in np.array_split(random.permutation(len(kind)), math.ceil(len(kind) / _BATCH))
        ]
        for number, index in enumerate(random.permutation(len(groups))):
            # The cross-modal terms triple a batch's cost, so only one batch in four has them.
            weights = LossWeights(alpha=0, agreement=0) if number % 4 else LossWeights(0.05, 1, 0.3)
            yield *_batch(model, groups[index], random), weights

    def terms(lesson: tuple[Batch, Tensor, LossWeights]) -> dict[str, Tensor]:
        batch, types, weights = lesson
        seen = model.namer.observe(batch.observations, batch.spans)
        logits = model.type_head(seen.high.values[seen.high.mask])
        named = {"types": cross_entropy(logits, types, label_smoothing=0.1)}
        if batch.commentary or weights.alpha:
            named |= losses(model.namer, batch, weights, seen)
        return named

    schedule = Schedule(epochs, sum(math.ceil(len(kind) / _BATCH) for kind in kinds), 5e-3, 0.1)
    trained = nn.ModuleList([model.namer, model.type_head])
    fit("learning types and words", trained, batches, terms, schedule, log, progress)


def _batch(
    model: CollectionModel, lessons: Sequence[_Lesson], random: Generator
) -> tuple[Batch, Tensor]:
    """Each video with some steps left out and the rest cropped, as a segmenter might find them."""
    observations, children, types, highs, lows = [], [], [], [], []
    for projected, recording, row, sentences in lessons:
        kept = np.flatnonzero(random.random(len(row)) < 0.85).tolist() or [0]
        spans = recording.spans[kept]
        spans = spans + np.diff(spans) * random.uniform(-0.1, 0.35, spans.shape) * (1, -1)
        spans = spans.clip(0, recording.edges[-1])
        counts = random.integers(1, 4, len(kept)).tolist()
        tiles = [grid.even_spans(a, b, count) for (a, b), count in zip(spans, counts, strict=True)]
        observations.append(model.observations(projected, recording.edges, np.concatenate(tiles)))
        children.append(counts)
        types += [row[step] for step in kept]
        if sentences:
            highs.append([sentences[step] for step in kept])
            lows.append([p for pair in zip(highs[-1], counts, strict=True) for p in _parts(*pair)])
    device = model.device
    batch = Batch(
        padded(observations, device), spans=nested_spans(children, OBSERVATIONS_PER_LOW, device)
    )
    if highs:
        high, low = (padded_sentences(each, model.vocabulary, device) for each in (highs, lows))
        batch = replace(batch, commentary=high, low_commentary=low)
    return batch, torch.tensor(types, device=device)


def _parts(sentence: list[str], count: int) -> list[list[str]]:
    """What to call each of a step's equal parts: the clause that falls there."""
    parts = clauses(sentence) if count > 1 else [sentence]
    return [parts[int((n + 0.5) * len(parts) / count)] for n in range(count)]
