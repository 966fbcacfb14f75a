"""What a media file holds."""

from dataclasses import dataclass

from conceptree.core.hierarchy import TimedText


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
    """An audio track."""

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
    sounds: tuple[Sound, ...]  # first the one that a player would choose
    subtitles: tuple[SubtitleTrack, ...]
    chapters: tuple[TimedText, ...]
    largest_side: int  # the limit, which the decoder keeps to if the picture grows midway

    @property
    def sound(self) -> Sound | None:
        return self.sounds[0] if self.sounds else None
