"""Chess.com's API: the months in which a player has games, and then each month."""

import hashlib
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

import httpx2
from pydantic import BaseModel, ValidationError

from conceptree.games.json_games import pgn_of
from conceptree.games.sites.client import broken, chunks_of, get, unknown
from conceptree.games.sites.source import SiteGame, Source

_STALE = timedelta(days=2)  # an answer may be a day old, and a month ends in its own time zone
_MONTH = re.compile(r"/([0-9]{4}/[0-9]{2})/?$")


class _Archives(BaseModel):
    archives: list[str]


class _Month(BaseModel):
    games: list[dict[str, Any]]


Answer = TypeVar("Answer", _Archives, _Month)


class ChessComPlayer(BaseModel):
    """Months are written as 2025/03. `todo` is None until they have been listed."""

    todo: list[str] | None = None
    complete: list[str] = []
    missing: list[str] = []  # listed, and yet not found
    etags: dict[str, str] = {}

    @property
    def done(self) -> bool:
        return self.todo == []

    def reopen(self) -> None:
        self.todo, self.missing = None, []

    def fetch(self, source: Source) -> Iterator[list[SiteGame]]:
        path = f"/pub/player/{source.name.lower()}/games"
        if self.todo is None:
            with get(source, f"{path}/archives") as response:
                if response.status_code != 200:
                    raise unknown(source)
                listed = _read(source, response, _Archives).archives
            # Only the month is taken from an address, so that no other host is ever asked.
            months = {named[1] for address in listed if (named := _MONTH.search(address))}
            self.todo = sorted(months.difference(self.complete), reverse=True)
            return

        month = self.todo[0]
        headers = {"If-None-Match": self.etags[month]} if month in self.etags else {}
        with get(source, f"{path}/{month}", headers=headers) as response:
            found = _read(source, response, _Month).games if response.status_code == 200 else []
        games = [SiteGame(_id(game), pgn) for game in reversed(found) if (pgn := pgn_of(game))]
        status, etag = response.status_code, response.headers.get("ETag", "")
        if status == 404:
            self.missing.append(month)
        elif status == 410 or month < f"{datetime.now(UTC) - _STALE:%Y/%m}":
            self.complete.append(month)
            self.etags.pop(month, None)
        elif status == 200 and etag and etag.isascii():
            self.etags[month] = etag
        del self.todo[0]
        yield games


def _id(game: dict[str, Any]) -> str:
    return hashlib.sha256(ascii(game.get("url") or game).encode()).hexdigest()[:24]


def _read(source: Source, response: httpx2.Response, form: type[Answer]) -> Answer:
    try:
        return form.model_validate_json(b"".join(chunks_of(response)))
    except ValidationError as error:
        raise broken(source) from error
