"""A first look at a file: refuse it with the cause, or say what it holds."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from stat import S_ISREG
from typing import Any, BinaryIO

from av.stream import Disposition

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import TimedText
from conceptree.core.settings import Settings
from conceptree.core.text import unreadable
from conceptree.media.isolation import Source, in_child
from conceptree.media.painter import Painter
from conceptree.media.reader import Reader, frame_period, packet_time
from conceptree.media.tracks import Media, Picture, Sound, SubtitleTrack

SUFFIXES = frozenset({
    ".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".mpeg", ".ts", ".mts", ".m2ts",
    ".vob", ".flv", ".wmv", ".asf", ".ogv", ".3gp", ".mxf", ".dv",
    ".m4a", ".mp3", ".wav", ".flac", ".ogg", ".opus", ".aac", ".aiff", ".wma",
})  # fmt: skip
_TEXT_SUBTITLES = ("mov_text", "srt", "subrip", "ass", "ssa", "webvtt", "text")
_COVER = Disposition.attached_pic | Disposition.timed_thumbnails
_ASIDE = Disposition.comment | Disposition.visual_impaired | Disposition.descriptions
_NOT_SPEECH = re.compile(r"(?!.*\b(?:full|dialog)).*\b(?:signs?|songs?|forced|commentary)\b", re.I)
_MOST_SOUNDS = 32
_PACKETS_TO_A_FIRST_FRAME = 1000
# In the others, FFmpeg estimates a length from the bit rate or from the last timestamp.
_DECLARING = ("mov", "matroska", "avi", "flv", "asf", "flac", "mxf")
_WEBM = rb"(?s)\x1a\x45\xdf\xa3.*webm"
_TS_PACKET_SIZES = (188, 192, 204)


def has_media_suffix(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def probe(source: Source, *, thorough: bool = False) -> Media:
    """Read the header and one frame, and refuse what is no media or is past a limit.

    `thorough` also reads every packet, without decoding, to find how far the file really goes.
    That is done anyway where the header gives no length, or one that is in doubt.
    """
    check_size(source)
    settings = Settings()
    limits = settings.max_video_side, settings.max_video_seconds
    (media,) = in_child(_inspect, source, *limits, thorough)
    return media


def check_size(source: Source) -> None:
    """Refuse a file that is missing, empty or too large, without reading any of it."""
    if isinstance(source, Path):
        try:
            status = source.stat()
        except OSError as error:
            raise unreadable(source, error) from error
        if not S_ISREG(status.st_mode):
            raise ConceptreeError("not_media", f"{source.name} is not an ordinary file.")
        size = status.st_size
    else:
        size = source.seek(0, os.SEEK_END)
    if size == 0:
        raise ConceptreeError("empty_file", "The file is empty (0 bytes).")
    if size > (limit := Settings().max_video_bytes):
        cause = f"The file has {size:,} bytes, over the limit of {limit:,}"
        raise _over_limit("too_large", cause, "Split or compress it", "BYTES")


def check_length(seconds: float, limit: float) -> None:
    if seconds > limit:
        cause = f"The video is longer than the limit of {limit:,g} seconds"
        raise _over_limit("too_long", cause, "Split it", "SECONDS")


def _check_sides(width: int, height: int, limit: int) -> None:
    if max(width, height) > limit:
        cause = f"The picture is {width} by {height} pixels, over the limit of {limit} a side"
        raise _over_limit("too_many_pixels", cause, "Scale it down", "SIDE")


def _over_limit(code: str, cause: str, advice: str, setting: str) -> ConceptreeError:
    return ConceptreeError(code, f"{cause}. {advice}, or raise CONCEPTREE_MAX_VIDEO_{setting}.")


def _inspect(file: BinaryIO, side: int, longest: float, thorough: bool) -> Iterator[Media]:
    with Reader(file, side) as reader:
        streams: list[Any] = list(reader.container.streams)
        videos = [s for s in streams if s.type == "video" and not s.disposition & _COVER]
        audios = [s for s in streams if s.type == "audio"]
        for video in videos:
            if video.codec_context:
                _check_sides(video.codec_context.width, video.codec_context.height, side)

        picture = next(filter(None, (_picture(file, s, side) for s in _best_first(videos))), None)
        audible = [s for s in _best_first(audios)[:_MOST_SOUNDS] if _first_frame(file, s, side)]
        audio = audible[0] if audible else None
        if not picture and (not audio or any(not s.codec_context for s in videos)):
            raise _nothing_decodes(videos + audios)

        used = [s for s in streams if s is audio or (picture and s.index == picture.track)]
        reader.origin = origin = max(0.0, min(_start(stream) for stream in used))
        declared = _declared_length(reader, used)
        if declared and reader.format in _DECLARING:
            check_length(declared - origin, longest)  # some formats count the late start
        length, truncated = declared, False
        doubtful = origin > 0 or reader.format not in _DECLARING or _outruns_file(reader, used)
        if thorough or doubtful or not length:
            length, truncated = _measure(file, reader, used, declared, longest)
        yield Media(
            container="webm" if re.match(_WEBM, _bytes_at(file, 0)) else reader.format,
            length=max(round(length, 3), 0.001),
            origin=origin,
            declared_length=declared,
            truncated=truncated,
            rival_tracks=len(videos) + len(audios) > len(used),
            picture=picture,
            sounds=tuple(
                Sound(s.index, s.codec_context.codec.canonical_name, _start(s) - origin, s.language)
                for s in audible
            ),
            subtitles=tuple(
                SubtitleTrack(s.index, s.language)
                for s in _best_first([s for s in streams if s.type == "subtitle"])
                if s.codec_context.name in _TEXT_SUBTITLES
                and not s.disposition & (Disposition.forced | _ASIDE)  # forced: only foreign lines
                and not _NOT_SPEECH.match(s.metadata.get("title", ""))
            ),
            chapters=tuple(_chapters(reader)),
            largest_side=side,
        )


def _chapters(reader: Reader) -> Iterator[TimedText]:
    for chapter in reader.container.chapters():
        tick = float(chapter["time_base"] or 0)
        start, end = (
            max(0, at * tick - reader.origin) for at in (chapter["start"], chapter["end"])
        )
        tags = {name.lower(): value for name, value in chapter["metadata"].items()}
        yield TimedText(start=start, end=end, text=" ".join(tags.get("title", "").split()))


def _best_first(streams: list[Any]) -> list[Any]:
    def rank(stream: Any) -> tuple[bool, bool, int]:
        area = stream.width * stream.height if stream.type == "video" else 0
        aside = bool(stream.disposition & _ASIDE)
        return aside, not stream.disposition & Disposition.default, -area

    return sorted((stream for stream in streams if stream.codec_context), key=rank)


def _first_frame(file: BinaryIO, stream: Any, side: int) -> Any:
    position = file.tell()  # the caller's reader goes on from here
    try:
        with Reader(file, side) as reader:
            packets = islice(reader.packets(stream.index), _PACKETS_TO_A_FIRST_FRAME)
            return next((frame for _, frame in reader.frames(stream.index, packets)), None)
    finally:
        file.seek(position)


def _picture(file: BinaryIO, stream: Any, side: int) -> Picture | None:
    frame = _first_frame(file, stream, side)
    if frame is None:
        return None
    _check_sides(frame.width, frame.height, side)
    painter = Painter(frame)
    stretch = min(max(float(stream.sample_aspect_ratio or 1), 0.25), 4)
    width, height = max(1, round(frame.width * stretch)), frame.height
    if painter.sideways:
        width, height = height, width
    return Picture(
        track=stream.index,
        codec=stream.codec_context.codec.canonical_name,
        pixel_format=frame.format.name,
        width=width,
        height=height,
        turned=painter.turned,
        mirrored=painter.mirrored,
        hdr=painter.hdr,
    )


def _nothing_decodes(streams: list[Any]) -> ConceptreeError:
    if any(not stream.codec_context for stream in streams):
        cause = "The file is encrypted, or uses a codec that FFmpeg cannot decode."
        return ConceptreeError("unsupported_codec", f"{cause} Export it again, as H.264 in MP4.")
    cause = "The file holds no picture or sound that can be decoded."
    return ConceptreeError("not_media", f"{cause} It may be cut short or damaged.")


def _start(stream: Any) -> float:
    return float((stream.start_time or 0) * stream.time_base)


def _declared_length(reader: Reader, used: list[Any]) -> float | None:
    if reader.format == "avi" and used[0].type == "video" and used[0].frames:
        return float(used[0].frames * used[0].time_base)  # `duration` shrinks with the file
    if reader.format == "mov" and all(stream.duration for stream in used):
        return max(_start(s) + float(s.duration * s.time_base) for s in used) - reader.origin
    return reader.container.duration / 10**6 if reader.container.duration else None


def _outruns_file(reader: Reader, used: list[Any]) -> bool:
    """Whether the index names packets beyond the end of the file."""
    lasts = [entries[len(entries) - 1] for s in used if len(entries := s.index_entries)]
    return any(last.pos + last.size > (reader.container.size or 0) for last in lasts)


def _measure(
    file: BinaryIO, reader: Reader, used: list[Any], declared: float | None, longest: float
) -> tuple[float, bool]:
    """How far the packets of the used tracks go, and whether the file ends before it should."""
    # An MP4 declares each track's length. Others declare that of the longest, which may be unused.
    ends = {s.index: 0.0 for s in (used if reader.format == "mov" else reader.container.streams)}
    periods = {stream.index: frame_period(stream) for stream in used}
    cut_short, frame_sizes = False, dict[bytes, int]()
    for packet in reader.packets(*ends):
        track, start = packet.stream.index, packet_time(packet)
        duration = (packet.duration or 0) * float(packet.time_base) or periods.get(track, 0.0)
        if not packet.is_discard:  # trimmed off by an edit list
            ends[track] = max(ends[track], (ends[track] if start is None else start) + duration)
        cut_short = packet.is_corrupt and reader.format == "mov"
        if reader.format == "mp3" and track in periods:  # frames with one header have one size
            cut_short = packet.size < frame_sizes.setdefault(bytes(packet)[:3], packet.size)
        if track in periods:
            check_length(ends[track] - 1, longest)
    length = max(ends[track] for track in periods)
    if reader.format == "mpegts":
        cut_short = all(file.seek(0, os.SEEK_END) % size for size in _TS_PACKET_SIZES)
    if not declared or not (reader.format in _DECLARING or _counts_its_frames(file)):
        return length, cut_short
    if cut_short or max(ends.values()) + reader.origin < declared - max(0.5, 0.002 * declared):
        return length, True
    # Where the two nearly agree, a player shows the header's figure.
    agree = reader.format in _DECLARING and abs(declared - length) < 0.25
    return declared if agree else length, False


def _counts_its_frames(file: BinaryIO) -> bool:
    """Whether it is an MP3 whose first frame, after any ID3 tag, declares its length."""
    head = _bytes_at(file, 0)
    tag_bytes = sum(byte << 7 * place for place, byte in enumerate(head[9:5:-1]))
    frame = _bytes_at(file, 10 + tag_bytes) if head.startswith(b"ID3") else head
    return re.match(rb"(?s)\xff.{12,37}(Xing|Info|VBRI)", frame) is not None


def _bytes_at(file: BinaryIO, position: int) -> bytes:
    file.seek(position)
    return file.read(64)
