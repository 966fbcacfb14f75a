"""Games counted by opening family, variation and line."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from pydantic import Field
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Record
from conceptree_app.store.chess.selection import Filters, Outcome, Uploads, chosen_games
from conceptree_app.store.chess.tables import GameRow

TreeOrder = Literal["games", "lowest_score", "highest_score", "losses", "name"]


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
    outcome: Outcome
    games: int


_LEVELS = ("family", "variation", "line")
# Branches with no finished game come last by score. Ties go to the one with more games.
_SORT_KEYS: dict[TreeOrder, Callable[[Branch], tuple[Any, ...]]] = {
    "games": lambda branch: (-branch.games,),
    "lowest_score": lambda branch: (branch.score is None, branch.score or 0, -branch.games),
    "highest_score": lambda branch: (branch.score is None, -(branch.score or 0), -branch.games),
    "losses": lambda branch: (-branch.losses, branch.score or 0),
    "name": lambda branch: (),
}


def opening_tree(
    session: Session, uploads: Uploads, filters: Filters, *, order: TreeOrder, min_games: int
) -> OpeningTree:
    """Branches with fewer than `min_games` are left out, but still count in their parents."""
    columns = (GameRow.family, GameRow.variation, GameRow.line, GameRow.eco)
    games = chosen_games(uploads, filters, *columns, filters.outcome_column().label("outcome"))
    found = session.execute(select(*games.c, func.count()).group_by(*games.c))
    counts = [_Count._make(row) for row in found]

    def branches(counts: Sequence[_Count], level: int) -> list[Branch]:
        if level == len(_LEVELS):
            return []
        groups = defaultdict(list)
        for count in counts:
            groups[getattr(count, _LEVELS[level])].append(count)
        if level > 0 and set(groups) == {""}:
            return []
        grown = [
            Branch(
                name=name,
                eco=sorted({count.eco for count in group} - {""}),
                children=branches(group, level + 1),
                **_tally(group),
            )
            for name, group in groups.items()
        ]
        return sorted(
            (branch for branch in grown if branch.games >= min_games),
            key=lambda branch: (*_SORT_KEYS[order](branch), not branch.name, branch.name),
        )

    return OpeningTree(families=branches(counts, 0), **_tally(counts))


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
