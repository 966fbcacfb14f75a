"""A video checkpoint of any kind, brought into memory."""

from functools import lru_cache
from typing import Annotated

from pydantic import Field, RootModel

from conceptree.core.checkpoint import Checkpoint, find_checkpoint
from conceptree.core.device import chosen_device
from conceptree.core.errors import ConceptreeError
from conceptree.core.weights import load_weights
from conceptree.encoders import siglip
from conceptree.observations.record import Observations
from conceptree.video.custom.inference import CustomVideoModel
from conceptree.video.custom.model import CollectionConfig, CollectionModel
from conceptree.video.paper import PaperConfig, PaperModel
from conceptree.video.protocol import VideoModel
from conceptree.video.shipped.model import ShippedConfig, ShippedModel
from conceptree.video.taught.inference import TaughtVideoModel
from conceptree.video.taught.model import TaughtConfig, TaughtModel

_Model = ShippedModel | CollectionModel | TaughtModel | PaperModel
_Config = RootModel[
    Annotated[
        ShippedConfig | CollectionConfig | TaughtConfig | PaperConfig, Field(discriminator="design")
    ]
]


def model_for(checkpoint: Checkpoint, seen: Observations) -> VideoModel:
    """Observations from an encoder that the checkpoint does not know are refused."""
    model = load_model(checkpoint)
    if isinstance(model, ShippedModel):
        return model
    model.space.check(seen, checkpoint)
    if isinstance(model, TaughtModel):
        return TaughtVideoModel(model, shipped_model())
    return model if isinstance(model, PaperModel) else CustomVideoModel(model, shipped_model)


def shipped_model() -> ShippedModel:
    model = load_model(find_checkpoint(None, "video"))
    assert isinstance(model, ShippedModel)
    return model


@lru_cache(maxsize=3)
def load_model(checkpoint: Checkpoint) -> _Model:
    model = read_model(checkpoint)
    if isinstance(model, ShippedModel) and not checkpoint.shipped:
        model.sight = model.sight or shipped_model().sight
        model.reader = model.reader or shipped_model().reader
        model.titler = model.titler or shipped_model().titler
        model.grouper = model.grouper or shipped_model().grouper
    return model.to(chosen_device()).eval()


def read_model(checkpoint: Checkpoint) -> _Model:
    """As the file has it."""
    described, weights = checkpoint.load(_Config)
    model: _Model
    match described.root:
        case ShippedConfig() if checkpoint.encoder != siglip.NAME:
            raise ConceptreeError(
                "wrong_encoder",
                f"{checkpoint.name} was trained on {checkpoint.encoder}, not on {siglip.NAME}.",
            )
        case ShippedConfig() as config:
            model = ShippedModel(config)
            model.drop_training_parts()
            # Earlier releases kept the bridge in a captioner, and had parts that are gone.
            weights = {name.removeprefix("captioner."): x for name, x in weights.items()}
            weights = {name: weights[name] for name in weights.keys() & model.state_dict().keys()}
        case CollectionConfig() as config:
            model = CollectionModel(config)
        case TaughtConfig() as config:
            model = TaughtModel(config)
        case PaperConfig() as config:
            model = PaperModel(config)
    load_weights(model, weights, checkpoint)
    return model
