"""Games counted by opening family, variation and line."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from pydantic import Field
from sqlalchemy import String, cast, func, select
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Record
from conceptree_app.store.chess.selection import Colour, Filters, Outcome, Uploads, chosen_games
from conceptree_app.store.chess.tables import GameRow

TreeOrder = Literal["games", "lowest_score", "highest_score", "losses", "points_lost", "name"]
POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0, "unfinished": 0.0}


class Tally(Record):
    """Results for `player`, or else for `colour`, or else for White."""

    games: int
    wins: int
    draws: int
    losses: int
    unfinished: int
    score: float | None = Field(description="Points per finished game, from 0 to 1.")


class Branch(Tally):
    """A family, a variation of a family, or a line of a variation."""

    name: str = Field(description="Empty for the games that have no name at this level.")
    colour: Colour | None = Field(description="The player's, where the colours are apart.")
    expected_score: float | None = Field(
        description="What the ratings expect of the finished games. One without both counts as 0.5."
    )
    points_lost: float = Field(description="Points short of that. Negative if there were more.")
    eco: list[str] = Field(description="The ECO codes of its games.")
    children: list["Branch"]


class OpeningTree(Tally):
    """The tally of all chosen games, and of each family among them."""

    families: list[Branch]


class _Count(NamedTuple):
    family: str
    variation: str
    line: str
    eco: str
    colour: Colour
    outcome: Outcome
    games: int
    expected: float  # points


# A branch's shortfall is weighed as if this many more games had gone as expected.
_PRIOR_GAMES = 10
_LEVELS = ("family", "variation", "line")
# Branches with no finished game come last by score. Ties go to the one with more games.
_SORT_KEYS: dict[TreeOrder, Callable[[Branch], tuple[Any, ...]]] = {
    "games": lambda branch: (-branch.games,),
    "lowest_score": lambda branch: (branch.score is None, branch.score or 0, -branch.games),
    "highest_score": lambda branch: (branch.score is None, -(branch.score or 0), -branch.games),
    "losses": lambda branch: (-branch.losses, branch.score or 0),
    "points_lost": lambda branch: (-branch.points_lost * _trust(branch), -branch.games),
    "name": lambda branch: (),
}


def opening_tree(
    session: Session,
    uploads: Uploads,
    filters: Filters,
    *,
    order: TreeOrder,
    min_games: int,
    by_colour: bool | None,
) -> OpeningTree:
    """Branches with fewer than `min_games` are left out, but still count in their parents."""
    counts = _counts(session, uploads, filters)
    apart = filters.both_colours and (
        order not in ("games", "name") if by_colour is None else by_colour
    )

    def branches(counts: Sequence[_Count], level: int) -> list[Branch]:
        if level == len(_LEVELS):
            return []
        groups = defaultdict(list)
        for count in counts:
            groups[getattr(count, _LEVELS[level]), count.colour if apart else None].append(count)
        if level > 0 and not any(name for name, _ in groups):
            return []
        grown = [
            Branch(
                name=name,
                colour=colour,
                eco=sorted({count.eco for count in group} - {""}),
                children=branches(group, level + 1),
                **_tally(group),
                **_against_the_ratings(group),
            )
            for (name, colour), group in groups.items()
        ]
        return sorted(
            (branch for branch in grown if branch.games >= min_games),
            key=lambda b: (*_SORT_KEYS[order](b), not b.name, b.name, b.colour == "black"),
        )

    return OpeningTree(families=branches(counts, 0), **_tally(counts))


def _counts(session: Session, uploads: Uploads, filters: Filters) -> list[_Count]:
    columns = (GameRow.family, GameRow.variation, GameRow.line, GameRow.eco)
    sides = (filters.colour_column().label("colour"), filters.outcome_column().label("outcome"))
    lead = func.coalesce(GameRow.white_rating - GameRow.black_rating, 0).label("lead")
    *alike, leads = chosen_games(uploads, filters, *columns, *sides, lead).c
    # Elo's formula is worked out here, since not every SQLite has a power function.
    query = select(*alike, func.aggregate_strings(cast(leads, String), " ")).group_by(*alike)
    counts = []
    rows: Sequence[Any] = session.execute(query).all()
    for family, variation, line, eco, colour, outcome, text in rows:
        white = 1 / (1 + 10 ** (np.fromstring(text, sep=" ") / -400))
        expected = float((white if colour == "white" else 1 - white).sum())
        counts.append(_Count(family, variation, line, eco, colour, outcome, len(white), expected))
    return counts


def _against_the_ratings(counts: Sequence[_Count]) -> dict[str, Any]:
    finished = [count for count in counts if count.outcome != "unfinished"]
    games, expected = sum(c.games for c in finished), sum(c.expected for c in finished)
    points = sum(count.games * POINTS[count.outcome] for count in finished)
    return {
        "expected_score": round(expected / games, 4) if games else None,
        "points_lost": round(expected - points, 2),
    }


def _trust(branch: Branch) -> float:
    finished = branch.games - branch.unfinished
    return finished / (finished + _PRIOR_GAMES)


def _tally(counts: Sequence[_Count]) -> dict[str, Any]:
    games: Counter[Outcome] = Counter()
    for count in counts:
        games[count.outcome] += count.games
    return tally_of(games)


def tally_of(games: Counter[Outcome]) -> dict[str, Any]:
    """The fields of a Tally."""
    finished = games.total() - games["unfinished"]
    return {
        "games": games.total(),
        "wins": games["win"],
        "draws": games["draw"],
        "losses": games["loss"],
        "unfinished": games["unfinished"],
        "score": (games["win"] + games["draw"] / 2) / finished if finished else None,
    }
