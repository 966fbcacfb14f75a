"""What passes between `fetch` and the downloader's process."""

from dataclasses import dataclass
from pathlib import Path

from conceptree.core.hierarchy import TimedText


@dataclass(frozen=True)
class Order:
    link: str
    folder: Path
    language: str | None
    listed_hosts: tuple[str, ...]
    max_bytes: int
    max_subtitle_bytes: int


@dataclass(frozen=True)
class Downloaded:
    files: list[Path]  # one, or the picture and then the sound
    url: str
    title: str | None
    cover: str | None
    description: str
    chapters: list[TimedText]
    subtitles: Path | None
    subtitles_language: str | None
