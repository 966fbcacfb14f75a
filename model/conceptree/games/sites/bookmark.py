"""How far a source's games have been fetched, so that asking again fetches only the rest."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Notice
from conceptree.core.settings import Settings
from conceptree.games.census import refuse_too_many
from conceptree.games.sites.chesscom import ChessComPlayer
from conceptree.games.sites.lichess import LichessPgn, LichessPlayer
from conceptree.games.sites.source import SITE_NAMES, Source

# Until it is `done`, each `fetch` makes one request, and yields games as they arrive. It may be
# stored with each of those lists. A game may come twice.
Bookmark = LichessPlayer | LichessPgn | ChessComPlayer


def bookmark_of(source: Source, stored: dict[str, Any] | None = None) -> Bookmark:
    if source.site == "chess.com":
        return ChessComPlayer.model_validate(stored or {})
    return (LichessPlayer if source.kind == "player" else LichessPgn).model_validate(stored or {})


def no_games(source: Source) -> ConceptreeError:
    message = f"{source.name} has no finished games on {SITE_NAMES[source.site]}."
    return ConceptreeError("no_games", message)


def warnings_of(bookmark: Bookmark) -> list[Notice]:
    if not (isinstance(bookmark, ChessComPlayer) and bookmark.missing):
        return []
    message = f"Chess.com did not give the games of {', '.join(bookmark.missing)}. Try again later."
    return [Notice(code="months_missing", message=message)]


def all_games(source: Source) -> Iterator[str]:
    """Each game's PGN as it arrives, for a caller that keeps nothing."""
    bookmark, seen, limit = bookmark_of(source), set[str](), Settings().max_pgn_games
    while not bookmark.done:
        for game in chain.from_iterable(bookmark.fetch(source)):
            if game.id not in seen:
                seen.add(game.id)
                refuse_too_many(len(seen), limit)
                yield game.pgn
    for notice in warnings_of(bookmark):
        raise ConceptreeError(notice.code, notice.message)
    if not seen:
        raise no_games(source)
