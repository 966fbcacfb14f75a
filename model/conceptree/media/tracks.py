"""What a media file holds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Picture:
    """The video track that is analysed. Its size is as shown: upright, in square pixels."""

    track: int
    codec: str
    pixel_format: str
    width: int
    height: int
    turned: bool
    mirrored: bool
    hdr: bool


@dataclass(frozen=True)
class Sound:
    """The audio track that is transcribed."""

    track: int
    codec: str
    start: float
    language: str | None


@dataclass(frozen=True)
class SubtitleTrack:
    """Subtitles inside the file, as text."""

    track: int
    language: str | None


@dataclass(frozen=True)
class Media:
    """Times count from `origin`, the file's first timestamp, as a player shows them."""

    container: str
    length: float
    origin: float
    declared_length: float | None  # what the header claims
    truncated: bool
    rival_tracks: bool  # whether a player might choose another picture or sound than ours
    picture: Picture | None
    sound: Sound | None
    subtitles: tuple[SubtitleTrack, ...]
    largest_side: int  # the limit, which the decoder keeps to if the picture grows midway
