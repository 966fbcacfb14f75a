"""Fetching games from Lichess and Chess.com, a request at a time, from a stored bookmark."""

from conceptree.core.errors import ConceptreeError
from conceptree.games.reading import game_again
from conceptree.games.sites.bookmark import bookmark_of, no_games, warnings_of
from conceptree.games.sites.client import Interrupted
from conceptree.games.sites.source import (
    SITE_NAMES,
    Kind,
    Site,
    SiteGame,
    Source,
    player_on,
    source_of,
)

__all__ = [
    "SITE_NAMES",
    "Interrupted",
    "Kind",
    "Site",
    "SiteGame",
    "Source",
    "bookmark_of",
    "named_source",
    "no_games",
    "player_on",
    "source_of",
    "tags_of",
    "warnings_of",
]


def named_source(where: str, player: str | None) -> Source:
    """A site with a player's name, or else a link."""
    site = next((site for site in SITE_NAMES if site == where.lower().removesuffix(".org")), None)
    if site and player is not None:
        return player_on(site, player)
    if site or player is not None or "/" not in where:
        raise ConceptreeError("bad_option", "Give lichess or chess.com and a name, or one link.")
    return source_of(where)


def tags_of(pgn: str) -> dict[str, str]:
    return game_again(pgn).tags
