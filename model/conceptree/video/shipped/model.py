"""The shipped video checkpoint: what parts and names a picture, the reader and the grouper."""

from functools import cached_property
from typing import Literal

from pydantic import BaseModel, JsonValue
from torch import nn

from conceptree.boundaries.grouper import Grouper, GrouperConfig
from conceptree.boundaries.segmenter import Segmenter
from conceptree.captions.sight import Sight, SightConfig
from conceptree.cooking.scenes import OFF_TASK, ON_TASK
from conceptree.core.hierarchy import Notice
from conceptree.encoders.bridge import Bridge
from conceptree.observations.record import Observations
from conceptree.reading.own import OwnReader
from conceptree.reading.weights import ReaderConfig, ReaderWeights
from conceptree.unhcle.network import NetworkConfig
from conceptree.video.shipped.reading import ShippedReading

_PART_REPLACED = Notice(
    code="part_replaced",
    message="This checkpoint has parts for speech and wording of a kind that is no longer used, so "
    "the shipped reader and grouper took their place.",
)


class ShippedConfig(BaseModel):
    design: Literal["steps"] = "steps"
    picture: NetworkConfig
    prototypes: int
    # A checkpoint that lacks one of these uses the shipped checkpoint's.
    sight: SightConfig | None = None
    reader: ReaderConfig | None = None
    grouper: GrouperConfig | None = None
    captioner: JsonValue = None  # in an earlier release's checkpoint, and of no use


class ShippedModel(nn.Module):
    ignored_options: tuple[str, ...] = ()

    def __init__(self, config: ShippedConfig) -> None:
        super().__init__()
        self.config = config
        self.picture = Segmenter(config.picture)
        self.bridge = Bridge(config.prototypes, len(OFF_TASK + ON_TASK))
        self.sight = config.sight and Sight(config.sight)
        self.reader = config.reader and ReaderWeights(config.reader)
        self.grouper = config.grouper and Grouper(config.grouper)

    def drop_training_parts(self) -> None:
        """What only the losses use: COR, and all of the picture's network but its encoder."""
        picture = self.picture.network
        del picture.cr, picture.cor_low, picture.cor_high, picture.oca.high, picture.oca.low.decoder
        if self.grouper:
            self.grouper.drop_training_parts()

    @cached_property
    def own_reader(self) -> OwnReader:
        assert self.reader
        return OwnReader.of(self.reader)

    def read(self, seen: Observations, draft: bool) -> ShippedReading:
        assert self.sight
        parts = self.picture, self.bridge, self.sight, self.own_reader, self.grouper
        reading = ShippedReading(*parts, seen, draft)
        if self.config.captioner and reading.footage.speech:
            reading.warnings.append(_PART_REPLACED)
        return reading
