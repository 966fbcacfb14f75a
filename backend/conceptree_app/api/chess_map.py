"""The concepts of chess: a picture of them, each one's neighbours, and the games behind it."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import Field

from conceptree.core.hierarchy import Record
from conceptree.facade.openings import Group, family_of
from conceptree_app.api.concept_map import Width
from conceptree_app.api.concept_types import Offset
from conceptree_app.api.dependencies import Db, Limit
from conceptree_app.api.games import Filtered, Merged
from conceptree_app.api.problems import problems
from conceptree_app.errors import Problem
from conceptree_app.store.chess.positions.report import GameAt
from conceptree_app.store.chess.tags import searchable
from conceptree_app.store.concept_map import chess_excerpt
from conceptree_app.store.concept_map.chess_concepts import (
    ChessConcept,
    ChessConceptInContext,
    ChessConcepts,
)
from conceptree_app.store.concept_map.own_games import own_games

router = APIRouter(prefix="/concept-map/chess", tags=["chess"], responses=problems(409))


class ChessLink(Record):
    """Places in the picture's `concepts`."""

    parent: int
    child: int


class ChessPicture(Record):
    """Families, over variations, over the groups of moves that their lines play."""

    concepts: list[ChessConcept]
    links: list[ChessLink]
    chosen: int | None = Field(description="The place of the concept that was asked for.")
    total: int = Field(description="The book's families.")
    games: int = Field(description="Your games that pass the filters.")


class ChessConceptPage(Record):
    """The most played first, and then the largest in the book."""

    items: list[ChessConcept]
    total: int


class GamesOfConcept(Record):
    """Those of the latest upload first."""

    items: list[GameAt]
    total: int


def _concepts(uploads: Merged, filters: Filtered, db: Db) -> ChessConcepts:
    return ChessConcepts(own_games(db, uploads, filters))


Chess = Annotated[ChessConcepts, Depends(_concepts, scope="function")]


def _chosen(
    chess: Chess,
    opening: Annotated[str | None, Query(max_length=300, description="A whole name.")] = None,
    moves: Annotated[
        str | None,
        Query(max_length=1000, description="In SAN with spaces, up to a group's last move."),
    ] = None,
    start: Annotated[int, Query(ge=0, le=999, description="The group's first, from 0.")] = 0,
) -> str | Group | None:
    if opening is not None and moves is not None:
        raise Problem(422, "invalid_group", "Give `opening` or `moves`, and not both.")
    if moves is not None:
        return Group.read(moves.split(), start)
    return None if opening is None else chess.named(opening)


MaybeChosen = Annotated[str | Group | None, Depends(_chosen, scope="function")]


def _required(chosen: MaybeChosen) -> str | Group:
    if chosen is None:
        raise Problem(422, "invalid_group", "Give an `opening`, or a group's `moves` and `start`.")
    return chosen


Chosen = Annotated[str | Group, Depends(_required, scope="function")]


@router.get("")
def draw_chess(
    chess: Chess, chosen: MaybeChosen, width: Width = 12, offset: Offset = 0
) -> ChessPicture:
    """The most played families, from `offset` on; or what is around one opening or group."""
    every, most = chess.ranked(chess.book.children[""]), max(width * 3 // 4, 2)
    if chosen is None:
        excerpt = chess_excerpt.families(chess, every[offset : offset + most // 2], most, width)
    elif isinstance(chosen, Group):
        excerpt = chess_excerpt.around_group(chess, chosen, most, width)
    else:
        excerpt = chess_excerpt.around_opening(chess, chosen, most, width)
    names = dict.fromkeys([*map(family_of, excerpt.openings), *excerpt.openings])
    places: dict[object, int] = {x: n for n, x in enumerate([*names, *excerpt.groups])}
    return ChessPicture(
        concepts=[*map(chess.opening, names), *map(chess.group, excerpt.groups)],
        links=[
            ChessLink(parent=places[parent], child=places[child])
            for parent, child in chess_excerpt.links(chess, excerpt)
        ],
        chosen=places.get(chosen),
        total=len(every),
        games=len(chess.games),
    )


@router.get("/openings")
def list_openings(
    chess: Chess,
    name: Annotated[str, Query(max_length=200, description="Words that it must have.")] = "",
    limit: Limit = 50,
    offset: Offset = 0,
) -> ChessConceptPage:
    """The book's families; or, with `name`, its families and variations."""
    words = searchable(name).split()
    names = chess.book.lines if words else chess.book.children[""]
    found = chess.ranked(x for x in names if all(word in searchable(x) for word in words))
    page = found[offset : offset + limit]
    return ChessConceptPage(items=list(map(chess.opening, page)), total=len(found))


@router.get("/concept")
def read_chess_concept(chess: Chess, chosen: Chosen) -> ChessConceptInContext:
    """An opening or a group of moves, with what lies above, below, before and after it."""
    return chess.around_group(chosen) if isinstance(chosen, Group) else chess.around_opening(chosen)


@router.get("/games")
def list_games_of_concept(
    chess: Chess, chosen: Chosen, db: Db, limit: Limit = 12, offset: Offset = 0
) -> GamesOfConcept:
    """Your games of an opening; or those that play a group before their twentieth move ends."""
    plies = None
    if isinstance(chosen, Group):
        rows, plies = chess.games.playing(chosen.positions[chosen.start :])
    else:
        rows = chess.games.of_opening(chosen)
    entries = (
        chess.games.entry(db, rows[at], None if plies is None else int(plies[at]))
        for at in range(len(rows))[::-1][offset : offset + limit]
    )
    return GamesOfConcept(items=list(filter(None, entries)), total=len(rows))
