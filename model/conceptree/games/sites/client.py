"""One request to a chess site, and what its failures mean."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version

import httpx2

from conceptree.core.errors import ConceptreeError
from conceptree.core.settings import Settings
from conceptree.games.sites.source import SITE_NAMES, Source

_TIMEOUT = httpx2.Timeout(60, connect=10)
_LEAST_WAIT, _LONGEST_WAIT = 60, 3600  # Lichess asks for a full minute after a 429


class Interrupted(ConceptreeError):
    """A failure that may pass. The site must be left alone for `seconds`."""

    def __init__(self, code: str, message: str, seconds: float) -> None:
        super().__init__(code, message)
        self.args = (code, message, seconds)  # what pickle calls the class with
        self.seconds = seconds


def broken(source: Source, cause: str = "broke off its answer") -> Interrupted:
    return Interrupted("site_failed", f"{SITE_NAMES[source.site]} {cause}. Try again later.", 3)


@contextmanager
def get(
    source: Source,
    path: str,
    params: Mapping[str, str | int] | None = None,
    headers: Mapping[str, str] | None = None,
) -> Iterator[httpx2.Response]:
    """An answer of 200, 304, 404 or 410, with its body unread. No redirect is followed."""
    settings, site = Settings(), SITE_NAMES[source.site]
    base = settings.lichess_url if source.site == "lichess" else settings.chess_com_url
    sent = {"User-Agent": _user_agent(source, settings.contact), **(headers or {})}
    try:
        with (
            httpx2.Client(timeout=_TIMEOUT, trust_env=base.scheme == "https") as client,
            client.stream("GET", str(base).rstrip("/") + path, params=params, headers=sent) as got,
        ):
            if got.status_code not in (200, 304, 404, 410):
                raise _refusal(source, got)
            yield got
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
        message = f"{site} cannot be reached. Check the network, or upload the games as a PGN."
        raise ConceptreeError("site_unreachable", message) from error
    except httpx2.HTTPError as error:
        raise broken(source) from error


def chunks_of(response: httpx2.Response) -> Iterator[bytes]:
    limit, size = Settings().max_pgn_bytes, 0
    for chunk in response.iter_bytes():
        if (size := size + len(chunk)) > limit:
            message = f"The games are over the limit of {limit:,} bytes."
            raise ConceptreeError("too_large", f"{message} Raise CONCEPTREE_MAX_PGN_BYTES.")
        yield chunk


def unknown(source: Source) -> ConceptreeError:
    site = SITE_NAMES[source.site]
    if source.kind == "player":
        message = f'{site} has no player named "{source.name}". Check the name, and the site.'
        return ConceptreeError("unknown_player", message)
    message = f"{site} has no public {source.kind} {source.name}. Check the link."
    return ConceptreeError("bad_link", message)


def _user_agent(source: Source, contact: str | None) -> str:
    """Chess.com refuses a program that names nobody, and takes a user name for a contact."""
    if contact:
        about = f"contact: {contact}"
    elif source.site == "chess.com":
        about = f"for username: {source.name}; https://www.chess.com/member/{source.name}"
    else:
        about = "self-hosted"
    return f"Conceptree/{version('conceptree')} ({about})"


def _refusal(source: Source, response: httpx2.Response) -> ConceptreeError:
    site, status = SITE_NAMES[source.site], response.status_code
    if status == 429:
        asked = re.fullmatch("[0-9]{1,9}", response.headers.get("Retry-After", ""))
        seconds = min(max(int(asked[0]) if asked else 0, _LEAST_WAIT), _LONGEST_WAIT)
        message = f"{site} asks for a pause. Try again in {seconds} seconds."
        return Interrupted("site_busy", message, seconds)
    if status >= 500:
        return broken(source, f"is not working (it answered {status})")
    if status in (401, 403) and source.kind == "study":
        advice = "The study is private, or may not be exported. Download its PGN, and upload that."
    elif status == 403 and source.site == "chess.com":
        advice = "It wants to know who is asking: set CONCEPTREE_CONTACT to your e-mail address."
    else:
        advice = "Download the games there as a PGN, and upload that."
    return ConceptreeError("site_refused", f"{site} refused (it answered {status}). {advice}")
