"""Lichess's API: a player's stream of games, one game, and a study."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel

from conceptree.games.json_games import pgn_of
from conceptree.games.sites.client import broken, chunks_of, get, unknown
from conceptree.games.sites.source import SiteGame, Source

FIRST_PAGE, LATER_PAGES = 200, 500  # games: 10 and 25 seconds of the stream
_NOTES = {"clocks": "true", "evals": "true"}
_EARLIEST = 1356998400070  # the least `since` that it takes


class Period(NamedTuple):
    """When games were started, in milliseconds. `until` is not included, and None is now."""

    since: int
    until: int | None


class LichessPlayer(BaseModel):
    """The periods that are still to be fetched: this time, and the next time."""

    todo: list[Period] = [Period(0, None)]
    later: list[Period] = []

    @property
    def done(self) -> bool:
        return not self.todo

    def reopen(self) -> None:
        self.todo, self.later = sorted({*self.todo, *self.later}, key=lambda p: -p.since), []

    def fetch(self, source: Source) -> Iterator[list[SiteGame]]:
        since, until = asked = self.todo[0]
        params: dict[str, str | int] = {"pgnInJson": "true", "ongoing": "true", **_NOTES}
        params |= {"since": max(since, _EARLIEST)} if since else {}
        params |= {"until": until, "max": LATER_PAGES} if until else {"max": FIRST_PAGE}
        path = f"/api/games/user/{source.name}"
        with get(source, path, params, {"Accept": "application/x-ndjson"}) as response:
            if response.status_code != 200:
                raise unknown(source)
            for records in _records(source, chunks_of(response)):
                yield [game for record in records for game in self._passed(record)]
        # Only an answer with nothing older ends a period, since one that is cut may look whole.
        if self.todo[0] == asked:
            del self.todo[0]
            self.later += [asked] if until is None else []

    def _passed(self, game: dict[str, Any]) -> list[SiteGame]:
        (since, until), began, pgn = self.todo[0], game["createdAt"], pgn_of(game)
        if until is None:
            self.later.append(Period(began + 1, None))
        if until is None or began < until:  # another may have begun at the same moment
            self.todo[0] = Period(since, began + 1)
        # `since` goes by a game's start, so one that is under way must be asked for again.
        if game.get("status") in ("created", "started"):
            self.later.append(Period(began, began + 1))
            return []
        return [SiteGame(game["id"], pgn)] if pgn else []


def _records(source: Source, chunks: Iterable[bytes]) -> Iterator[list[dict[str, Any]]]:
    def decoded(lines: list[bytes]) -> list[dict[str, Any]]:
        try:
            games = map(json.loads, filter(bytes.strip, lines))
            return [x | {"id": str(x["id"]), "createdAt": int(x["createdAt"])} for x in games]
        except (ValueError, LookupError, TypeError) as error:
            raise broken(source) from error

    rest = b""
    for chunk in chunks:
        *whole, rest = (rest + chunk).split(b"\n")
        yield decoded(whole)
    yield decoded([rest])


class LichessPgn(BaseModel):
    """One game or study. It may have changed, so it is known by its text."""

    done: bool = False

    def reopen(self) -> None:
        self.done = False

    def fetch(self, source: Source) -> Iterator[list[SiteGame]]:
        study = source.kind == "study"
        path = f"/api/study/{source.name}.pgn" if study else f"/game/export/{source.name}"
        params = None if study else _NOTES  # a study has its clocks and comments anyway
        with get(source, path, params, {"Accept": "application/x-chess-pgn"}) as response:
            if response.status_code != 200:
                raise unknown(source)
            content = b"".join(chunks_of(response))
        pgn = content.decode(errors="replace").strip()
        if not pgn.startswith("["):
            raise broken(source, "sent no PGN")
        self.done = True
        yield [SiteGame(hashlib.sha256(content).hexdigest(), f"{pgn}\n\n")]
