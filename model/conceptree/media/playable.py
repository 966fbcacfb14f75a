"""A copy that browsers can play and seek, on the same clock as the analysis."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, BinaryIO

import av
from av.video.reformatter import ColorPrimaries, ColorRange, ColorTrc

from conceptree.core.errors import ConceptreeError
from conceptree.core.progress import Progress, silent
from conceptree.media.isolation import Source, in_child
from conceptree.media.painter import Painter
from conceptree.media.probe import probe
from conceptree.media.reader import Clock, Reader, frame_period, packet_time
from conceptree.media.sound import Track
from conceptree.media.tracks import Media, Picture

# What Chrome, Firefox and Safari all play. HEVC and AV1 depend on the viewer's hardware.
_PICTURE_GOES_IN = {"h264": "mp4", "vp8": "webm", "vp9": "webm"}
_SOUND_IN = {"mp4": ("aac", "mp3"), "webm": ("opus", "vorbis")}
_PLAIN_PIXELS = ("yuv420p", "yuvj420p")
_SOUND_FILES = {"mp3": "audio/mpeg", "flac": "audio/flac"}
# Only these give each frame the time at which it is shown, which a copy needs.
_COPIABLE = ("mov", "matroska", "webm", "flv", "mpegts", "ivf")
_PROXY_SIDE = 1280
_SOUND_RATE = 48_000
_TICK = Fraction(1, 90_000)
_LATE = 0.5  # seconds: players disagree about sound that starts later than this


@dataclass(frozen=True)
class Playable:
    """A file for a <video> element, and its Content-Type."""

    path: Path
    media_type: str


def playable_type(source: Source) -> str | None:
    """The Content-Type under which browsers play this file as it is, or None if they do not."""
    media = probe(source)
    if media.container == "webm" and _own_type(media):
        media = probe(source, thorough=True)  # its header does not show whether it is whole
    return _own_type(media)


def make_playable(path: Path, folder: Path, *, progress: Progress = silent) -> Playable:
    """The file itself if it will do. Else a new one in `folder`: a remux, or else a proxy."""
    media = probe(path, thorough=True)
    if own := _own_type(media):
        return Playable(path, own)
    if wrapper := _wrapper_for(media):
        try:
            return _write(path, media, folder, wrapper, True, progress)
        except ConceptreeError as error:
            if error.code != "decode_failed":  # timestamps that the new container refuses
                raise
    return _write(path, media, folder, "mp4", False, progress)


def _wrapper_for(media: Media) -> str | None:
    """The container in which the picture would play without being encoded again."""
    picture = media.picture
    if picture is None:
        return "mp4"
    plain = picture.pixel_format in _PLAIN_PIXELS and not picture.hdr
    wrapper = _PICTURE_GOES_IN.get(picture.codec)
    # Not every browser mirrors a picture, or turns one in WebM.
    upright = not picture.mirrored and not (picture.turned and wrapper == "webm")
    return wrapper if plain and upright and media.container in _COPIABLE else None


def _sound_fits(media: Media, wrapper: str) -> bool:
    return not media.sound or (
        media.sound.codec in _SOUND_IN[wrapper] and media.sound.start < _LATE
    )


def _own_type(media: Media) -> str | None:
    if media.truncated or media.rival_tracks or media.origin > 0.1:
        return None
    if not media.declared_length or abs(media.declared_length - media.length) > 0.25:
        return None
    if media.container in _SOUND_FILES:
        return _SOUND_FILES[media.container]
    wrapper = "mp4" if media.container == "mov" else media.container
    if wrapper != _wrapper_for(media) or not _sound_fits(media, wrapper):
        return None
    return _media_type(media, wrapper)


def _media_type(media: Media, wrapper: str) -> str:
    return f"{'video' if media.picture else 'audio'}/{wrapper}"


def _write(
    path: Path, media: Media, folder: Path, wrapper: str, copy: bool, progress: Progress
) -> Playable:
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"playable.{wrapper}"
    with tempfile.TemporaryDirectory(dir=folder, prefix=".partial-") as scratch:
        partial = Path(scratch).absolute() / target.name
        with closing(in_child(_convert, path, media, partial, wrapper, copy)) as fractions:
            for fraction in fractions:
                progress("playable", fraction)
        partial.replace(target)
    progress("playable", 1.0)
    return Playable(target, _media_type(media, wrapper))


def _convert(
    file: BinaryIO, media: Media, target: Path, wrapper: str, copy: bool
) -> Iterator[float]:
    """Write the copy, and yield how far it has come."""
    options = {"movflags": "+faststart"} if wrapper == "mp4" else {}
    with (
        Reader(file, media.largest_side, media.origin) as reader,
        av.open(str(target), "w", wrapper, container_options=options) as output,
    ):
        writers: dict[int, PacketCopy | _NewPicture | _NewSound] = {}
        if picture := media.picture:
            stream = reader.stream(picture.track)
            writers[picture.track] = (
                PacketCopy(stream, output) if copy else _NewPicture(reader, picture, output)
            )
        if sound := media.sound:
            stream = reader.stream(sound.track)
            writers[sound.track] = (
                PacketCopy(stream, output)
                if copy and _sound_fits(media, wrapper)
                else _NewSound(reader, stream, output, media.length)
            )
        told = -1.0
        for packet in reader.packets(*writers):
            if (time := packet_time(packet) or 0.0) >= told + 1:
                told = time
                yield min(time / media.length, 1.0)
            writers[packet.stream.index].write(packet)
        for writer in writers.values():
            writer.write(None)


class PacketCopy:
    """Packets as they are."""

    def __init__(self, stream: Any, output: Any) -> None:
        self.output = output
        self.stream = output.add_stream_from_template(stream, opaque=True)
        self.period = round(frame_period(stream) / stream.time_base)
        self.undated: list[Any] = []
        self.last_dts: int | None = None

    def write(self, packet: Any) -> None:
        if packet is not None:
            if packet.is_corrupt:
                return
            packet.duration = packet.duration or self.period
            self.undated.append(packet)
            if packet.dts is None and self.last_dts is None and len(self.undated) < 32:
                return  # Matroska gives its first frames no time of decoding
        for waiting in self.undated:
            if self.last_dts is None:
                earliest = min(p.pts if p.dts is None else p.dts for p in self.undated)
                self.last_dts = earliest - sum(p.duration or 1 for p in self.undated)
            if waiting.dts is None:
                waiting.dts = self.last_dts + (waiting.duration or 1)
            self.last_dts = max(waiting.dts, self.last_dts + 1)  # no muxer accepts a repeat
            waiting.dts = self.last_dts
            waiting.pts = self.last_dts if waiting.pts is None else max(waiting.pts, self.last_dts)
            waiting.stream = self.stream
            self.output.mux(waiting)
        self.undated.clear()


class _NewPicture:
    """H.264 at up to 720p, upright, each frame at its own time."""

    def __init__(self, reader: Reader, picture: Picture, output: Any) -> None:
        self.reader, self.output = reader, output
        self.source = reader.stream(picture.track)
        self.clock = Clock(self.source)
        self.painter: Painter | None = None
        self.last_pts = -1
        scale = min(1.0, _PROXY_SIDE / max(picture.width, picture.height))
        rate = Fraction(1 / self.clock.period).limit_denominator(1001)
        self.stream = output.add_stream("libx264", rate, {"preset": "superfast", "crf": "26"})
        codec = self.stream.codec_context
        codec.width = max(2, 2 * round(picture.width * scale / 2))
        codec.height = max(2, 2 * round(picture.height * scale / 2))
        codec.pix_fmt, codec.time_base, codec.gop_size = "yuv420p", _TICK, 60
        codec.max_b_frames = 0  # they would shift the end of a video whose frame rate varies
        codec.color_trc, codec.color_primaries = ColorTrc.BT709, ColorPrimaries.BT709
        codec.colorspace, codec.color_range = 1, ColorRange.MPEG  # 1 is BT.709

    def write(self, packet: Any) -> None:
        for frame in self.reader.decode(self.source, packet):
            time = self.clock.time_of(frame)
            self.painter = self.painter or Painter(frame)
            painted = self.painter.yuv(frame, self.stream.width, self.stream.height)
            self.last_pts = max(self.last_pts + 1, round(time / _TICK))
            painted.pts, painted.time_base = self.last_pts, _TICK
            self._mux(painted)
        if packet is None:
            self._mux(None)

    def _mux(self, frame: Any) -> None:
        for packet in self.stream.encode(frame):
            packet.duration = round(self.clock.period / _TICK)  # it counts only for the last frame
            self.output.mux(packet)


class _NewSound:
    """Stereo from second 0, so that no player has to place a late start."""

    def __init__(self, reader: Reader, source: Any, output: Any, length: float) -> None:
        self.reader, self.source, self.output = reader, source, output
        self.track = Track(source, _SOUND_RATE, "stereo", length)
        codec = "libopus" if output.format.name == "webm" else "aac"
        options = {"aac_coder": "fast"} if codec == "aac" else {}
        self.stream = output.add_stream(codec, _SOUND_RATE, options, layout="stereo")

    def write(self, packet: Any) -> None:
        for frame in self.reader.decode(self.source, packet):
            for samples in self.track.samples(frame):
                new = av.AudioFrame.from_ndarray(samples, "fltp", "stereo")
                new.sample_rate, new.time_base = _SOUND_RATE, Fraction(1, _SOUND_RATE)
                new.pts = self.track.position - samples.shape[1]
                self.output.mux(self.stream.encode(new))
        if packet is None:
            self.output.mux(self.stream.encode(None))
