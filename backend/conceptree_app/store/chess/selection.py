"""Which games a list, a tree or an export is about."""

from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from sqlalchemy import (
    ColumnElement,
    Select,
    SQLColumnExpression,
    Subquery,
    case,
    func,
    literal,
    or_,
    select,
)

from conceptree_app.store.chess.tables import GameRow
from conceptree_app.store.chess.tags import Speed, digits, folded, searchable
from conceptree_app.store.tables import AnalysisRow, storable

Colour = Literal["white", "black"]
Outcome = Literal["win", "draw", "loss", "unfinished"]


@dataclass(frozen=True)
class Uploads:
    """An owner's finished uploads: those in `ids`, or else all."""

    owner: str
    ids: tuple[str, ...] = ()
    repeats: bool = False

    def conditions(self) -> tuple[ColumnElement[bool], ...]:
        which = AnalysisRow.id.in_(self.ids) if self.ids else AnalysisRow.kind == "chess"
        return AnalysisRow.owner == self.owner, AnalysisRow.status == "done", which


@dataclass(frozen=True)
class Filters:
    """A game must pass all of these. An empty `family`, `variation` or `line` means "has none"."""

    words: str = ""
    players: tuple[str, ...] = ()
    colour: Colour | None = None
    since: date | None = None
    until: date | None = None
    outcome: Outcome | None = None
    family: str | None = None
    variation: str | None = None
    line: str | None = None
    with_error: bool | None = None
    speeds: tuple[Speed, ...] = ()
    min_rating: int | None = None
    max_rating: int | None = None

    def apply(self, query: Select[Any]) -> Select[Any]:
        for word in searchable(self.words).replace(",", " ").split():
            query = query.where(GameRow.words.contains(word, autoescape=True))
        if self.players:
            sides: list[Colour] = [self.colour] if self.colour else ["white", "black"]
            query = query.where(or_(*map(self._plays, sides)))
        if self.since:
            query = query.where(GameRow.played >= digits(self.since))
        if self.until:
            query = query.where(
                GameRow.played != "", GameRow.played < f"{digits(self.until)}999999"
            )
        if self.outcome:
            query = query.where(self.outcome_column() == self.outcome)
        for column in (GameRow.family, GameRow.variation, GameRow.line):
            if (name := getattr(self, column.key)) is not None:
                query = query.where(column == storable(name))
        if self.with_error is not None:
            query = query.where(GameRow.has_error == self.with_error)
        if self.speeds:
            query = query.where(GameRow.speed.in_(self.speeds))
        if self.min_rating is not None:
            query = query.where(self._rating() >= self.min_rating)
        if self.max_rating is not None:
            query = query.where(self._rating() <= self.max_rating)
        return query

    def colour_column(self) -> ColumnElement[str]:
        """The side that results are told for: the players', or else the colour, or else White."""
        if self.players and not self.colour:
            return case((self._plays("white"), "white"), else_="black")
        return literal(self.colour or "white")

    def outcome_column(self) -> ColumnElement[Outcome]:
        white = self.colour_column() == "white"
        return case(
            (GameRow.result == "1/2-1/2", "draw"),
            (GameRow.result == "1-0", case((white, "win"), else_="loss")),
            (GameRow.result == "0-1", case((white, "loss"), else_="win")),
            else_="unfinished",
        )

    def _rating(self) -> ColumnElement[Any]:
        """The opponent's, or with no side chosen the mean of both."""
        if not (self.players or self.colour):
            return (GameRow.white_rating + GameRow.black_rating) // 2
        white = self.colour_column() == "white"
        return case((white, GameRow.black_rating), else_=GameRow.white_rating)

    def _plays(self, colour: Colour) -> ColumnElement[bool]:
        column = GameRow.folded_white if colour == "white" else GameRow.folded_black
        return column.in_([folded(name) for name in self.players])


def chosen_games(
    uploads: Uploads, filters: Filters, *columns: SQLColumnExpression[Any]
) -> Subquery:
    """These columns of each game that passes.

    Of its copies one stands for it: the most annotated, then the longest, then the latest.
    """
    query = filters.apply(select(*columns).join_from(GameRow, AnalysisRow)).where(
        *uploads.conditions()
    )
    if uploads.repeats:
        return query.subquery()
    # One sort, where a join of the table to itself takes PostgreSQL quadratic time for as long as
    # it has no statistics on a new upload.
    place = func.row_number().over(
        partition_by=GameRow.identity,
        order_by=(
            GameRow.annotated.desc(),
            GameRow.plies.desc(),
            AnalysisRow.created_at.desc(),
            GameRow.analysis_id,
            GameRow.number,
        ),
    )
    *wanted, copy = query.add_columns(place.label("copy")).subquery().c
    return select(*wanted).where(copy == 1).subquery()
