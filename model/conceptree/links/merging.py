"""A site's picture, sound and chapters as one file. Nothing is encoded again."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from fractions import Fraction
from pathlib import Path
from typing import Any, BinaryIO

import av

from conceptree.core.hierarchy import TimedText
from conceptree.media.isolation import in_child
from conceptree.media.playable import PacketCopy
from conceptree.media.probe import probe
from conceptree.media.reader import Reader
from conceptree.media.tracks import Media

_CODECS_OF = {
    "mp4": {"h264", "hevc", "av1", "aac", "mp3"},
    "webm": {"vp8", "vp9", "av1", "opus", "vorbis"},
}
_PACKETS_BETWEEN_NEWS = 5000


def merged(files: Sequence[Path], chapters: Sequence[TimedText], alive: Callable[[], None]) -> Path:
    """The picture is the first file's, and the sound the last's. Only the result is left."""
    first, last = probe(files[0]), probe(files[-1])
    if len(files) == 1 and not chapters:
        return files[0]
    target = files[0].with_name("merged")
    with closing(in_child(_merge, files[0], first, files[-1], last, chapters, target)) as copying:
        for _ in copying:
            alive()
    for file in files:
        file.unlink()
    return target


def _merge(
    file: BinaryIO,
    first: Media,
    sound_file: Path,
    last: Media,
    chapters: Sequence[TimedText],
    target: Path,
) -> Iterator[None]:
    codecs = {track.codec for track in (first.picture, last.sound) if track}
    muxer = next((name for name, fit in _CODECS_OF.items() if codecs <= fit), "matroska")
    # The same download gives the same bytes, so that it can mend a stored copy.
    options = {"fflags": "+bitexact"} | ({"movflags": "+faststart"} if muxer == "mp4" else {})
    origin = min(first.origin, last.origin)
    with ExitStack() as stack:
        sources = (file, first.picture), (stack.enter_context(sound_file.open("rb")), last.sound)
        output = stack.enter_context(av.open(str(target), "w", muxer, container_options=options))
        copies, tracks = {}, []
        for source, track in sources:
            if track:
                reader = stack.enter_context(Reader(source, first.largest_side, origin))
                stream = reader.container.streams[track.track]
                copies[stream.type] = PacketCopy(stream, output)
                tracks.append(reader.packets(track.track))
        output.set_chapters(_marks(chapters, first.length))
        for count, packet in enumerate(heapq.merge(*tracks, key=_decoded_at)):
            copies[packet.stream.type].write(packet)
            if count % _PACKETS_BETWEEN_NEWS == 0:
                yield None
        for copy in copies.values():
            copy.write(None)


def _decoded_at(packet: Any) -> float:
    return float((packet.dts or 0) * packet.time_base)


def _marks(chapters: Sequence[TimedText], length: float) -> list[Any]:
    """MP4 keeps only starts, so each lasts until the next, and one must start at 0."""
    titles = {round(1000 * x.start): x.text for x in chapters if 0 <= x.start < length}
    starts = sorted({0, *titles}) if titles else []
    return [
        {
            "id": number,
            "start": start,
            "end": end,
            "time_base": Fraction(1, 1000),
            "metadata": {"title": titles.get(start, "").encode(errors="replace").decode()},
        }
        for number, (start, end) in enumerate(
            zip(starts, [*starts[1:], round(1000 * length)], strict=False), 1
        )
    ]
