"""The shipped video checkpoint: what parts and names a picture, the reader and the grouper."""

from functools import cached_property
from typing import Literal

from pydantic import BaseModel, JsonValue
from torch import nn

from conceptree.boundaries.grouper import Grouper, GrouperConfig
from conceptree.boundaries.segmenter import Segmenter
from conceptree.captions.picture_classifier import ClassifierConfig, PictureClassifier
from conceptree.cooking.scenes import OFF_TASK, ON_TASK
from conceptree.core.hierarchy import Notice
from conceptree.features.joint_embedding import JointEmbedding
from conceptree.observations.record import Observations
from conceptree.reading.own.adapter import Adapter, AdapterConfig
from conceptree.reading.own.reader import OwnReader
from conceptree.reading.own.weights import ReaderConfig, ReaderWeights
from conceptree.unhcle.network import NetworkConfig
from conceptree.video.shipped.inference import ShippedInference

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
    sight: ClassifierConfig | None = None
    reader: ReaderConfig | None = None
    titler: AdapterConfig | None = None
    grouper: GrouperConfig | None = None
    captioner: JsonValue = None  # in an earlier release's checkpoint, and of no use


class ShippedModel(nn.Module):
    ignored_options: tuple[str, ...] = ()

    def __init__(self, config: ShippedConfig) -> None:
        super().__init__()
        self.config = config
        self.picture = Segmenter(config.picture)
        # `picture`, `bridge` and `sight` are the names under which checkpoints store these parts.
        self.bridge = JointEmbedding(config.prototypes, len(OFF_TASK + ON_TASK))
        self.sight = config.sight and PictureClassifier(config.sight)
        self.reader = ReaderWeights(config.reader) if config.reader else None
        self.titler = Adapter(config.titler) if config.titler else None
        self.grouper = Grouper(config.grouper) if config.grouper else None

    def drop_training_parts(self) -> None:
        """What only the losses use: COR, and all of the picture's network but its encoder."""
        picture = self.picture.network
        del picture.cr, picture.cor_low, picture.cor_high, picture.oca.high, picture.oca.low.decoder
        if self.grouper:
            self.grouper.drop_training_parts()

    @cached_property
    def own_reader(self) -> OwnReader:
        assert self.reader
        assert self.titler
        return OwnReader.of(self.reader, self.titler)

    def infer(self, seen: Observations, draft: bool) -> ShippedInference:
        assert self.sight
        parts = self.picture, self.bridge, self.sight, self.own_reader, self.grouper
        inference = ShippedInference(*parts, seen, draft)
        if self.config.captioner and inference.observed.speech:
            inference.warnings.append(_PART_REPLACED)
        return inference
