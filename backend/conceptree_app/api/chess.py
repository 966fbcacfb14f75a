"""The analysis of one game's moves, at once and with nothing stored."""

from itertools import islice

from fastapi import APIRouter
from pydantic import BaseModel, Field

from conceptree.core.hierarchy import GameAnalysis
from conceptree.facade.games import analyze_moves
from conceptree_app.errors import Problem

router = APIRouter(tags=["chess"])


class Moves(BaseModel):
    """One game."""

    moves: str = Field(
        description="A PGN, or bare moves in any usual notation.",
        examples=["1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6"],
    )


@router.post("/chess/label")
def label_game(body: Moves) -> GameAnalysis:
    """Name a game's opening and find its concepts.

    A game with a bad move gives the analysis of the moves before it, with `error`.
    """
    game, *more = islice(analyze_moves(body.moves, source="pasted"), 2)
    if more:
        message = "The text holds more than one game. Upload it as a file to /api/v1/analyses."
        raise Problem(422, "several_games", message)
    return game
