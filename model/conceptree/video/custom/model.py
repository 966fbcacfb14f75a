"""The `collection` preset's model: boundaries, concept types and words of one collection."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import torch
from pydantic import BaseModel
from torch import Tensor, nn
from torch.nn.functional import normalize

from conceptree.boundaries.segmenter import Segmenter
from conceptree.captions.greedy import words_of
from conceptree.features.observed_video import Seconds
from conceptree.observations import grid
from conceptree.observations.grid import Vectors
from conceptree.unhcle.network import UNHCLE, NetworkConfig
from conceptree.unhcle.vocabulary import Vocabulary
from conceptree.video.frame_space import FrameSpace

LONGEST_CAPTION = 32  # words
OBSERVATIONS_PER_LOW = 2


class CollectionConfig(BaseModel):
    design: Literal["collection"] = "collection"
    segmenter: NetworkConfig
    namer: NetworkConfig
    dimension: int  # of a frame
    scene_components: int  # the rest of an observation is how the frame differs from its video
    words: list[str]
    told_types: int  # the first types, which commentary named; the others are clusters of frames
    high_types: int
    low_types: int


class CollectionModel(nn.Module):
    rarity: Tensor  # (vocabulary,) inverse document frequencies
    type_words: Tensor  # (told types, vocabulary): unit bags of words
    type_looks: Tensor  # (high types, dimension): the directions in which centred cells show them
    type_log_lengths: Tensor
    type_company: Tensor  # (high types, high types): each one's share in the videos that have one
    low_centres: Tensor

    def __init__(self, config: CollectionConfig) -> None:
        super().__init__()
        self.config = config
        self.vocabulary = Vocabulary(config.words)
        observed, width = config.namer.observation_dim, config.namer.width
        self.space = FrameSpace(config.dimension, config.scene_components)
        self.changes = FrameSpace(config.dimension, observed - config.scene_components)
        self.picture = Segmenter(config.segmenter)
        self.namer = UNHCLE(
            config.namer, nn.Sequential(nn.Dropout(0.3), nn.Linear(observed, width))
        )
        self.type_head = nn.Linear(width, config.high_types)
        self.register_buffer("rarity", torch.zeros(len(self.vocabulary)))
        self.register_buffer("type_words", torch.zeros(config.told_types, len(self.vocabulary)))
        self.register_buffer("type_looks", torch.zeros(config.high_types, config.dimension))
        self.register_buffer("type_log_lengths", torch.zeros(config.high_types))
        self.register_buffer("type_company", torch.zeros(config.high_types, config.high_types))
        self.register_buffer("low_centres", torch.zeros(config.low_types, observed))

    @property
    def device(self) -> torch.device:
        return self.rarity.device

    def project(self, frames: Vectors) -> Vectors:
        """(frames, observation_dim) of one video."""
        parts = 2 * self.space.project(frames), 12 * self.changes.project(grid.centred(frames))
        return torch.cat(parts, dim=1).cpu().numpy()

    def observations(self, projected: Vectors, edges: Seconds, lows: Seconds) -> Tensor:
        """OBSERVATIONS_PER_LOW rows for each low span."""
        cuts = np.linspace(lows[:, 0], lows[:, 1], OBSERVATIONS_PER_LOW + 1, axis=1)
        spans = np.stack([cuts[:, :-1].ravel(), cuts[:, 1:].ravel()], axis=1)
        return torch.from_numpy(grid.pooled(projected, edges, spans)).to(self.device)


def bags(texts: Sequence[str], vocabulary: Vocabulary, rarity: Tensor) -> Tensor:
    """(texts, vocabulary): unit vectors of each text's words, in which rare words count most."""
    present = rarity.new_zeros(len(texts), len(vocabulary))
    for row, text in zip(present, texts, strict=True):
        row[vocabulary.encode(words_of(text))] = 1
    return normalize(present * rarity)
