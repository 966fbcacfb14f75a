"""yt-dlp, in a process of its own that is under the guard. It is run for one link, and ends."""

import os
import shutil
import sysconfig
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from yt_dlp import YoutubeDL
from yt_dlp.networking._requests import RequestsRH

from conceptree.core.child_process import ParentProcess
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import TimedText
from conceptree.language.codes import tagged_language
from conceptree.links import failures
from conceptree.links.addresses import LONGEST_LINK
from conceptree.links.guard import Guard
from conceptree.links.messages import Downloaded, Order

Info = dict[str, Any]

# Those that yt-dlp fetches by itself. It leaves the others to programs that the guard cannot see.
_NATIVE = "[protocol~='^(https?|m3u8(_native)?|http_dash_segments|ism|f4m)$']"
_OPTIONS = {
    "format": f"bv*{_NATIVE}+ba{_NATIVE}/b{_NATIVE}/ba{_NATIVE}",
    # The original sound, not a dub. Then enough to read text on screen, in what browsers play.
    "format_sort": ["lang", "res:720", "fps:30", "vcodec:h264", "acodec:aac"],
    "external_downloader": {"default": "native"},
    "proxy": "",  # a proxy would look the name up, and connect where the guard cannot see
    "noplaylist": True,  # a video's link may also name the list that it was found in
    "extract_flat": "in_playlist",
    "lazy_playlist": True,
    "playlist_items": "1:2",
    "writesubtitles": True,  # or some sites' are not looked for
    "skip_unavailable_fragments": False,
    "retries": 3,
    "fragment_retries": 3,
    "socket_timeout": 20,
    "cachedir": False,
    "quiet": True,
    "noprogress": True,
    "color": "never",
}
_SUBTITLES = ("vtt", "srt", "ttml", "dfxp", "ass", "ssa", "json3", "srv3")  # the best first


def serve() -> None:
    parent = ParentProcess()
    order: Order = parent.messages.get()
    os.environ["DENO_NO_UPDATE_CHECK"] = "1"
    # YouTube's player has to be run. Deno lets it reach neither the network nor a file.
    deno = shutil.which("deno", path=sysconfig.get_path("scripts")) or shutil.which("deno")
    fetch = _Fetch(order, parent, Guard(order.listed_hosts, deno), deno)
    try:
        parent.tell("answer", fetch.run())
    except Exception as error:
        parent.tell("failed", fetch.explained(error))


class _HttpOnly(YoutubeDL):  # type: ignore[misc]
    """Its other handlers also take ftp: and ws:, or connect in C, where there is no audit."""

    def build_request_director(self, handlers: Any, preferences: Any = None) -> Any:
        return super().build_request_director([RequestsRH])

    def urlopen(self, req: Any) -> Any:
        response = super().urlopen(req)
        if any(name.lower().startswith("icy-") for name in response.headers):  # internet radio
            raise failures.live_stream()
        return response


@dataclass
class _Fetch:
    order: Order
    parent: ParentProcess
    guard: Guard
    deno: str | None

    def __post_init__(self) -> None:
        runtimes = {"deno": {"path": self.deno}} if self.deno else {}
        self._site = _HttpOnly(_OPTIONS | {"js_runtimes": runtimes, "logger": self})
        self._site.add_progress_hook(self._count)
        self._lacks_deno = False
        self._room = self.order.max_bytes
        self._share = (0.0, 1.0)  # where the present file starts in the whole, and its part of it

    def run(self) -> Downloaded:
        info = self._one_video()
        address = str(info.get("webpage_url"))
        # A file's own address, after redirects, may be one that expires.
        lasting = address.startswith(("http://", "https://")) and not info.get("direct")
        address = address if lasting and len(address) <= LONGEST_LINK else self.order.link
        formats = info.pop("requested_formats", None) or [{}]
        parts = [info | part for part in formats]
        self.parent.tell("answer", (address, info.get("duration") or 0))
        self.parent.messages.get()  # leave to go on
        if sum(part.get("filesize") or 0 for part in parts) > self._room:
            raise failures.too_large(self.order.max_bytes)
        sizes = [part.get("filesize") or part.get("tbr") or 1 for part in parts]
        files = []
        for number, part in enumerate(parts):
            self._share = sum(sizes[:number]) / sum(sizes), sizes[number] / sum(sizes)
            files.append(self._download(part, f"part-{number}"))
        language, track = _spoken_track(info, self.order.language)
        return Downloaded(
            files=files,
            url=address,
            title=_title(info),
            cover=info.get("thumbnail"),
            description=str(info.get("description") or ""),
            chapters=_chapters(info),
            subtitles=self._subtitles(info, track) if track else None,
            subtitles_language=language,
        )

    def _one_video(self) -> Info:
        info: Info = self._site.extract_info(self.order.link, download=False) or {}
        if "entries" in info:
            entries = list(info["entries"])
            if not entries:
                raise failures.no_video()
            if len(entries) > 1 or entries[0].get("_type", "video") != "video":
                raise failures.playlist()
            info = entries[0]
        if not info:
            raise failures.no_video()
        if info.get("live_status") in ("is_live", "is_upcoming", "post_live"):
            raise failures.live_stream()
        return info

    def _download(self, part: Info, name: str) -> Path:
        path = self.order.folder / name
        self.guard.refusal = None
        whole = {key: value for key, value in part.items() if not key.startswith("section_")}
        if not self._site.dl(str(path), whole)[0]:  # cutting a section out would take FFmpeg
            raise RuntimeError("the download did not finish")
        self._room -= path.stat().st_size
        return path

    def _subtitles(self, info: Info, track: Info) -> Path:
        """The file is missing if they could not be had. The sound will do in their place."""
        path = self.order.folder / "subtitles"
        self._room, self._share = self.order.max_subtitle_bytes, (1.0, 0.0)
        try:
            if track.get("data") is not None:
                path.write_text(track["data"], encoding="utf-8", errors="replace")
            else:
                self._download({"http_headers": info.get("http_headers")} | track, path.name)
        except Exception:
            path.unlink(missing_ok=True)
        return path

    def _count(self, news: Info) -> None:
        """yt-dlp's own limit raises nothing, and trusts what a site declares."""
        done, total = news.get("downloaded_bytes") or 0, news.get("total_bytes") or 0
        if max(done, total) > self._room:
            raise failures.too_large(self.order.max_bytes)
        expected = total or news.get("total_bytes_estimate")
        start, share = self._share
        self.parent.tell("progress", start + share * (min(done / expected, 1) if expected else 0))

    def explained(self, error: Exception) -> ConceptreeError:
        found = failures.explained(error)
        if found.code not in ("link_failed", "no_video"):
            return found
        return self.guard.refusal or (
            failures.missing_program("Deno") if self._lacks_deno else found
        )

    # As yt-dlp's logger.

    def warning(self, message: str) -> None:
        self._lacks_deno |= "No supported JavaScript runtime" in message

    def debug(self, message: str) -> None:
        """Not shown."""

    error = debug  # it is raised too


def _title(info: Info) -> str | None:
    title = " ".join(str(info.get("fulltitle") or "").split())
    if info.get("direct") or title == info["id"]:  # only a file's name, such as "index"
        return None
    # A page's own videos are numbered, even where there is only one.
    return (title.removesuffix(" (1)") if info["extractor"] == "html5" else title) or None


def _chapters(info: Info) -> list[TimedText]:
    return [
        TimedText(
            start=chapter["start_time"],
            end=chapter.get("end_time") or chapter["start_time"],
            text="" if str(chapter["title"]).startswith("<Untitled") else str(chapter["title"]),
        )
        for chapter in info.get("chapters") or ()
        if chapter.get("start_time") is not None
    ]


def _spoken_track(info: Info, asked: str | None) -> tuple[str | None, Info | None]:
    """The maker's subtitles in the spoken language, and that language. Never a machine's."""
    tracks: dict[str | None, Info] = {}
    for tag, forms in (info.get("subtitles") or {}).items():
        if readable := [form for form in forms if form["ext"] in _SUBTITLES]:
            best = min(readable, key=lambda form: _SUBTITLES.index(form["ext"]))
            tracks.setdefault(tagged_language(tag.split("-")[0]), best)
    spoken = asked or tagged_language(info.get("language"))
    choices = [spoken, None] if spoken else ["en", *tracks]
    return next(((code, tracks[code]) for code in choices if code in tracks), (None, None))
