"""The shipped video checkpoint: two networks that find concepts, and one that names them."""

from typing import Literal

from pydantic import BaseModel
from torch import nn

from conceptree.boundaries.narration import CONTENT_DIM
from conceptree.boundaries.segmenter import Segmenter
from conceptree.captions.captioner import Captioner
from conceptree.cooking.scenes import OFF_TASK, ON_TASK
from conceptree.cooking.wording import VERBS
from conceptree.encoders.bridge import Bridge
from conceptree.observations.record import Observations
from conceptree.unhcle.network import NetworkConfig
from conceptree.unhcle.vocabulary import Vocabulary
from conceptree.video.shipped.reading import ShippedReading


class ShippedConfig(BaseModel):
    design: Literal["steps"] = "steps"
    picture: NetworkConfig
    speech: NetworkConfig
    captioner: NetworkConfig
    words: list[str]
    prototypes: int
    types: int


class ShippedModel(nn.Module):
    ignored_options: tuple[str, ...] = ()

    def __init__(self, config: ShippedConfig) -> None:
        super().__init__()
        self.config = config
        self.picture = Segmenter(config.picture)
        self.speech = Segmenter(config.speech, CONTENT_DIM)
        bridge = Bridge(config.prototypes, len(OFF_TASK + ON_TASK))
        vocabulary = Vocabulary(config.words)
        self.captioner = Captioner(config.captioner, vocabulary, bridge, config.types, VERBS)

    def read(self, seen: Observations, draft: bool) -> ShippedReading:
        return ShippedReading(self.picture, self.speech, self.captioner, seen, draft)
