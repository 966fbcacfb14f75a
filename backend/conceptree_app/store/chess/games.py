"""Writing an upload's games, and listing them."""

import zlib
from collections.abc import Sequence
from typing import Any, Literal, cast

from pydantic import Field
from sqlalchemy import delete, func, insert, select, text, union_all
from sqlalchemy.orm import Bundle, Session

from conceptree.core.hierarchy import Notice, Opening, Record
from conceptree.facade.games import LabelledGame
from conceptree.facade.positions import visits_of
from conceptree_app.store.chess.facts import export_of, facts_of
from conceptree_app.store.chess.selection import Colour, Filters, Outcome, Uploads, chosen_games
from conceptree_app.store.chess.summary import NameCount
from conceptree_app.store.chess.tables import GameRecordRow, GameRow, PositionBlockRow
from conceptree_app.store.chess.tags import folded, known
from conceptree_app.store.library.analyses import lock
from conceptree_app.store.paging import Key, page_of

GameOrder = Literal["game", "newest", "oldest"]


class GameLabel(Record):
    """A game's opening and facts, without its moves or its concepts."""

    game: int = Field(description="The game's place in its file, from 1.")
    tags: dict[str, str]
    result: str = Field(description="1-0, 0-1, 1/2-1/2 or *.")
    length: int = Field(description="The plies of the main line, up to any bad move.")
    opening: Opening | None
    warnings: list[Notice]
    error: Notice | None


class GameEntry(GameLabel):
    """A game in a list."""

    analysis_id: str
    colour: Colour = Field(description="The side of `player`, or else `colour`, or else White.")
    outcome: Outcome = Field(description="How the game ended for that side.")


def save_games(session: Session, analysis_id: str, games: Sequence[LabelledGame]) -> None:
    """Write consecutive games, in place of what an interrupted run wrote for them."""
    # Built before the lock is taken, since on SQLite every other writer waits for it.
    keys = [{"analysis_id": analysis_id, "number": game.game} for game in games]
    rows = [key | _row(game) for key, game in zip(keys, games, strict=True)]
    records = [key | _record(game) for key, game in zip(keys, games, strict=True)]
    lock(session, analysis_id)
    for table, values in ((GameRow, rows), (GameRecordRow, records)):
        numbers = table.number.between(games[0].game, games[-1].game)
        session.execute(delete(table).where(table.analysis_id == analysis_id, numbers))
        session.connection().execute(insert(table), values)


def discard_games(session: Session, analysis_id: str) -> None:
    for table in (GameRow, GameRecordRow, PositionBlockRow):
        session.execute(delete(table).where(table.analysis_id == analysis_id))


def _row(game: LabelledGame) -> dict[str, Any]:
    tags, opening = game.tags, game.opening
    white, black = known(tags, "White"), known(tags, "Black")
    variation, _, line = ((opening and opening.variation) or "").partition(", ")
    return facts_of(game.written, game.played, opening) | {
        "white": white,
        "black": black,
        "folded_white": folded(white),
        "folded_black": folded(black),
        "result": game.result,
        "has_error": game.error is not None,
        "family": opening.family if opening else "",
        "variation": variation,
        "line": line,
        "eco": opening.eco if opening else "",
    }


def _record(game: LabelledGame) -> dict[str, Any]:
    label = GameLabel(
        game=game.game,
        tags=game.tags,
        result=game.result,
        length=game.checked_plies,
        opening=game.opening,
        warnings=game.warnings,
        error=game.error,
    )
    return {
        "label": label.model_dump_json(),
        "pgn": zlib.compress(game.text.encode(), 1),
        "visits": visits_of(game.written, game.played),
    } | export_of(game.written, game.played, game.opening)


def refresh_statistics(session: Session) -> None:
    """Until it looks again, PostgreSQL plans for a large new upload as if it held one game."""
    if session.get_bind().dialect.name == "postgresql":
        session.execute(text("ANALYZE (SKIP_LOCKED) games, game_records (analysis_id, number)"))


def summary_counts(session: Session, analysis_id: str) -> dict[str, Any]:
    """The fields of a GamesSummary that the rows hold."""
    its = GameRow.analysis_id == analysis_id
    games, named, with_errors, distinct = session.execute(
        select(
            func.count(),
            func.count().filter(GameRow.family != ""),
            func.count().filter(GameRow.has_error),
            func.count(GameRow.identity.distinct()),
        ).where(its)
    ).one()
    families = session.execute(
        select(GameRow.family, func.count())
        .where(its, GameRow.family != "")
        .group_by(GameRow.family)
        .order_by(func.count().desc(), GameRow.family)
        .limit(10)
    )
    return {
        "games": games,
        "named": named,
        "with_errors": with_errors,
        "repeats": games - distinct,
        "families": [NameCount(name=name, games=count) for name, count in families],
    }


def count_games(session: Session, uploads: Uploads, filters: Filters) -> int:
    games = chosen_games(uploads, filters, GameRow.number)
    return session.scalar(select(func.count()).select_from(games)) or 0


def list_games(
    session: Session,
    uploads: Uploads,
    filters: Filters,
    *,
    order: GameOrder,
    cursor: str | None,
    limit: int,
) -> tuple[list[GameEntry], str | None]:
    games = chosen_games(
        uploads,
        filters,
        GameRow.played,
        GameRow.analysis_id,
        GameRow.number,
        filters.colour_column().label("colour"),
        filters.outcome_column().label("outcome"),
    )
    place = [games.c.analysis_id, games.c.number]
    rows, next_cursor = page_of(
        session,
        select(Bundle[Any]("game", *games.c)),
        keys=cast(list[Key], place if order == "game" else [games.c.played, *place]),
        cursor=cursor,
        limit=limit,
        descending=order == "newest",
    )
    entries = (entry_of(session, *row[1:]) for row in rows)
    return list(filter(None, entries)), next_cursor


def list_players(session: Session, uploads: Uploads, words: str, limit: int) -> list[NameCount]:
    """The players with the most games, of those whose name holds every word."""
    columns = (GameRow.white, GameRow.black, GameRow.folded_white, GameRow.folded_black)
    games = select(chosen_games(uploads, Filters(), *columns)).cte().c
    seats = union_all(
        select(games.white.label("name"), games.folded_white.label("folded")),
        select(games.black, games.folded_black).where(games.folded_black != games.folded_white),
    ).subquery()
    query = select(func.min(seats.c.name), func.count()).where(seats.c.folded != "")
    for word in folded(words).split():
        query = query.where(seats.c.folded.contains(word, autoescape=True))
    query = query.group_by(seats.c.folded).order_by(func.count().desc(), seats.c.folded)
    return [NameCount(name=name, games=n) for name, n in session.execute(query.limit(limit))]


def entry_of(
    session: Session, analysis_id: str, number: int, colour: Colour, outcome: Outcome
) -> GameEntry | None:
    """None if the upload was deleted this moment."""
    record = select(GameRecordRow.label).filter_by(analysis_id=analysis_id, number=number)
    if stored := session.scalar(record):
        label = dict(GameLabel.model_validate_json(stored), colour=colour, outcome=outcome)
        return GameEntry(**label, analysis_id=analysis_id)
    return None
