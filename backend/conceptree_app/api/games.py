"""The games of one upload, and of several merged: lists, trees, mistakes and exports."""

from datetime import date
from typing import Annotated, Any

from chess import STARTING_FEN
from fastapi import APIRouter, Depends, Path, Query
from fastapi.responses import StreamingResponse
from pydantic import Field
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import GameAnalysis, Record
from conceptree_app.api.dependencies import Cursor, Db, Finished, Limit, Owner, Storage
from conceptree_app.api.games_export import MEDIA_TYPES, download
from conceptree_app.api.problems import problems
from conceptree_app.api.schemas import Page
from conceptree_app.errors import Problem
from conceptree_app.store.chess import games
from conceptree_app.store.chess.downloads import GamesFormat, written
from conceptree_app.store.chess.games import GameEntry, GameOrder
from conceptree_app.store.chess.opening_tree import OpeningTree, TreeOrder, opening_tree
from conceptree_app.store.chess.positions.mistakes import Mistakes, recurring_mistakes
from conceptree_app.store.chess.positions.report import PositionReport, position_report
from conceptree_app.store.chess.selection import Colour, Filters, Outcome, Uploads
from conceptree_app.store.chess.summary import NameCount
from conceptree_app.store.chess.tags import Speed
from conceptree_app.store.chess.texts import analysis_of, stored_game, stored_games
from conceptree_app.store.library import analyses
from conceptree_app.store.tables import AnalysisRow

router = APIRouter(tags=["chess"], responses=problems(409))

_FILE: dict[int | str, dict[str, Any]] = {
    200: {"content": {media_type: {} for media_type in MEDIA_TYPES.values()}}
}
Words = Annotated[str, Query(max_length=200, description="Words that must all occur.")]
GameNumber = Annotated[int, Path(ge=1, lt=2**31)]
NamePart = Annotated[
    str | None, Query(description="A branch's `name` in the tree. Empty: the games without one.")
]
Rating = Annotated[
    int | None,
    Query(ge=0, le=9999, description="The opponent's; with no `player` or `colour`, the mean."),
]


class GamePage(Page[GameEntry]):
    """Part of a list of games."""

    total: int = Field(description="The games on all pages together.")


class Players(Record):
    """Those with the most games come first."""

    items: list[NameCount]


def with_games(row: AnalysisRow) -> AnalysisRow:
    if row.kind != "chess":
        raise Problem(409, "not_chess", "This analysis is of a video, and has no games.")
    if row.status != "done":
        raise Problem(409, "not_finished", f"The analysis has no games: it is {row.status}.")
    return row


def _uploads(
    owner: Owner,
    db: Db,
    analysis: Annotated[
        list[str] | None, Query(max_length=200, description="Uploads to merge; by default, all.")
    ] = None,
    repeats: Annotated[bool, Query(description="Count every copy of a game.")] = False,
) -> Uploads:
    ids = tuple(with_games(analyses.owned(db, one, owner)).id for one in analysis or [])
    return Uploads(owner, ids, repeats)


async def _filters(
    q: Words = "",
    player: Annotated[
        list[str] | None, Query(max_length=20, description="A whole name, or one person's several.")
    ] = None,
    colour: Annotated[Colour | None, Query(description="The side that `player` had.")] = None,
    since: Annotated[date | None, Query(description="The first day.")] = None,
    until: Annotated[date | None, Query(description="The last day.")] = None,
    outcome: Annotated[
        Outcome | None, Query(description="For `player`, or else `colour`, or else White.")
    ] = None,
    family: NamePart = None,
    variation: NamePart = None,
    line: NamePart = None,
    with_error: Annotated[bool | None, Query(description="Games with a bad move.")] = None,
    time_control: Annotated[list[Speed] | None, Query(description="Any of these.")] = None,
    min_rating: Rating = None,
    max_rating: Rating = None,
) -> Filters:
    players = tuple(name for name in player or [] if name.strip())
    return Filters(
        q, players, colour, since, until, outcome, family, variation, line, with_error,
        tuple(time_control or ()), min_rating, max_rating,
    )  # fmt: skip


Merged = Annotated[Uploads, Depends(_uploads, scope="function")]
Filtered = Annotated[Filters, Depends(_filters)]


def _page(
    db: Session, uploads: Uploads, filters: Filters, order: GameOrder, cursor: Cursor, limit: int
) -> GamePage:
    items, more = games.list_games(db, uploads, filters, order=order, cursor=cursor, limit=limit)
    return GamePage(items=items, next_cursor=more, total=games.count_games(db, uploads, filters))


@router.get("/analyses/{id}/games")
def list_games(
    row: Finished,
    filters: Filtered,
    db: Db,
    order: GameOrder = "game",
    cursor: Cursor = None,
    limit: Limit = 50,
) -> GamePage:
    """Every game of one upload, repeats included."""
    uploads = Uploads(row.owner, (with_games(row).id,), repeats=True)
    return _page(db, uploads, filters, order, cursor, limit)


@router.get("/analyses/{id}/games/{game}")
def read_game(row: Finished, game: GameNumber, db: Db) -> GameAnalysis:
    """One game's moves and concepts, with the notes of all its copies in any upload."""
    stored = stored_game(db, with_games(row), game)
    checkpoint = row.options.get("checkpoint")
    db.close()  # the model needs no connection
    return analysis_of(stored, checkpoint)


@router.get("/analyses/{id}/games/{game}/export", response_class=StreamingResponse, responses=_FILE)
def export_game(
    row: Finished, game: GameNumber, db: Db, format: GamesFormat = "pgn"
) -> StreamingResponse:
    """One game of an upload."""
    stored = stored_game(db, with_games(row), game)
    return download(written([stored], format), f"game-{game}", format)


@router.get("/chess/games")
def list_all_games(
    uploads: Merged,
    filters: Filtered,
    db: Db,
    order: GameOrder = "newest",
    cursor: Cursor = None,
    limit: Limit = 50,
) -> GamePage:
    """The games of several uploads, each game once."""
    return _page(db, uploads, filters, order, cursor, limit)


@router.get("/chess/games/tree")
def read_opening_tree(
    uploads: Merged,
    filters: Filtered,
    db: Db,
    order: TreeOrder = "games",
    min_games: Annotated[int, Query(ge=1, description="Leave out smaller branches.")] = 1,
    by_colour: Annotated[
        bool | None,
        Query(
            description="With `player` and no `colour`: a branch for each colour. By default, "
            "in the orders that rank by results."
        ),
    ] = None,
) -> OpeningTree:
    """Counts and results by family, variation and line."""
    return opening_tree(db, uploads, filters, order=order, min_games=min_games, by_colour=by_colour)


@router.get("/chess/games/position")
def read_position(
    uploads: Merged,
    filters: Filtered,
    db: Db,
    fen: Annotated[str, Query(max_length=100, description="A position.")] = STARTING_FEN,
) -> PositionReport:
    """The book's moves from a position, and those played in the games, however they came there."""
    return position_report(db, uploads, filters, fen)


@router.get("/chess/games/mistakes")
def list_mistakes(
    uploads: Merged,
    filters: Filtered,
    db: Db,
    min_games: Annotated[int, Query(ge=1, description="How often a position must recur.")] = 2,
    offset: Annotated[int, Query(ge=0, lt=2**31, description="How many to pass over.")] = 0,
    limit: Limit = 20,
) -> Mistakes:
    """Where `player`, or else `colour`, or else White goes wrong, the most worth fixing first."""
    return recurring_mistakes(db, uploads, filters, min_games, slice(offset, offset + limit))


@router.get("/chess/games/export", response_class=StreamingResponse, responses=_FILE)
def export_all_games(
    uploads: Merged, filters: Filtered, store: Storage, format: GamesFormat = "pgn"
) -> StreamingResponse:
    """A table of the games, or standard PGN with the opening in its tags and every note kept."""
    chosen = stored_games(store.engine, uploads, filters, merge=not uploads.repeats)
    return download(written(chosen, format), "games", format)


@router.get("/chess/players")
def list_players(uploads: Merged, db: Db, q: Words = "", limit: Limit = 20) -> Players:
    """The names that `player` can filter by."""
    return Players(items=games.list_players(db, uploads, q, limit))
