"""One video's life: fetched, analysed, made playable and pictured, and its tree read again."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from conceptree.core.cache import Cache
from conceptree.core.hierarchy import VideoAnalysis
from conceptree.core.options import Options
from conceptree.core.progress import Progress
from conceptree.links.details import Details
from conceptree.links.fetching import STAGE, Fetched, fetch
from conceptree.media.playable import make_playable
from conceptree.media.probe import probe
from conceptree.media.subtitles import is_subtitle_file
from conceptree.media.thumbnails import contact_sheet, thumbnails
from conceptree.search.frames import Frames

if TYPE_CHECKING:
    from conceptree.video.regeneration import Regenerated

__all__ = [
    "STAGE",
    "Details",
    "Fetched",
    "analysed_frames",
    "analyze_video",
    "contact_sheet",
    "fetch",
    "filmstrip_seconds",
    "make_playable",
    "regenerated",
    "thumbnails",
]


def analyze_video(
    path: Path,
    options: Options,
    *,
    source: str,
    cache: Cache,
    progress: Progress,
    on_draft: Callable[[VideoAnalysis], None],
) -> VideoAnalysis:
    """`on_draft` gets rougher trees while the work goes on."""
    from conceptree.video import analysis

    return analysis.analyze_video(
        path, options, source=source, cache=cache, progress=progress, on_draft=on_draft
    )


def analysed_frames(path: Path, options: Options, cache: Cache) -> tuple[Frames | None, str | None]:
    """Any frames, and the name of their encoder. After `analyze_video`, this decodes nothing."""
    if is_subtitle_file(path):
        return None, None
    from conceptree.observations.file import observe

    observations = observe(path, options, cache=cache)
    frames = Frames.of(observations)
    return frames, observations.encoder if frames else None


def filmstrip_seconds(file: Path | BinaryIO, tiles: int) -> list[float]:
    """The middles of that many equal parts."""
    length = probe(file).length
    return [(index + 0.5) * length / tiles for index in range(tiles)]


def regenerated(video: VideoAnalysis, concept_id: str) -> "Regenerated | None":
    """What the model writes again from a concept, if the video has it."""
    from conceptree.video.regeneration import regenerate

    for step in video.concepts:
        for concept in (step, *step.children):
            if concept.id == concept_id:
                return regenerate(video, step, concept)
    return None
