"""Looking at what a user gives before it is analysed: files, links and options."""

import glob
import re
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple

from conceptree.cooking.recipe import checked_recipe
from conceptree.core.errors import ConceptreeError
from conceptree.core.options import AnalysisOptions
from conceptree.core.settings import Settings
from conceptree.datasets.spans import Spans, parse_spans
from conceptree.games.files import holds_games, is_game_file
from conceptree.games.sites.source import is_chess_link
from conceptree.language.codes import language_code
from conceptree.links.addresses import checked_link, is_link
from conceptree.media.playable import playable_type
from conceptree.media.probe import check_size, probe
from conceptree.media.subtitles import SUFFIXES, is_subtitle_file, read_subtitles, subtitles_alone

__all__ = [
    "MediaFacts",
    "check_fit",
    "check_size",
    "check_subtitles",
    "checked_link",
    "examine_media",
    "is_chess_link",
    "is_link",
    "kind_of_file",
    "language_code",
    "length_of_subtitles",
    "spans_of_one_video",
    "subtitles_beside",
]


class MediaFacts(NamedTuple):
    length: float
    has_picture: bool
    playable_type: str | None  # its media type, if browsers play it as it is


def kind_of_file(head: Path, name: str) -> Literal["subtitles", "games", "media"]:
    """From its name, and a file that holds its first bytes."""
    if is_subtitle_file(head):
        return "subtitles"
    named_so = re.search(r"\.pgn(\.(gz|zst|bz2|xz|zip))?$", name, re.IGNORECASE)
    # A zip cannot be read from its start, and is of no use unless it holds games.
    zipped = head.read_bytes().startswith(b"PK\3\4")
    return "games" if named_so or zipped or is_game_file(head) else "media"


def examine_media(file: Path | BinaryIO) -> MediaFacts:
    """Refuses a file that cannot be analysed, with the cause."""
    found = probe(file)
    return MediaFacts(found.length, found.picture is not None, playable_type(file))


def length_of_subtitles(path: Path, options: AnalysisOptions) -> float:
    """Of a file that is analysed with no video."""
    return subtitles_alone(path, options.language, options.speech)[-1].end


def check_subtitles(text: str, folder: Path) -> None:
    """Refuse what cannot be read. It is written into `folder`."""
    path = folder / "subtitles"
    path.write_bytes(text.encode())
    read_subtitles(path)


def subtitles_beside(video: Path, language: str | None) -> Path | None:
    """For pie.mp4: pie.fr.srt if the speech is French, else pie.srt, else pie.en.srt or such."""
    if holds_games(video):
        return None
    ranks = {f"{video.stem}.{language}": 0, video.stem: 1}
    found = [
        path
        for path in video.parent.glob(f"{glob.escape(video.stem)}.*")
        if re.fullmatch(r"(\.[A-Za-z]{2,3}(-\w+)?)?", path.stem.removeprefix(video.stem))
        and (path.suffix.lower() in SUFFIXES or (path != video and is_subtitle_file(path)))
    ]

    def rank(path: Path) -> tuple[int, bool, Path]:
        return ranks.get(path.stem, 2), path.suffix.lower() not in SUFFIXES, path

    return min(found, key=rank, default=None)


def spans_of_one_video(text: str, source: str) -> Spans:
    """Whatever `--spans` takes."""
    found = parse_spans(text, source)
    if len(found) > 1:
        raise ConceptreeError("bad_spans", "give those of one video")
    return next(iter(found.values()))


def check_fit(stored: dict[str, Any], length: float | None) -> None:
    """Refuse a video's options that do not fit each other, or its length if that is known."""
    options = AnalysisOptions.model_validate(stored)
    checked_recipe(options, length or Settings().max_video_seconds)
    last = max((start for start, _ in options.spans or ()), default=0)
    if length is not None and last >= length:
        message = f"A span starts at {last:g} s, but the video is {length:g} s long."
        raise ConceptreeError("bad_spans", message)
