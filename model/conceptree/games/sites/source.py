"""What to fetch: a player's games, one game or a study, from a name or a link."""

import re
from typing import Literal, NamedTuple
from urllib.parse import unquote

from conceptree.core.errors import ConceptreeError
from conceptree.games.game import quoted

Site = Literal["lichess", "chess.com"]
Kind = Literal["player", "game", "study"]

SITE_NAMES: dict[Site, str] = {"lichess": "Lichess", "chess.com": "Chess.com"}

_LINK = re.compile(
    r"(?:https?://)?(?:(?:www|m|api)\.)?(?P<host>lichess\.org|chess\.com)(?:/(?P<path>[^?#\s]*))?"
    r"(?:[?#]\S*)?",
    re.IGNORECASE,
)
_NAME = re.compile(r"[A-Za-z0-9_-]{2,50}")
_ID = "[A-Za-z0-9]{8}"
# Lichess's own pages whose names are as long as a game's id.
_PAGES = "analysis|training|practice|streamer|insights|features|settings|password"
_PATHS: dict[Site, dict[Kind, str]] = {
    "lichess": {
        "player": r"(?:@|(?:api/)?games/(?:user|export)|insights)/([^/]+)(?:/.*)?",
        "study": rf"(?:api/)?study/(?:embed/)?({_ID}(?:/{_ID})?)(?:\.pgn)?",
        "game": rf"(?!(?:{_PAGES})\b)(?:game/export/|embed/(?:game/)?)?({_ID})"
        r"(?:[\w-]{4})?(?:\.pgn|/white|/black)?",
    },
    "chess.com": {
        "player": r"(?:[a-z]{2}(?:-[A-Za-z]{2})?/)?"
        r"(?:member|games/archive|pub/player|stats/(?:overview|(?:live|daily)/\w+))/([^/]+)(?:/.*)?"
    },
}
_ADVICE: dict[Site, str] = {
    "lichess": "This Lichess link leads to no player, game or study. Give a link to one of those.",
    "chess.com": "Chess.com lets programs fetch a player's games, and no single one. "
    "Give the player's name or profile, or paste the game's PGN.",
}


class Source(NamedTuple):
    """`name` is a player's, or the id of a game or of a study. It is safe in an address."""

    site: Site
    kind: Kind
    name: str

    @property
    def key(self) -> str:
        """The same however a player's name is spelled."""
        return (
            f"{self.site}/{self.kind}/{self.name.lower() if self.kind == 'player' else self.name}"
        )


class SiteGame(NamedTuple):
    """`id` tells it from the others of its source."""

    id: str
    pgn: str


def player_on(site: Site, name: str) -> Source:
    if not _NAME.fullmatch(bare := name.strip().removeprefix("@")):
        raise ConceptreeError(
            "bad_player",
            f"{quoted(name)} is no user name on {SITE_NAMES[site]}: "
            'those have 2 to 50 letters, digits, "_" and "-".',
        )
    return Source(site, "player", bare)


def is_chess_link(text: str) -> bool:
    return _LINK.fullmatch(text.strip()) is not None


def source_of(link: str) -> Source:
    """The link itself is never opened: only the name or id in it is used."""
    found = _LINK.fullmatch(link.strip())
    if found is None:
        raise ConceptreeError("bad_link", f"{quoted(link)} is no link to Lichess or Chess.com.")
    site: Site = "lichess" if found["host"].lower() == "lichess.org" else "chess.com"
    path = unquote(found["path"] or "").rstrip("/")
    for kind, form in _PATHS[site].items():
        if named := re.fullmatch(form, path):
            return player_on(site, named[1]) if kind == "player" else Source(site, kind, named[1])
    raise ConceptreeError("bad_link", _ADVICE[site])
