"""What a collection's item gives the model, and what a subtitle file alone does."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from conceptree.core.cache import Cache
from conceptree.core.errors import ConceptreeError
from conceptree.core.options import Options
from conceptree.core.progress import Progress, silent
from conceptree.datasets.collection import Item
from conceptree.language.codes import language_code, language_of
from conceptree.media.subtitles import read_subtitles, subtitles_alone
from conceptree.observations.record import Observations


def observe_item(
    item: Item, options: Options, cache: Cache | None = None, progress: Progress = silent
) -> Observations:
    subtitles = options.subtitles or item.subtitles
    if item.video and not item.features:
        from conceptree.observations.file import observe

        options = options.model_copy(update={"subtitles": subtitles})
        return observe(item.video, options, cache=cache, progress=progress)

    given = language_code(options.language) if options.language else None
    transcript = read_subtitles(subtitles, given) if subtitles and options.speech else []
    features = _read_features(item.features) if item.features else np.zeros((0, 0), np.float32)
    if len(features):
        if not (item.rate or item.duration):
            raise ConceptreeError("bad_collection", f"Item {item.id} needs a rate or a duration.")
        rate = item.rate or len(features) / (item.duration or 1)
        length = item.duration or len(features) / rate
        times = (np.arange(len(features)) + 0.5) / rate
        features = features[: max(1, int((times < length).sum()))]
        times = times[: len(features)].clip(max=length)
    elif transcript:
        length, times = item.duration or transcript[-1].end, np.zeros(0)
    else:
        raise ConceptreeError(
            "nothing_to_analyze", f"Item {item.id} has no video, features or speech."
        )
    language = given or language_of(transcript)
    return Observations(length, times, features, None, transcript=transcript, language=language)


def observe_subtitles(path: Path, options: Options) -> Observations:
    """A subtitle file by itself, as a video that lasts until its last line ends."""
    lines = subtitles_alone(path, options.language, options.speech)
    nothing = np.zeros(0), np.zeros((0, 0), np.float32), None
    return Observations(lines[-1].end, *nothing, transcript=lines, language=language_of(lines))


def _read_features(path: Path) -> NDArray[np.float32]:
    try:
        stored = np.load(path, allow_pickle=False)
        if not isinstance(stored, np.ndarray) or stored.ndim != 2 or not stored.size:
            raise ValueError("it is not one (time, dimension) array with something in it")
        if stored.dtype.kind not in "biuf" or not np.isfinite(stored).all():
            raise ValueError("it holds something other than finite numbers")
    except (OSError, ValueError, EOFError) as error:
        raise ConceptreeError("bad_features", f"Cannot use {path}: {error}.") from error
    wide = stored.astype(np.float64)
    return np.asarray(wide / (np.abs(wide).max() or 1), np.float32)
