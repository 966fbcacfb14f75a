"""Single pictures out of a video, decoding as little as each one needs."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from conceptree.media.painter import Painter
from conceptree.media.reader import Clock, Reader, packet_time, skip_unneeded_frames
from conceptree.media.tracks import Media

Still = tuple[float, NDArray[np.uint8]]

_INDEXED = ("mov", "matroska", "webm")  # in the others, a seek lands only near its target
_WORTH_A_SEEK = 30.0
_MOST_PACKETS_HELD = 300
_REORDERING = 0.5  # seconds by which the order of decoding may differ from that of showing


def stills_at(
    file: BinaryIO,
    media: Media,
    seconds: Sequence[float],
    width: int,
    height: int,
    skim: bool = False,
) -> Iterator[Still]:
    """The picture on show at each of these seconds, which must be in order.

    To `skim` is to take one a few frames early, where that saves decoding.
    """
    assert media.picture
    seekable = media.container in _INDEXED and media.declared_length and not media.truncated
    gaps = np.flatnonzero(np.diff(seconds) > (_WORTH_A_SEEK if seekable else np.inf)) + 1
    painter = None
    with Reader(file, media.largest_side, media.origin) as reader:
        stream = reader.stream(media.picture.track)
        if skim:
            skip_unneeded_frames(stream)
        for run in np.split(np.asarray(seconds, float), gaps):
            if seekable and run[0] > _WORTH_A_SEEK:
                start = run[0] + media.origin - _REORDERING
                reader.container.seek(int(start / stream.time_base), stream=stream)
            for second, frame in _frames_at(reader, stream, deque(run.tolist())):
                painter = painter or Painter(frame)
                yield second, painter.rgb(frame, width, height)


def _frames_at(reader: Reader, stream: Any, wanted: deque[float]) -> Iterator[tuple[float, Any]]:
    """Packets wait undecoded, and are dropped if a key frame precedes the next wanted second."""
    held: list[Any] = []
    clock, shown = Clock(stream), None
    packet: Any
    for packet in chain(reader.packets(stream.index), [None]):
        time = None if packet is None else packet_time(packet)
        if time is not None and packet.is_keyframe and time <= wanted[0] and not packet.is_corrupt:
            held.clear()
            stream.codec_context.flush_buffers()
        held.append(packet)
        if time is not None and time <= wanted[0] and len(held) < _MOST_PACKETS_HELD:
            continue
        for frame in chain.from_iterable(reader.decode(stream, waiting) for waiting in held):
            now = clock.time_of(frame)
            while now > wanted[0] + 1e-6:
                yield wanted.popleft(), shown or frame
                if not wanted:
                    return
            shown = frame
        held.clear()
    if shown:
        yield from ((second, shown) for second in wanted)


def key_stills(file: BinaryIO, media: Media, count: int, side: int) -> Iterator[Still]:
    """Up to `count` key frames as squares, spread over the video. Each decodes by itself."""
    assert media.picture
    painter, taken = None, -1
    with Reader(file, media.largest_side, media.origin) as reader:
        stream = reader.stream(media.picture.track)
        for packet in reader.packets(stream.index):
            time = packet_time(packet) if packet.is_keyframe else None
            if time is None or not taken < (part := int(time / media.length * count)) < count:
                continue
            for frame in (reader.decode(stream, packet) + reader.decode(stream, None))[:1]:
                painter, taken = painter or Painter(frame), part
                yield max(time, 0.0), painter.rgb(frame, side, side)
            stream.codec_context.flush_buffers()
