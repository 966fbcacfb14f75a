"""From a link to a file and its details, within the limits."""

import queue
import re
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import psutil

from conceptree.boundaries.from_chapters import pasted_chapters
from conceptree.core.child_process import ChildProcess
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Notice, TimedText
from conceptree.core.progress import Progress, silent
from conceptree.core.settings import Settings
from conceptree.core.text import read_text
from conceptree.language.codes import wanted_language
from conceptree.links import failures
from conceptree.links.addresses import checked_link
from conceptree.links.details import Details
from conceptree.links.merging import merged
from conceptree.links.messages import Downloaded, Order
from conceptree.media.probe import check_length, probe
from conceptree.media.subtitles import read_subtitles

Kept = TypeVar("Kept")

STAGE = "link"
_WEB_ADDRESS = re.compile(r"https?://[!-~]{1,2000}")
_LONGEST_TITLE = 300
_WATCH_SECONDS = 0.25
_SILENT_SECONDS = 180
_LONGEST_SECONDS = 3 * 3600
_MOST_MEMORY = 2**30  # yt-dlp reads a page whole, and a page may have no end
_NO_SUBTITLES = Notice(
    code="subtitles_unavailable",
    message="The maker's subtitles could not be fetched or read, so they were not used.",
)


@dataclass(frozen=True)
class Fetched:
    path: Path
    details: Details


def fetch(
    link: str,
    folder: Path,
    settings: Settings,
    *,
    language: str | None = None,
    progress: Progress = silent,
    kept: Callable[[str], Kept | None],
) -> Fetched | Kept:
    """Download into an empty folder, unless the video is `kept`, under this link or the site's."""
    if copy := kept(link):
        return copy
    order = Order(
        link=checked_link(link, settings.link_hosts),
        folder=folder.absolute(),
        language=wanted_language(language),
        listed_hosts=settings.link_hosts,
        max_bytes=settings.max_video_bytes,
        max_subtitle_bytes=settings.max_subtitle_bytes,
    )
    if find_spec("yt_dlp") is None:
        raise failures.missing_program("yt-dlp")
    child = ChildProcess(_serve, stderr=subprocess.DEVNULL)
    try:
        child.send(order)
        url, seconds = _answer(child, progress)
        if copy := kept(url):
            return copy
        check_length(seconds, settings.max_video_seconds)
        child.send("go on")
        found: Downloaded = _answer(child, progress)
    finally:
        child.kill()
    description = _plain(found.description[: settings.max_text_bytes // 4])  # UTF-8's longest
    chapters = found.chapters or _listed_chapters(description, found.files[0])
    path = merged(found.files, chapters, lambda: progress(STAGE, 1.0))
    subtitles = _readable(found.subtitles, settings)
    details = Details(
        url=found.url,
        title=found.title and _plain(found.title)[:_LONGEST_TITLE],
        cover=found.cover if _WEB_ADDRESS.fullmatch(found.cover or "") else None,
        description=description,
        subtitles=subtitles,
        subtitles_language=found.subtitles_language,
        warnings=[_NO_SUBTITLES] if found.subtitles and subtitles is None else [],
    )
    return Fetched(path, details)


def _serve() -> None:
    """Only the child imports yt-dlp, so an update of it needs no restart."""
    from conceptree.links.downloader import serve

    serve()


def _answer(child: ChildProcess, progress: Progress) -> Any:
    began = heard = time.monotonic()
    fraction = 0.0
    while True:
        progress(STAGE, fraction)
        with suppress(psutil.Error):
            if psutil.Process(child.process.pid).memory_info().rss > _MOST_MEMORY:
                raise ConceptreeError("too_large", "The page at that link is too large to read.")
        now = time.monotonic()
        if now - heard > _SILENT_SECONDS or now - began > _LONGEST_SECONDS:
            raise ConceptreeError("link_failed", "The site is too slow to send it. Retry later.")
        try:
            kind, content = child.messages.get(timeout=_WATCH_SECONDS)
        except queue.Empty:
            continue
        heard = time.monotonic()
        if kind == "progress":
            fraction = max(fraction, content)
        elif kind == "answer":
            return content
        else:
            raise content or failures.missing_program("yt-dlp, which ended without an answer")


def _listed_chapters(description: str, video: Path) -> list[TimedText]:
    """yt-dlp reads "0:00 Intro" lines on only a few sites."""
    length = probe(video).length
    try:
        return pasted_chapters(description, length)
    except ConceptreeError:  # they are of a longer cut
        return []


def _readable(subtitles: Path | None, settings: Settings) -> str | None:
    with suppress(ConceptreeError):
        if subtitles and read_subtitles(subtitles):
            return read_text(subtitles, settings.max_subtitle_bytes)
    return None


def _plain(text: str) -> str:
    """Without NUL, and halves of surrogate pairs, which a site's JSON may hold."""
    return text.replace("\0", "").encode(errors="replace").decode()
