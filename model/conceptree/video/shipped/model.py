"""The shipped video checkpoint: two networks that find concepts, and the parts that name them."""

from functools import cached_property
from typing import Literal

from pydantic import BaseModel
from torch import nn

from conceptree.boundaries.narration import CONTENT_DIM
from conceptree.boundaries.segmenter import Segmenter
from conceptree.captions.adapter import Adapter, AdapterConfig
from conceptree.captions.captioner import Captioner
from conceptree.captions.sight import Sight, SightConfig
from conceptree.captions.writer import Writer
from conceptree.cooking.scenes import OFF_TASK, ON_TASK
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
    # A checkpoint that lacks one of these uses the shipped checkpoint's.
    sight: SightConfig | None = None
    adapter: AdapterConfig | None = None


class ShippedModel(nn.Module):
    ignored_options: tuple[str, ...] = ()

    def __init__(self, config: ShippedConfig) -> None:
        super().__init__()
        self.config = config
        self.picture = Segmenter(config.picture)
        self.speech = Segmenter(config.speech, CONTENT_DIM)
        bridge = Bridge(config.prototypes, len(OFF_TASK + ON_TASK))
        vocabulary = Vocabulary(config.words)
        self.captioner = Captioner(config.captioner, vocabulary, bridge)
        self.sight = config.sight and Sight(config.sight)
        self.adapter = config.adapter and Adapter(config.adapter)

    def drop_training_parts(self) -> None:
        """What only the losses use: ICA, CR, COR, and all of a segmenter's OCA but its encoder."""
        for network in (self.picture.network, self.speech.network, self.captioner.network):
            for name in {"ica", "cr", "cor_low", "cor_high"} & dict(
                network.named_children()
            ).keys():
                delattr(network, name)
        for segmenter in (self.picture, self.speech):
            del segmenter.network.oca.high, segmenter.network.oca.low.decoder

    @cached_property
    def writer(self) -> Writer | None:
        return Writer(self.adapter) if self.adapter else None

    def read(self, seen: Observations, draft: bool) -> ShippedReading:
        assert self.sight
        parts = self.picture, self.speech, self.captioner, self.sight, self.writer
        return ShippedReading(*parts, seen, draft)
