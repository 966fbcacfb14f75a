"""Video checkpoints that a user trains: the `collection` preset, and the paper's own model."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated

from pydantic import Field, RootModel

from conceptree.cache import Cache
from conceptree.collection import Item
from conceptree.device import chosen_device
from conceptree.encoders import resnet, siglip
from conceptree.hierarchy import Notice, VideoAnalysis
from conceptree.item_observations import observe_item
from conceptree.options import Options
from conceptree.presets.collection import CollectionConfig, CollectionModel
from conceptree.presets.collection_tree import collection_tree
from conceptree.presets.paper import PaperConfig, PaperModel
from conceptree.presets.space import wrong_encoder
from conceptree.progress import Progress, silent
from conceptree.unhcle.checkpoint import Checkpoint
from conceptree.unhcle.weights import load_weights
from conceptree.video.observations import Observations

_Config = RootModel[Annotated[CollectionConfig | PaperConfig, Field(discriminator="design")]]


def observe_for(
    checkpoint: Checkpoint,
    given: Path | Item,
    options: Options,
    *,
    cache: Cache | None = None,
    progress: Progress = silent,
) -> Observations:
    """With the checkpoint's own encoder. A video that it cannot read is refused undecoded."""
    item = given if isinstance(given, Item) else Item(id="video", video=given)
    if item.features or not item.video or checkpoint.encoder == siglip.NAME:
        return observe_item(item, options, cache, progress)
    config = checkpoint.read_config(_Config).root
    if checkpoint.encoder not in resnet.ARCHITECTURES or not isinstance(config, PaperConfig):
        raise wrong_encoder(checkpoint, "a video file")
    return resnet.observe_evenly(item.video, checkpoint.encoder, config.frames, cache, progress)


def describe(
    checkpoint: Checkpoint, observations: Observations, options: Options, *, source: str
) -> VideoAnalysis:
    model = load_model(checkpoint)
    model.space.check(observations, checkpoint)
    if isinstance(model, PaperModel):
        concepts, warnings = model.concepts(observations), _unused(options)
    else:
        concepts, warnings = collection_tree(model, observations, options)
    return VideoAnalysis(
        source=source,
        checkpoint=checkpoint.id,
        length=round(observations.length, 3),
        warnings=observations.warnings + warnings,
        concepts=concepts,
        transcript=observations.transcript,
        language=observations.language,
        screen_text=observations.screen_text,
    )


@lru_cache(maxsize=2)
def load_model(checkpoint: Checkpoint) -> CollectionModel | PaperModel:
    described, weights = checkpoint.load(_Config)
    config = described.root
    model = PaperModel(config) if isinstance(config, PaperConfig) else CollectionModel(config)
    load_weights(model, weights, checkpoint)
    model.to(chosen_device()).eval()
    return model


def _unused(options: Options) -> list[Notice]:
    given = {
        "commentary": options.commentary,
        "detail": options.detail != 1,
        "spans": options.spans,
        "subtitles": options.subtitles,
    }
    return [
        Notice(code="option_unused", message=f"The paper's model makes no use of {name}.")
        for name, value in given.items()
        if value
    ]
