"""An engine's reviews, and what they found. Positions and moves are the keys of visits.py."""

from datetime import datetime

from sqlalchemy import JSON, BigInteger
from sqlalchemy.orm import Mapped, mapped_column

from conceptree_app.store.tables import Base, Status, now


class ReviewRow(Base):
    """A request to judge a player's first twenty moves in many games, or all of one game."""

    __tablename__ = "reviews"

    id: Mapped[str] = mapped_column(primary_key=True)
    owner: Mapped[str] = mapped_column(index=True)
    created_at: Mapped[datetime] = mapped_column(default=now)
    status: Mapped[Status] = mapped_column(default="queued")
    job_id: Mapped[str | None]
    attempts: Mapped[int] = mapped_column(default=0)  # since the last turn that ended well
    judged: Mapped[int] = mapped_column(default=0)
    moves: Mapped[int | None]
    error_code: Mapped[str | None]
    error_message: Mapped[str | None]
    players: Mapped[list[str]] = mapped_column(JSON)
    uploads: Mapped[list[str]] = mapped_column(JSON)
    game: Mapped[int | None]


class EvaluationRow(Base):
    """The engine's deepest answer for a position."""

    __tablename__ = "evaluations"

    owner: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    pawns: Mapped[float]
    line: Mapped[str]
    depth: Mapped[int]


class VerdictRow(Base):
    """The share of a point that a move gives away, in whichever game it is played."""

    __tablename__ = "verdicts"

    owner: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    move: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    lost: Mapped[float]
    grade: Mapped[int]
