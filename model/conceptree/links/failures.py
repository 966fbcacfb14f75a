"""What to tell a user when a link gives no video."""

import errno
import os
import re
from collections.abc import Iterator

from conceptree.core.errors import ConceptreeError

_GIVE_THE_FILE = "Download the video yourself, and give the file."
_INSTALL = 'pip install --upgrade "yt-dlp[default,deno]"'
_UPDATE = f"Sites change often, so update yt-dlp where Conceptree is installed: {_INSTALL}"
# yt-dlp has no class for this error, but always names the options by which one signs in.
_SIGN_IN = re.compile(r"--(?:cookies|username|video-password|ap-mso)\b")
_LONGEST_CAUSE = 300


def playlist() -> ConceptreeError:
    message = "The link is to a playlist, or a page of several videos. Give one video's own link."
    return ConceptreeError("playlist", message)


def live_stream() -> ConceptreeError:
    message = "The link is to a live stream. Give it again once the stream has ended."
    return ConceptreeError("live_stream", message)


def missing_program(name: str) -> ConceptreeError:
    message = f"This link needs the program {name}. Where Conceptree is installed, run: {_INSTALL}"
    return ConceptreeError("missing_program", message)


def too_large(limit: int) -> ConceptreeError:
    message = f"The video is over the limit of {limit:,} bytes."
    advice = "Give a shorter one, or raise CONCEPTREE_MAX_VIDEO_BYTES."
    return ConceptreeError("too_large", f"{message} {advice}")


def no_video() -> ConceptreeError:
    return ConceptreeError(
        "no_video",
        "No video was found at that link. If the page shows one only after signing in, download "
        f"the video yourself, and give the file. {_UPDATE}",
    )


def explained(error: BaseException) -> ConceptreeError:
    """For whatever yt-dlp raised."""
    from yt_dlp.networking.exceptions import HTTPError, TransportError
    from yt_dlp.utils import UnsupportedError

    causes = list(_causes(error))
    status = next((cause.status for cause in causes if isinstance(cause, HTTPError)), None)
    if ours := next((cause for cause in causes if isinstance(cause, ConceptreeError)), None):
        return ours
    if any(getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT) for cause in causes):
        return ConceptreeError("disk_full", "The disk is full. Free some space, then retry.")
    if status == 401 or _SIGN_IN.search(str(error)):
        message = "The site shows this video only after signing in, which Conceptree does not do."
        return ConceptreeError("sign_in_required", f"{message} {_GIVE_THE_FILE}")
    if status == 403:
        message = "The site refused (403). If it needs signing in, download the video yourself"
        return ConceptreeError("link_failed", f"{message}, and give the file. {_UPDATE}")
    if status in (404, 410):
        return ConceptreeError(
            "link_failed", f"The site has no such video ({status}). Check the link."
        )
    if status and (status == 429 or status >= 500):
        return ConceptreeError("link_failed", f"The site is busy or down ({status}). Retry later.")
    if any(isinstance(cause, UnsupportedError) for cause in causes):
        return no_video()
    if any(isinstance(cause, TransportError) for cause in causes):
        message = "The site could not be reached, or stopped answering. Check the link, and retry."
        if any(name.lower() in ("http_proxy", "https_proxy", "all_proxy") for name in os.environ):
            message += " Links are never fetched through a proxy."
        return ConceptreeError("link_failed", message)
    if "ffmpeg" in str(error).lower() or "Requested format" in str(error):
        message = "The site sends this video in a kind of stream that Conceptree does not fetch."
        return ConceptreeError("link_failed", f"{message} {_GIVE_THE_FILE}")
    said = re.sub(
        r"^ERROR: (?:\[[\w:]+\] (?:\S+: )?)?|; please report.*", "", str(error), flags=re.S
    )
    said = " ".join(said.split())[:_LONGEST_CAUSE].rstrip(".")
    return ConceptreeError("link_failed", f"The video could not be fetched: {said}. {_UPDATE}")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen: set[int] = set()
    while isinstance(error, BaseException) and id(error) not in seen:
        seen.add(id(error))
        yield error
        wrapped = getattr(error, "exc_info", None) or (None, None)
        error = getattr(error, "cause", None) or wrapped[1] or error.__context__
