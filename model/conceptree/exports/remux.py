"""A video to share: its packets copied, never encoded again, without the camera's position.

That position is often someone's home.
"""

import io
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from conceptree.core.hierarchy import TimedText
from conceptree.exports.plain import milliseconds
from conceptree.media.tracks import Media

_MUXERS = {"mp4": "mp4", "mov": "mov", "webm": "webm", "mkv": "matroska"}
_FITS_MP4 = {"h264", "hevc", "av1", "vp9", "mpeg4", "aac", "mp3", "ac3", "eac3", "opus", "alac"}
_POSITION = re.compile(r"location|gps|xyz|latitude|longitude|xmp", re.IGNORECASE)  # in a tag's name
# Two angles to some metres or better, as drones and dash cameras write them into subtitles.
_COORDINATES = re.compile(rb"(?<!\d)\d{1,5}\.\d{4,}\D{1,24}\d{1,5}\.\d{4}")


def extension_of(media: Media) -> str:
    """The file's own container where that holds chapters; else MP4 or Matroska."""
    fits = {track.codec for track in (media.picture, media.sound) if track} <= _FITS_MP4
    if fits and media.container in ("mov", "mpegts", "flv"):
        return "mp4"
    return media.container if media.container in ("mov", "webm") else "mkv"


@contextmanager
def remuxed(path: Path, chapters: Sequence[TimedText] | None = None) -> Iterator[Path]:
    """A temporary copy, with these chapters or else its own. Its name has the right extension."""
    from conceptree.media.isolation import in_child
    from conceptree.media.probe import probe

    media = probe(path)
    marks = [
        {
            "id": number,
            "start": milliseconds(chapter.start),
            "end": milliseconds(max(chapter.start, chapter.end)),
            "time_base": Fraction(1, 1000),
            "metadata": {"title": chapter.text},
        }
        for number, chapter in enumerate(media.chapters if chapters is None else chapters, 1)
    ]
    # A muxer goes back over what it wrote, which a pipe does not allow.
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder).absolute() / f"copy.{extension_of(media)}"
        list(in_child(_remux, path, media, marks, target))
        yield target


def _remux(file: BinaryIO, media: Media, chapters: list[Any], target: Path) -> Iterator[None]:
    import av
    from av.stream import Disposition

    from conceptree.media.playable import PacketCopy
    from conceptree.media.reader import Reader

    muxer = _MUXERS[extension_of(media)]
    options = {"movflags": "+faststart"} if muxer in ("mp4", "mov") else {}
    analysed = [track.track for track in (media.picture, media.sound) if track]
    with Reader(file, media.largest_side) as reader:  # a file's covers are its first packets
        count = sum(Disposition.attached_pic in s.disposition for s in reader.container.streams)
        first = islice(reader.container.demux(), count)
        covers = {packet.stream.index: _without_exif(bytes(packet)) for packet in first}
    with Reader(file, media.largest_side) as reader:
        texts = [stream.index for stream in reader.container.streams.subtitles]
        cues = reader.packets(*texts) if texts else ()
        located = {cue.stream.index for cue in cues if _COORDINATES.search(bytes(cue))}
    with (
        Reader(file, media.largest_side, media.origin) as reader,
        av.open(str(target), "w", muxer, container_options=options) as output,
    ):
        streams: list[Any] = list(reader.container.streams)
        kinds = ("audio", "subtitle", "attachment")  # attachments are the subtitles' fonts
        further = [s for s in streams if s.type in kinds and s.index not in {*analysed, *located}]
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
    return {
        name: value
        for name, value in tags.items()
        if not _POSITION.search(name) and not _COORDINATES.search(value.encode(errors="replace"))
    }


def _without_exif(cover: bytes) -> bytes:
    """A photograph may say where it was taken too."""
    from PIL import Image

    with suppress(OSError), Image.open(io.BytesIO(cover)) as picture:
        if picture.info.keys() & {"exif", "xmp"}:
            plain = io.BytesIO()
            picture.save(plain, "PNG" if picture.format == "PNG" else "JPEG", quality=95, xmp=b"")
            return plain.getvalue()
    return cover
