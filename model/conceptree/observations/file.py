"""A media file, turned into all that the model is given."""

import math
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter

from conceptree.core.cache import Cache, FolderCache
from conceptree.core.hierarchy import Notice, TimedText
from conceptree.core.memory import give_back_memory
from conceptree.core.options import Options
from conceptree.core.progress import Progress, silent
from conceptree.core.settings import Settings
from conceptree.downloads.hub import reporting_to
from conceptree.encoders import siglip
from conceptree.language.codes import language_of, tagged_language, wanted_language
from conceptree.media.cues import spoken_lines
from conceptree.media.isolation import in_child
from conceptree.media.lines import sentences
from conceptree.media.probe import check_size, probe
from conceptree.media.subtitles import embedded_cues, read_subtitles
from conceptree.media.tracks import Media
from conceptree.observations.burned_in import captions_among, mended
from conceptree.observations.record import Observations
from conceptree.observations.rows import Row, read_rows
from conceptree.observations.screen import screen_text, steady_rows
from conceptree.observations.stages import Stages
from conceptree.observations.transcription import Heard, transcribe
from conceptree.observations.watch import NOTHING_SEEN, Seen, watch
from conceptree.runtime import worker_process
from conceptree.runtime.residency import unload_models

Transcript = tuple[list[TimedText], str | None]  # the lines, and their language

_SPARSE = 0.15  # of a video's length
_MEDIA = TypeAdapter(Media)
_HEARD = TypeAdapter(Heard)
_ROWS = TypeAdapter(list[Row])
_TRANSCRIPT: TypeAdapter[Transcript] = TypeAdapter(Transcript)


def observe(
    path: Path,
    options: Options,
    *,
    cache: Cache | None = None,
    progress: Progress = silent,
    on_draft: Callable[[Observations], None] | None = None,
) -> Observations:
    """See, hear and read a file. Each stage is cached, so a second call decodes nothing.

    While there is slow work left, `on_draft` gets rougher observations of the whole video.
    """
    settings = Settings()
    language = wanted_language(options.language)
    subtitles = options.subtitles if options.speech else None
    given = read_subtitles(subtitles, language) if subtitles else []

    check_size(path)
    stages = Stages(FolderCache() if cache is None else cache, path)
    limits = settings.max_video_side, settings.max_video_seconds
    media = stages.record("media", limits, _MEDIA, lambda: probe(path, thorough=True))

    size = settings.whisper_size
    lines, spoken_in = _within(given, media.length), None
    if lines:
        spoken_in = language_of(lines)
    elif options.speech and media.subtitles:
        lines, spoken_in = stages.record(
            "text-track", language, _TRANSCRIPT, lambda: _embedded(path, media, language)
        )

    def so_far(seen: Seen) -> Observations:
        frames = seen.times, seen.embeddings, siglip.NAME, seen.cuts
        return Observations(media.length, *frames, lines, spoken_in, chapters=list(media.chapters))

    def draft(seen: Seen) -> None:
        if on_draft and len(seen.times):
            on_draft(so_far(seen))

    def listened() -> Heard:
        assert hearing
        draft(seen)
        return hearing.result(progress)

    # A track of a few lines may hold only signs, and one in another language is a translation.
    sparse = sum(line.end - line.start for line in lines) < _SPARSE * media.length
    tagged = {tagged_language(sound.language) for sound in media.sounds} - {None}
    doubtful = not given and (sparse or (language in tagged and language != spoken_in))
    hearing, heard, words = None, None, []
    with reporting_to(progress), ExitStack() as stack:
        if options.speech and media.sound and (doubtful or not lines):
            heard = stages.recall("heard", (size, language), _HEARD)
            if not heard:  # the sound is heard while the frames are embedded
                unload_models()  # the last video's, since hearing takes the most memory
                listen = partial(
                    transcribe, path.absolute(), media, size, language, worker_process.report
                )
                hearing = stack.enter_context(closing(worker_process.Call(listen)))
        seen, rows = NOTHING_SEEN, []
        if media.picture:
            seen = stages.seen(
                siglip.NAME, lambda: watch(path, media, progress, draft if on_draft else None)
            )
        give_back_memory()
        if hearing:
            heard = stages.record("heard", (size, language), _HEARD, listened)
        if heard and _letters(heard.lines) > (2 if sparse else 0) * _letters(lines):
            lines, spoken_in, words = heard.lines, heard.language, heard.words
        if media.picture:
            rows = stages.record("screen", "rows", _ROWS, lambda: read_rows(path, media, progress))

    rows = steady_rows(rows)
    captions = captions_among(rows, words or lines)
    if words:
        words = mended(words, captions)
        lines = sentences(words)
    tallness = max(1.0, media.picture.height / media.picture.width) if media.picture else 1.0
    others = set(rows).difference(captions)
    printed = screen_text([row for row in rows if row in others], media.length, tallness)
    warnings = _warnings(media, seen, options, given, lines)
    if heard and heard.unheard and (words or not lines):
        warnings.append(_unheard(heard.unheard))
    bare = [TimedText(start=x.start, end=x.end, text=x.text.strip()) for x in words]
    return replace(so_far(seen), words=bare, screen_text=printed, warnings=warnings)


def _embedded(path: Path, media: Media, language: str | None) -> Transcript:
    """The first track that has speech, preferring the language that is spoken."""
    spoken = language or tagged_language(media.sound.language if media.sound else None)
    for track in sorted(
        media.subtitles, key=lambda track: not spoken or tagged_language(track.language) != spoken
    ):
        cues = in_child(embedded_cues, path, media, track.track, Settings().max_subtitle_bytes)
        if lines := _within(spoken_lines(cues, spoken), media.length):
            return lines, language_of(lines)
    return [], None


def _letters(lines: list[TimedText]) -> int:
    return sum(len(line.text) for line in lines)


def _within(lines: list[TimedText], length: float) -> list[TimedText]:
    return [
        line if line.end <= length else line.model_copy(update={"end": length})
        for line in lines
        if line.start < length
    ]


def _unheard(spans: list[tuple[float, float]]) -> Notice:
    times = ", ".join(
        f"{timedelta(seconds=int(start))} to {timedelta(seconds=math.ceil(end))}"
        for start, end in spans
    )
    return Notice(
        code="unheard_speech",
        message=f"A voice could not be made out from {times}. It may be singing or distant talk. "
        "If it matters, give subtitles.",
    )


def _warnings(
    media: Media, seen: Seen, options: Options, given: list[TimedText], lines: list[TimedText]
) -> list[Notice]:
    found = {}
    if media.truncated:
        whole = media.declared_length or 0
        of_whole = f" of {whole:.1f}" if whole > media.length + 0.5 else ""
        found["truncated"] = (
            "The file is cut short. It was analysed as far as it goes: "
            f"{media.length:.1f}{of_whole} seconds."
        )
    elif seen.errors:
        found["damaged"] = f"The file is damaged: {seen.errors} of its frames would not decode."
    if not media.picture:
        found["no_picture"] = "The file has sound but no picture, so only its speech was analysed."
    if late := sum(line.start >= media.length for line in given):
        found["subtitles_mismatch"] = (
            f"{late} of the {len(given)} subtitle lines start after the video ends, and were left "
            "out. Check that the subtitles belong to this video."
        )
    elif options.speech and options.subtitles and not given:
        found["subtitles_mismatch"] = "The subtitle file holds no spoken line, and was not used."
    if options.speech and not lines:
        cause = "No speech was heard" if media.sound else "The video has no sound, and so no speech"
        found["no_speech"] = f"{cause}. There is no transcript."
    return [Notice(code=code, message=message) for code, message in found.items()]
