"""The one path from an input to its analysis, for Python, the command line and the service."""

from collections.abc import Callable
from pathlib import Path

from pydantic import BaseModel
from threadpoolctl import threadpool_limits

from conceptree.cache import Cache
from conceptree.collection import Item
from conceptree.encoders.download import reporting_to
from conceptree.hierarchy import VideoAnalysis
from conceptree.item_observations import observe_item
from conceptree.options import Options
from conceptree.progress import Progress, silent
from conceptree.unhcle.checkpoint import Checkpoint, find_checkpoint
from conceptree.video.observations import Observations
from conceptree.video.observe import observe


class _Design(BaseModel):
    design: str


def analyze_video(
    video: Path | Item,
    options: Options,
    *,
    source: str,
    cache: Cache | None = None,
    progress: Progress = silent,
    on_draft: Callable[[VideoAnalysis], None] | None = None,
) -> VideoAnalysis:
    """A media file or a collection's item. `on_draft` gets rougher trees while the work goes on."""
    checkpoint = find_checkpoint(options.checkpoint, "video")

    def draft(observations: Observations) -> None:
        if on_draft:
            rough = Options(detail=options.detail)
            on_draft(_describe(checkpoint, observations, rough, source, draft=True))

    with reporting_to(progress):
        if checkpoint.read_config(_Design).design != "steps":
            from conceptree import presets

            seen = presets.observe_for(checkpoint, video, options, cache=cache, progress=progress)
            progress("tree", 0)
            return presets.describe(checkpoint, seen, options, source=source)
        if isinstance(video, Item):
            seen = observe_item(video, options, cache, progress)
        else:
            drafts = draft if on_draft else None
            seen = observe(video, options, cache=cache, progress=progress, on_draft=drafts)
        progress("tree", 0)
        return _describe(checkpoint, seen, options, source)


def _describe(
    checkpoint: Checkpoint,
    observations: Observations,
    options: Options,
    source: str,
    draft: bool = False,
) -> VideoAnalysis:
    # Imported here, so that a bad file is refused without waiting for PyTorch.
    from conceptree.steps.model import load_model
    from conceptree.steps.tree import describe

    model = load_model(checkpoint)
    # NumPy's threads and PyTorch's spin while they wait, so in turns they starve each other.
    with threadpool_limits(1, "blas"):
        return describe(
            model, observations, options, source=source, checkpoint=checkpoint.id, draft=draft
        )
