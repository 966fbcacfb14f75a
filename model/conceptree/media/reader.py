"""The one place where PyAV opens a user's file, and where its timestamps become seconds."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import av
from av.stream import Discard

from conceptree.core.errors import ConceptreeError
from conceptree.media.isolation import heartbeat

# Containers that hold their own media. Playlists and scripts, which name other files, are absent.
_PLENTY_OF_FRAMES = 20.0  # a second
_FORMATS = (
    "mov,matroska,avi,mpeg,mpegts,mpegvideo,flv,asf,ogg,mxf,dv,rm,nut,gif,ivf,h264,hevc,m4v,"
    "yuv4mpegpipe,wav,w64,mp3,aac,ac3,flac,aiff,caf,amr"
)
_PLAYLISTS = (b"#extm3u", b"ffconcat", b"[playlist]", b"v=0", b"<asx")
# Their clock may jump, as where two recordings were joined.
_JUMPING = ("mpeg", "mpegts")
_LONGEST_PAUSE = 10.0
_MOST_ERRORS_IN_A_ROW = 100


class _Nameless:
    """A file with no name, so that FFmpeg judges it by content alone."""

    def __init__(self, file: BinaryIO) -> None:
        self.read, self.tell, self._seek = file.read, file.tell, file.seek

    def seek(self, offset: int, whence: int) -> int:
        try:
            return self._seek(offset, whence)
        except (OSError, ValueError):  # a damaged index points anywhere
            return -1


class Reader:
    """An open file. Use it in the decoder's process only: see `isolation.in_child`."""

    def __init__(self, file: BinaryIO, largest_side: int, origin: float = 0.0) -> None:
        self.origin = origin
        self.errors = 0
        # The decoder pads a picture to whole blocks before it checks the limit.
        self._guard = {"max_pixels": str(min((largest_side + 128) ** 2, 2**31 - 1))}
        file.seek(0)
        try:
            self.container = av.open(
                _Nameless(file),
                "r",
                options=self._guard,
                container_options={"protocol_whitelist": "none", "format_whitelist": _FORMATS},
                metadata_errors="replace",
            )
        except (av.FFmpegError, OSError) as error:
            raise _not_media(file) from error
        self.format = self.container.format.name.split(",")[0]

    def __enter__(self) -> "Reader":
        return self

    def __exit__(self, *exception: object) -> None:
        self.container.close()

    def stream(self, track: int) -> Any:
        """A track, ready to decode."""
        stream: Any = self.container.streams[track]
        if stream.type == "video" and not stream.codec_context.is_open:
            stream.codec_context.options = dict(self._guard)
            stream.thread_type = "AUTO"
        return stream

    def packets(self, *tracks: int) -> Iterator[Any]:
        """The tracks' packets as far as the file goes, their timestamps counted from `origin`."""
        for stream in self.container.streams:
            stream.discard = Discard.default if stream.index in tracks else Discard.all
        shift, latest = -self.origin, dict[int, float]()
        for packet in self._demux(tracks):
            heartbeat()
            if not packet.size or not packet.time_base:
                continue
            tick, track = float(packet.time_base), packet.stream.index
            if self.format in _JUMPING and packet.dts is not None:
                step = packet.dts * tick + shift - latest.get(track, packet.dts * tick + shift)
                if not -1 < step < _LONGEST_PAUSE and packet.stream.type != "subtitle":
                    shift -= step - (frame_period(packet.stream) or (packet.duration or 1) * tick)
                latest[track] = packet.dts * tick + shift
            if packet.pts is not None:
                packet.pts += round(shift / tick)
            if packet.dts is not None:
                packet.dts += round(shift / tick)
            yield packet

    def _demux(self, tracks: tuple[int, ...]) -> Iterator[Any]:
        for _ in range(_MOST_ERRORS_IN_A_ROW):
            try:
                yield from self.container.demux([self.container.streams[t] for t in tracks])
            except (av.FFmpegError, IndexError):  # IndexError: a track that appeared midway
                self.errors += 1
            else:
                return

    def decode(self, stream: Any, packet: Any) -> list[Any]:
        """A packet's frames, or none if it is damaged. None for a packet drains the decoder."""
        heartbeat()
        try:
            return list(stream.codec_context.decode(packet))
        except av.FFmpegError:
            self.errors += packet is not None
            return []

    def frames(
        self, track: int, packets: Iterable[Any] | None = None
    ) -> Iterator[tuple[float, Any]]:
        """Each frame of a track with its second, which never goes back."""
        stream = self.stream(track)
        clock = Clock(stream)
        for packet in self.packets(track) if packets is None else packets:
            for frame in self.decode(stream, packet):
                yield clock.time_of(frame), frame
        for frame in self.decode(stream, None):
            yield clock.time_of(frame), frame


class Clock:
    """Seconds for a track's frames, some or all of which may have no timestamp."""

    def __init__(self, stream: Any) -> None:
        self.tick = float(stream.time_base)
        self.period = frame_period(stream)
        self.latest = -self.period

    def time_of(self, frame: Any) -> float:
        stamp = frame.pts if frame.pts is not None else frame.dts
        second = self.latest + self.period if stamp is None else stamp * self.tick
        self.latest = max(self.latest, second)
        return self.latest


def frame_period(stream: Any) -> float:
    """The usual seconds from one picture to the next; nothing for sound."""
    if stream.type != "video":
        return 0.0
    return 1 / float(stream.average_rate or stream.guessed_rate or 25)


def skip_unneeded_frames(stream: Any) -> None:
    """Leave out the frames that no other frame needs, if there are plenty."""
    if 1 / frame_period(stream) >= _PLENTY_OF_FRAMES:
        stream.codec_context.skip_frame = "NONREF"


def packet_time(packet: Any) -> float | None:
    """The second at which a packet is shown, if it says."""
    stamp = packet.pts if packet.pts is not None else packet.dts
    return None if stamp is None else stamp * float(packet.time_base)


def _not_media(file: BinaryIO) -> ConceptreeError:
    file.seek(0)
    head = file.read(4096)
    text = head.removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    code, cause = "not_media", "not video or sound in a known format, such as MP4, MOV or WebM."
    if text.startswith(_PLAYLISTS) or b"<mpd" in text:
        code = "playlist"
        cause = "a playlist, whose files or addresses are never opened. Give the video itself."
    elif head.startswith((b"\xff\xd8\xff", b"\x89PNG")) or head[8:12] == b"WEBP":
        cause = "a still picture, not a video."
    elif head[4:8] == b"ftyp":
        cause = (
            "an MP4 whose index is missing or damaged, as when a recording or a download is cut "
            "short. Copy or export it again."
        )
    return ConceptreeError(code, f"The file is {cause}")
