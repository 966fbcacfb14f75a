"""Writing an upload's games, and reading them back one, a page or all at a time."""

import zlib
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from pydantic import Field
from sqlalchemy import Engine, delete, func, insert, select, tuple_, union_all
from sqlalchemy.orm import Session

from conceptree.games import LabelledGame
from conceptree.hierarchy import Notice, Opening, Record
from conceptree_app.errors import Problem
from conceptree_app.store.analyses import lock
from conceptree_app.store.game_selection import Colour, Filters, Outcome, Uploads
from conceptree_app.store.game_tables import GameRecordRow, GameRow
from conceptree_app.store.game_tags import day_of, folded, identity_of, known, time_of
from conceptree_app.store.games_summary import NameCount
from conceptree_app.store.paging import page_of
from conceptree_app.store.tables import AnalysisRow

GameOrder = Literal["game", "newest", "oldest"]

_SEARCHED_TAGS = ("White", "Black", "Event", "Site", "Date")
_EXPORT_BATCH = 500
_ITS_RECORD = (GameRecordRow.analysis_id == GameRow.analysis_id) & (
    GameRecordRow.number == GameRow.number
)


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


class StoredGame(NamedTuple):
    source: str
    label: GameLabel
    pgn: str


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
    for table in (GameRow, GameRecordRow):
        session.execute(delete(table).where(table.analysis_id == analysis_id))


def _row(game: LabelledGame) -> dict[str, Any]:
    tags, opening = game.tags, game.opening
    white, black, day = known(tags, "White"), known(tags, "Black"), day_of(tags)
    variation, _, line = ((opening and opening.variation) or "").partition(", ")
    words = [known(tags, name) for name in _SEARCHED_TAGS]
    if opening:
        words += [opening.eco, opening.name]
    return {
        "identity": identity_of(
            tags, result=game.result, fingerprint=game.fingerprint, plies=game.checked_plies
        ),
        "white": white,
        "black": black,
        "folded_white": folded(white),
        "folded_black": folded(black),
        "played": day and day + time_of(tags),
        "result": game.result,
        "has_error": game.error is not None,
        "family": opening.family if opening else "",
        "variation": variation,
        "line": line,
        "eco": opening.eco if opening else "",
        "words": folded(" ".join(words)),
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
    return {"label": label.model_dump_json(), "pgn": zlib.compress(game.text.encode(), 1)}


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
    chosen = filters.apply(uploads.games())
    return session.scalar(chosen.with_only_columns(func.count(GameRow.number))) or 0


def list_games(
    session: Session,
    uploads: Uploads,
    filters: Filters,
    *,
    order: GameOrder,
    cursor: str | None,
    limit: int,
) -> tuple[list[GameEntry], str | None]:
    place = (GameRow.analysis_id, GameRow.number)
    rows, next_cursor = page_of(
        session,
        filters.apply(uploads.games()),
        keys=place if order == "game" else (GameRow.played, *place),
        cursor=cursor,
        limit=limit,
        descending=order == "newest",
    )
    wanted = [(row.analysis_id, row.number) for row in rows]
    found = session.execute(
        select(*place, GameRecordRow.label, filters.colour_column(), filters.outcome_column())
        .join(GameRecordRow, _ITS_RECORD)
        # SQLite uses the key for a list of values, but not for a list of pairs.
        .where(GameRow.analysis_id.in_({analysis_id for analysis_id, _ in wanted}))
        .where(GameRow.number.in_({number for _, number in wanted}), tuple_(*place).in_(wanted))
    )
    entries = {
        (analysis_id, number): GameEntry(
            **dict(GameLabel.model_validate_json(label)),
            analysis_id=analysis_id,
            colour=colour,
            outcome=outcome,
        )
        for analysis_id, number, label, colour, outcome in found
    }
    return [entries[key] for key in wanted if key in entries], next_cursor


def list_players(session: Session, uploads: Uploads, words: str, limit: int) -> list[NameCount]:
    """The players with the most games, of those whose name holds every word."""
    games = uploads.games()
    seats = union_all(
        games.with_only_columns(GameRow.white.label("name"), GameRow.folded_white.label("folded")),
        games.with_only_columns(GameRow.black, GameRow.folded_black).where(
            GameRow.folded_black != GameRow.folded_white
        ),
    ).subquery()
    query = select(func.min(seats.c.name), func.count()).where(seats.c.folded != "")
    for word in folded(words).split():
        query = query.where(seats.c.folded.contains(word, autoescape=True))
    query = query.group_by(seats.c.folded).order_by(func.count().desc(), seats.c.folded)
    return [NameCount(name=name, games=n) for name, n in session.execute(query.limit(limit))]


def stored_game(session: Session, upload: AnalysisRow, number: int) -> StoredGame:
    record = session.get(GameRecordRow, (upload.id, number))
    if record is None:
        raise Problem(404, "not_found", f"This upload has no game {number}.")
    return _stored(upload.source, record.label, record.pgn)


def stored_games(engine: Engine, uploads: Uploads, filters: Filters) -> Iterator[StoredGame]:
    """Every chosen game, in the order of upload. No connection is held while the caller works."""
    with Session(engine) as session:
        sources = session.execute(
            select(AnalysisRow.id, AnalysisRow.source)
            .where(uploads.includes(AnalysisRow))
            .order_by(AnalysisRow.created_at, AnalysisRow.id)
        ).all()
    chosen = (
        filters.apply(uploads.games())
        .join(GameRecordRow, _ITS_RECORD)
        .with_only_columns(GameRow.number, GameRecordRow.label, GameRecordRow.pgn)
        .order_by(GameRow.number)
        .limit(_EXPORT_BATCH)
    )
    for analysis_id, source in sources:
        last = 0
        while True:
            with Session(engine) as session:
                batch = chosen.where(GameRow.analysis_id == analysis_id, GameRow.number > last)
                rows = session.execute(batch).all()
            for _, label, pgn in rows:
                yield _stored(source, label, pgn)
            if len(rows) < _EXPORT_BATCH:
                break
            last = rows[-1].number


def _stored(source: str, label: str, pgn: bytes) -> StoredGame:
    return StoredGame(source, GameLabel.model_validate_json(label), zlib.decompress(pgn).decode())
