"""An engine's reviews of games, and its word on a move that someone tries."""

import threading
from datetime import datetime
from typing import Annotated, Literal, Self

from fastapi import APIRouter, Path, Response
from pydantic import BaseModel, ConfigDict, Field, model_validator

from conceptree.core.hierarchy import Notice, Record
from conceptree.facade.positions import board_of
from conceptree.facade.reviews import engine_grade, find_engine, missing_engine, reviewing
from conceptree_app.api.dependencies import Db, Finished, Limit, Owner, Storage
from conceptree_app.api.games import GameNumber, with_games
from conceptree_app.api.problems import problems
from conceptree_app.api.schemas import PREFIX, Accepted
from conceptree_app.errors import Problem
from conceptree_app.jobs.tasks.reviews import reviewing as jobs
from conceptree_app.store.chess import reviews
from conceptree_app.store.chess.games import count_games
from conceptree_app.store.chess.main_line import reviewed_evaluations, standard_line
from conceptree_app.store.chess.review_tables import ReviewRow
from conceptree_app.store.chess.selection import Filters, Uploads
from conceptree_app.store.chess.verdicts import Findings
from conceptree_app.store.library import analyses
from conceptree_app.store.tables import storable

router = APIRouter(tags=["chess"], responses=problems(409))

ReviewId = Annotated[str, Path(alias="id")]
Grade = Literal["good", "inaccuracy", "mistake", "blunder"]

_GRADES: tuple[Grade, ...] = ("good", "inaccuracy", "mistake", "blunder")
_ENGINES = threading.Semaphore(2)  # that requests may run at once
_WAIT_SECONDS = 5


class ReviewRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    player: list[Annotated[str, Field(max_length=200)]] = Field(
        [], max_length=20, description="One person's names. With none, both sides are reviewed."
    )
    analysis: list[str] = Field([], max_length=200, description="The uploads; by default, all.")
    game: int | None = Field(
        None, ge=1, lt=2**31, description="Review this game of one upload, to its last move."
    )

    @model_validator(mode="after")
    def _one_game(self) -> Self:
        if self.game and (self.player or len(self.analysis) != 1):
            raise ValueError("a game takes exactly one analysis, and no player")
        return self


class Review(Accepted):
    """What it finds shows at once among the mistakes, and stays if it is cancelled."""

    created_at: datetime
    player: list[str]
    analysis: list[str]
    game: int | None
    judged: int = Field(description="How many of `moves` are done, also by earlier reviews.")
    moves: int | None = Field(description="A move that recurs counts once. Null until it starts.")
    error: Notice | None = Field(description="Null unless it failed.")

    @classmethod
    def of(cls, row: ReviewRow) -> Self:
        error = Notice(code=row.error_code, message=row.error_message) if row.error_code else None
        return cls(
            id=row.id,
            status=row.status,
            created_at=row.created_at,
            player=row.players,
            analysis=row.uploads,
            game=row.game,
            judged=row.judged,
            moves=row.moves,
            error=error,
        )


class Reviews(Record):
    """Newest first."""

    items: list[Review]
    no_engine: str | None = Field(description="If the server has no engine: how to get one.")


class Evaluations(Record):
    """A game's graph."""

    evaluations: list[float | None] = Field(
        description="After each ply, in pawns for White: the PGN's, or else a review's, or null."
    )


class TriedMove(BaseModel):
    model_config = ConfigDict(extra="forbid")

    fen: str = Field(max_length=100, description="The position before the move.")
    san: str = Field(max_length=10, examples=["Nf3"])


class Verdict(Record):
    """The engine's word on a move."""

    san: str
    grade: Grade
    cost: float = Field(description="The share of a point that it gives away.")
    reply: list[str] = Field(description="The best play after it.")


@router.post("/chess/reviews", status_code=202)
def create_review(
    body: ReviewRequest, owner: Owner, db: Db, store: Storage, response: Response
) -> Review:
    """Queue an engine's review of a player's first twenty moves in each game, or of one game."""
    rows = [with_games(analyses.owned(db, one, owner)) for one in dict.fromkeys(body.analysis)]
    ids = tuple(row.id for row in rows)
    players = tuple(storable(name) for name in body.player if name.strip())
    if body.game:
        standard_line(db, rows[0], body.game)
    elif not count_games(db, Uploads(owner, ids), Filters(players=players)):
        whose = f" of {' or '.join(players)}" if players else ""
        raise Problem(422, "no_games", f"There are no games{whose} to review.")
    db.close()
    row = jobs.start(store, owner, players, ids, body.game)
    response.headers["Location"] = f"{PREFIX}/chess/reviews/{row.id}"
    return Review.of(row)


@router.get("/chess/reviews")
def list_reviews(owner: Owner, db: Db, store: Storage, limit: Limit = 20) -> Reviews:
    """Your latest reviews, and whether there is an engine."""
    engine = store.settings.engine
    return Reviews(
        items=[Review.of(row) for row in reviews.newest_first(db, owner, limit)],
        no_engine=None if find_engine(engine) else missing_engine(engine),
    )


@router.get("/chess/reviews/{id}")
def get_review(review_id: ReviewId, owner: Owner, db: Db) -> Review:
    """Its status and progress."""
    return Review.of(reviews.owned(db, review_id, owner))


@router.post("/chess/reviews/{id}/cancel")
def cancel_review(review_id: ReviewId, owner: Owner, db: Db) -> Review:
    """Stop it, unless it has ended. A new review goes on from there."""
    row = reviews.owned(db, review_id, owner)
    jobs.cancel(db, row.id)
    db.commit()
    return Review.of(row)


@router.get("/analyses/{id}/games/{game}/evaluations")
def read_evaluations(row: Finished, game: GameNumber, db: Db) -> Evaluations:
    """One game's evaluations, with the gaps filled as far as reviews have come."""
    line = standard_line(db, with_games(row), game)
    return Evaluations(evaluations=reviewed_evaluations(db, row.owner, line))


@router.post("/chess/judge")
def judge_move(body: TriedMove, owner: Owner, db: Db, store: Storage) -> Verdict:
    """Ask the engine whether a move is good. Nothing is stored."""
    board = board_of(body.fen)
    if not board.is_valid():
        raise Problem(422, "invalid_fen", "No game of chess can reach this position.")
    try:
        move = board.parse_san(body.san)
    except ValueError:
        move = None
    if not move:
        raise Problem(422, "illegal_move", f'"{body.san}" is not one legal move here.')
    jobs.require_engine(store)
    db.close()
    if not _ENGINES.acquire(timeout=_WAIT_SECONDS):
        raise Problem(429, "engine_busy", "The engine is busy. Try again soon.", retry_after=5)
    try:
        with reviewing(store.settings.engine, Findings(db, owner)) as reviewer:
            lost = reviewer.loss(board, move, deep=True)
            san = board.san_and_push(move)
            reply = reviewer.evaluation(board).line
    finally:
        _ENGINES.release()
    return Verdict(san=san, grade=_GRADES[engine_grade(lost)], cost=round(lost, 3), reply=reply)
