"""The video itself with the concepts as chapters. Its packets are copied, never encoded again."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, pairwise
from pathlib import Path
from typing import IO, Any, BinaryIO

from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import milliseconds, one_line
from conceptree.media.tracks import Media

_MUXERS = {"mp4": "mp4", "mov": "mov", "webm": "webm", "mkv": "matroska"}
_FITS_MP4 = {"h264", "hevc", "av1", "vp9", "mpeg4", "aac", "mp3", "ac3", "eac3", "opus", "alac"}
_POSITION = re.compile(r"location|gps|xyz|latitude|longitude", re.IGNORECASE)  # in a tag's name
_SHORTEST_INTRO = 1.0  # seconds


def chaptered_extension(path: Path) -> str:
    from conceptree.media.probe import probe

    return _extension(probe(path))


def write_chaptered(item: Exportable, out: IO[bytes]) -> None:
    from conceptree.media.isolation import in_child
    from conceptree.media.probe import probe

    path = item.required_media()
    media = probe(path)
    # A muxer goes back over what it wrote, which a pipe does not allow.
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder).absolute() / "chaptered"
        list(in_child(_remux, path, media, _chapters(item), target))
        with target.open("rb") as whole:
            shutil.copyfileobj(whole, out)


def _extension(media: Media) -> str:
    """The file's own container where that holds chapters; else MP4 or Matroska."""
    fits = {track.codec for track in (media.picture, media.sound) if track} <= _FITS_MP4
    if fits and media.container in ("mov", "mpegts", "flv"):
        return "mp4"
    return media.container if media.container in ("mov", "webm") else "mkv"


def _chapters(item: Exportable) -> list[Any]:
    """From zero and with no gap, because MP4 stores only where each chapter starts."""
    starts = {milliseconds(concept.start): one_line(concept.caption) for concept in item.concepts}
    first = min(starts, default=0)
    opening = starts.pop(first, "Intro") if first < milliseconds(_SHORTEST_INTRO) else "Intro"
    starts = {0: opening, **starts}
    edges, tick = pairwise([*starts, milliseconds(item.analysis.length)]), Fraction(1, 1000)
    return [
        {"id": n, "start": a, "end": b, "time_base": tick, "metadata": {"title": starts[a]}}
        for n, (a, b) in enumerate(edges, 1)
    ]


def _remux(file: BinaryIO, media: Media, chapters: list[Any], target: Path) -> Iterator[None]:
    import av
    from av.stream import Disposition

    from conceptree.media.playable import PacketCopy
    from conceptree.media.reader import Reader

    muxer = _MUXERS[_extension(media)]
    options = {"movflags": "+faststart"} if muxer in ("mp4", "mov") else {}
    analysed = [track.track for track in (media.picture, media.sound) if track]
    with Reader(file, media.largest_side) as reader:  # a file's covers are its first packets
        count = sum(Disposition.attached_pic in s.disposition for s in reader.container.streams)
        covers = {p.stream.index: bytes(p) for p in islice(reader.container.demux(), count)}
    with (
        Reader(file, media.largest_side, media.origin) as reader,
        av.open(str(target), "w", muxer, container_options=options) as output,
    ):
        streams: list[Any] = list(reader.container.streams)
        kinds = ("audio", "subtitle", "attachment")  # attachments are the subtitles' fonts
        further = [s for s in streams if s.type in kinds and s.index not in analysed]
        copies = {}
        for stream in [streams[track] for track in analysed] + further:
            try:
                copies[stream.index] = copy = PacketCopy(stream, output)
            except ValueError:  # the container cannot hold this codec
                if stream.index in analysed:
                    raise
                continue
            copy.stream.metadata.update(_without_position(stream.metadata))
            copy.stream.disposition = stream.disposition
            if media.container == "mov" and stream.type == "video" and stream.codec_tag == "hvc1":
                copy.stream.codec_tag = "hvc1"  # Apple's players refuse FFmpeg's default, hev1
        pictures = []
        for index, content in covers.items():
            kind = "png" if content.startswith(b"\x89PNG") else "jpeg"
            if muxer == "matroska":
                name = streams[index].metadata.get("filename", f"cover.{kind}")
                output.add_attachment(name, f"image/{kind}", content)
            elif muxer == "mp4":
                pictures.append(picture := av.Packet(content))
                picture.stream = output.add_stream_from_template(streams[index], opaque=True)
                picture.stream.disposition = Disposition.attached_pic
        output.metadata.update(_without_position(reader.container.metadata))
        output.set_chapters(chapters)
        output.mux(pictures)
        for packet in reader.packets(*copies):
            copies[packet.stream.index].write(packet)
        for copy in copies.values():
            copy.write(None)
    yield None


def _without_position(tags: dict[str, str]) -> dict[str, str]:
    """An export is made to be shared, and a camera's position is often someone's home."""
    return {name: value for name, value in tags.items() if not _POSITION.search(name)}
