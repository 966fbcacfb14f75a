"""Which games a list, a tree or an export is about."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from sqlalchemy import (
    ColumnElement,
    Select,
    SQLColumnExpression,
    Subquery,
    and_,
    case,
    func,
    literal,
    or_,
    select,
    true,
    union_all,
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

    def of_tags(self) -> Iterator[ColumnElement[bool]]:
        """What any one copy of a game may pass for all, since another may lack a tag."""
        for word in searchable(self.words).replace(",", " ").split():
            yield GameRow.words.contains(word, autoescape=True)
        if self.players:
            sides: list[Colour] = [self.colour] if self.colour else ["white", "black"]
            yield or_(*map(self._plays, sides))
        if self.since:
            yield GameRow.played >= digits(self.since)
        if self.until:
            yield and_(GameRow.played != "", GameRow.played < f"{digits(self.until)}999999")
        if self.speeds:
            yield GameRow.speed.in_(self.speeds)
        if self.min_rating is not None:
            yield self._rating() >= self.min_rating
        if self.max_rating is not None:
            yield self._rating() <= self.max_rating

    def of_moves(self) -> Iterator[ColumnElement[bool]]:
        """What the copy that stands for a game must pass itself."""
        if self.outcome:
            yield self.outcome_column() == self.outcome
        for column in (GameRow.family, GameRow.variation, GameRow.line):
            if (name := getattr(self, column.key)) is not None:
                yield column == storable(name)
        if self.with_error is not None:
            yield GameRow.has_error == self.with_error

    @property
    def both_colours(self) -> bool:
        """Whether results are told for White in some games and for Black in others."""
        return bool(self.players) and not self.colour

    def colour_column(self) -> ColumnElement[str]:
        """The side that results are told for: the players', or else the colour, or else White."""
        if self.both_colours:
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
    """These columns of each game that passes."""
    query = select(*columns).join_from(GameRow, AnalysisRow)
    query = query.where(*uploads.conditions(), *alone(uploads, filters))
    if uploads.repeats:
        return query.subquery()
    return union_all(query, games_with_copies(uploads, filters, *columns)).subquery()


def alone(uploads: Uploads, filters: Filters) -> list[ColumnElement[bool]]:
    """What a game of the uploads must pass to count for itself."""
    passes = [*filters.of_tags(), *filters.of_moves()]
    return passes if uploads.repeats else [*passes, ~GameRow.has_copies]


def games_with_copies(
    uploads: Uploads, filters: Filters, *columns: SQLColumnExpression[Any]
) -> Select[Any]:
    """The other chosen games, each as the copy that stands for it.

    That is the one with the most moves, which a mended one has, whichever upload holds it.
    """
    chosen = AnalysisRow.id.in_(uploads.ids) if uploads.ids else true()
    # One sort, where a join of the table to itself takes PostgreSQL quadratic time for as long as
    # it has no statistics on a new upload.
    place = func.row_number().over(
        partition_by=GameRow.identity,
        order_by=(
            GameRow.plies.desc(),
            GameRow.has_error,
            *([case((chosen, 0), else_=1)] if uploads.ids else []),
            GameRow.white_rating.is_(None),
            AnalysisRow.created_at.desc(),
            GameRow.analysis_id,
            GameRow.number,
        ),
    )
    tags_pass = case((and_(chosen, *filters.of_tags()), 1), else_=0)
    passes = func.max(tags_pass).over(partition_by=GameRow.identity)
    passes_too = case((and_(true(), *filters.of_moves()), 1), else_=0)
    counted = (place * passes * passes_too).label("counted")
    *wanted, counts = copies_of(uploads, *columns, counted).subquery().c
    return select(*wanted).where(counts == 1)


def copies_of(uploads: Uploads, *columns: SQLColumnExpression[Any]) -> Select[Any]:
    """All the owner's copies of those games of the uploads that have several."""
    query = select(*columns).join_from(GameRow, AnalysisRow)
    query = query.where(*Uploads(uploads.owner).conditions(), GameRow.has_copies)
    if not uploads.ids:
        return query
    its = select(GameRow.identity).where(GameRow.analysis_id.in_(uploads.ids), GameRow.has_copies)
    return query.where(GameRow.identity.in_(its.correlate(None)))
