"""The one path from an input to its analysis, for Python, the command line and the service."""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from conceptree.core.cache import Cache, FolderCache, keeping_answers
from conceptree.core.checkpoint import Checkpoint, find_checkpoint
from conceptree.core.hierarchy import VideoAnalysis
from conceptree.core.options import Options
from conceptree.core.progress import Progress, silent
from conceptree.datasets.collection import Item
from conceptree.downloads.hub import reporting_to
from conceptree.encoders import resnet, siglip
from conceptree.media.subtitles import is_subtitle_file
from conceptree.media.thumbnails import thumbnails
from conceptree.observations.evenly import observe_evenly
from conceptree.observations.file import observe
from conceptree.observations.item import observe_item, observe_subtitles
from conceptree.observations.record import Observations


class _Sampling(BaseModel):
    frames: int | None = None  # set where a checkpoint takes that many frames from every video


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

    def draft(seen: Observations) -> None:
        if on_draft:
            on_draft(_tree(checkpoint, seen, Options(detail=options.detail), source, draft=True))

    with reporting_to(progress):
        file = video if isinstance(video, Path) else None if video.features else video.video
        if isinstance(video, Path) and is_subtitle_file(video):
            seen = observe_subtitles(video, options)
        elif file and checkpoint.encoder != siglip.NAME:
            frames = checkpoint.read_config(_Sampling).frames
            if checkpoint.encoder not in resnet.ARCHITECTURES or not frames:
                raise checkpoint.wrong_encoder("a video file")
            seen = observe_evenly(file, checkpoint.encoder, frames, cache, progress)
        elif isinstance(video, Item):
            seen = observe_item(video, options, cache, progress)
        else:
            drafts = draft if on_draft else None
            seen = observe(video, options, cache=cache, progress=progress, on_draft=drafts)
        seen = replace(seen, stills=partial(thumbnails, file)) if file else seen
        progress("tree", 0)
        with answers_kept(seen, cache):
            return _tree(checkpoint, seen, options, source)


def answers_kept(seen: Observations, cache: Cache | None = None) -> AbstractContextManager[None]:
    """Inside this block, no model is asked the same thing twice about this speech."""
    said = hashlib.sha256(repr([line.text for line in seen.transcript]).encode()).hexdigest()
    return keeping_answers(FolderCache() if cache is None else cache, said)


def _tree(
    checkpoint: Checkpoint, seen: Observations, options: Options, source: str, draft: bool = False
) -> VideoAnalysis:
    # Imported here, so that a bad file is refused without waiting for PyTorch.
    from conceptree.core.device import one_thread
    from conceptree.video.loading import model_for
    from conceptree.video.tree import build_tree

    with one_thread():
        model = model_for(checkpoint, seen)
        return build_tree(
            model, seen, options, source=source, checkpoint=checkpoint.id, draft=draft
        )
