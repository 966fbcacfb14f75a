"""A video as the paper observes it: a fixed number of ResNet frames."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from conceptree.core.cache import Cache, FolderCache
from conceptree.core.errors import ConceptreeError
from conceptree.core.progress import Progress, silent
from conceptree.downloads.hub import reporting_to
from conceptree.encoders import resnet
from conceptree.media.probe import probe
from conceptree.media.thumbnails import thumbnails
from conceptree.observations.record import Observations
from conceptree.observations.stages import Stages
from conceptree.observations.watch import Seen

_BATCH = 50


def observe_evenly(
    path: Path, name: str, frames: int, cache: Cache | None = None, progress: Progress = silent
) -> Observations:
    """A fixed number of frames, whatever the video's length, and no speech."""
    media = probe(path, thorough=True)
    if not media.picture:
        raise ConceptreeError("nothing_to_analyze", f"{path.name} has sound but no picture.")
    width = round(resnet.SIDE * max(1, min(4, media.picture.width / media.picture.height)))
    times = (np.arange(frames) + 0.5) * media.length / frames

    def watch() -> Seen:
        images = [Image.open(io.BytesIO(jpeg)) for jpeg in thumbnails(path, times.tolist(), width)]
        parts = []
        for start in range(0, frames, _BATCH):
            progress("frames", start / frames)
            parts.append(resnet.embed_images(name, images[start : start + _BATCH]))
        return Seen(times, np.concatenate(parts), [])

    with reporting_to(progress):
        seen = Stages(FolderCache() if cache is None else cache, path).seen(
            f"{name} {frames}", watch
        )
    return Observations(media.length, seen.times, seen.embeddings, name)
