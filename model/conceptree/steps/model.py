"""The shipped video checkpoint: two networks that find concepts, and one that names them."""

from functools import lru_cache
from typing import Literal

import torch
from pydantic import BaseModel
from torch import nn

from conceptree.device import chosen_device
from conceptree.encoders import siglip
from conceptree.errors import ConceptreeError
from conceptree.steps.captioner import Captioner
from conceptree.steps.narration import CONTENT_DIM
from conceptree.steps.segmenter import Segmenter
from conceptree.unhcle.checkpoint import Checkpoint
from conceptree.unhcle.network import NetworkConfig
from conceptree.unhcle.vocabulary import Vocabulary
from conceptree.unhcle.weights import load_weights


class VideoConfig(BaseModel):
    design: Literal["steps"] = "steps"
    picture: NetworkConfig
    speech: NetworkConfig
    captioner: NetworkConfig
    words: list[str]
    prototypes: int
    types: int


class VideoModel(nn.Module):
    def __init__(self, config: VideoConfig) -> None:
        super().__init__()
        self.config = config
        self.picture = Segmenter(config.picture)
        self.speech = Segmenter(config.speech, CONTENT_DIM)
        self.captioner = Captioner(
            config.captioner, Vocabulary(config.words), config.prototypes, config.types
        )

    @property
    def device(self) -> torch.device:
        return self.captioner.rarity.device


@lru_cache(maxsize=2)
def load_model(checkpoint: Checkpoint) -> VideoModel:
    if checkpoint.encoder != siglip.NAME:
        raise ConceptreeError(
            "wrong_encoder",
            f"{checkpoint.name} was trained on {checkpoint.encoder}, not on {siglip.NAME}.",
        )
    config, weights = checkpoint.load(VideoConfig)
    model = VideoModel(config)
    load_weights(model, weights, checkpoint)
    return model.to(chosen_device()).eval()
