"""The shipped video checkpoint: a segmenter and the parts that name a picture, and the reader."""

from functools import cached_property
from typing import Literal

from pydantic import BaseModel, JsonValue
from torch import nn

from conceptree.boundaries.segmenter import Segmenter
from conceptree.captions.captioner import Captioner
from conceptree.captions.sight import Sight, SightConfig
from conceptree.cooking.scenes import OFF_TASK, ON_TASK
from conceptree.core.hierarchy import Notice
from conceptree.encoders.bridge import Bridge
from conceptree.observations.record import Observations
from conceptree.reading.own import OwnReader
from conceptree.reading.weights import ReaderConfig, ReaderWeights
from conceptree.unhcle.network import NetworkConfig
from conceptree.unhcle.vocabulary import Vocabulary
from conceptree.video.shipped.reading import ShippedReading

_WRITER_REPLACED = Notice(
    code="part_replaced",
    message="This checkpoint has a writer of a kind that is no longer used, so the shipped reader "
    "took its place.",
)


class ShippedConfig(BaseModel):
    design: Literal["steps"] = "steps"
    picture: NetworkConfig
    captioner: NetworkConfig
    words: list[str]
    prototypes: int
    # A checkpoint that lacks one of these uses the shipped checkpoint's.
    sight: SightConfig | None = None
    reader: ReaderConfig | None = None
    adapter: JsonValue = None  # a writer that no reader can use


class ShippedModel(nn.Module):
    ignored_options: tuple[str, ...] = ()

    def __init__(self, config: ShippedConfig) -> None:
        super().__init__()
        self.config = config
        self.picture = Segmenter(config.picture)
        bridge = Bridge(config.prototypes, len(OFF_TASK + ON_TASK))
        vocabulary = Vocabulary(config.words)
        self.captioner = Captioner(config.captioner, vocabulary, bridge)
        self.sight = config.sight and Sight(config.sight)
        self.reader = config.reader and ReaderWeights(config.reader)

    def drop_training_parts(self) -> None:
        """What only the losses use: ICA, CR, COR, and the segmenter's OCA but its encoder."""
        for network in (self.picture.network, self.captioner.network):
            for name in {"ica", "cr", "cor_low", "cor_high"} & dict(
                network.named_children()
            ).keys():
                delattr(network, name)
        del self.picture.network.oca.high, self.picture.network.oca.low.decoder

    @cached_property
    def own_reader(self) -> OwnReader:
        assert self.reader
        return OwnReader.of(self.reader)

    def read(self, seen: Observations, draft: bool) -> ShippedReading:
        assert self.sight
        parts = self.picture, self.captioner, self.sight, self.own_reader
        reading = ShippedReading(*parts, seen, draft)
        if self.config.adapter and reading.footage.speech:
            reading.warnings.append(_WRITER_REPLACED)
        return reading
