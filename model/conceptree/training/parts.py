"""Checkpoints that are the shipped one, but for a part."""

from pathlib import Path

from conceptree.boundaries.grouper import Grouper
from conceptree.core.checkpoint import Checkpoint, find_checkpoint, save_checkpoint
from conceptree.core.errors import ConceptreeError
from conceptree.core.weights import half_weights
from conceptree.encoders import siglip
from conceptree.reading.own.adapter import Adapter
from conceptree.reading.own.weights import ReaderWeights
from conceptree.video.loading import read_model
from conceptree.video.shipped.model import ShippedModel


def own_copy(checkpoint: Checkpoint) -> ShippedModel:
    """One that training may change."""
    model = read_model(checkpoint)
    if not isinstance(model, ShippedModel):
        raise ConceptreeError("wrong_checkpoint", f"{checkpoint.name} has no reader of its own.")
    return model


def save_with(part: ReaderWeights | Adapter | Grouper, out: Path) -> Path:
    model = own_copy(find_checkpoint(None, "video"))
    if isinstance(part, Grouper):
        model.grouper, model.config.grouper = part, part.config
    elif isinstance(part, Adapter):
        model.titler, model.config.titler = part, part.config
    else:
        model.reader, model.config.reader = part, part.config
    model.config.captioner = None
    path = out / "video.safetensors"
    return save_checkpoint(path, "video", siglip.NAME, model.config, half_weights(model)).path
