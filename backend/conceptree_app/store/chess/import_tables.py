"""Requests to fetch games from a chess site, and which games they brought."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from conceptree.facade.chess_sites import Kind, Site, Source
from conceptree_app.store.tables import Base, Status, now


class ImportRow(Base):
    """One request. It starts from the bookmark that the one before it left."""

    __tablename__ = "imports"

    id: Mapped[str] = mapped_column(primary_key=True)
    owner: Mapped[str] = mapped_column(index=True)
    site: Mapped[Site] = mapped_column(String)
    kind: Mapped[Kind] = mapped_column(String)
    name: Mapped[str]
    source_key: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)
    status: Mapped[Status] = mapped_column(default="queued")
    # Only the run that holds this job id and this turn may write to the row.
    job_id: Mapped[str | None]
    turn: Mapped[int] = mapped_column(default=0)
    attempts: Mapped[int] = mapped_column(default=0)  # since the last game or good answer
    resume_at: Mapped[datetime | None]  # until when nobody may ask its site
    earlier_games: Mapped[int]
    games: Mapped[int] = mapped_column(default=0)
    error_code: Mapped[str | None]
    error_message: Mapped[str | None]
    uploads: Mapped[list[str]] = mapped_column(JSON, default=list)
    bookmark: Mapped[dict[str, Any]] = mapped_column(JSON)

    @property
    def source(self) -> Source:
        return Source(self.site, self.kind, self.name)


class ImportedGameRow(Base):
    """A game that need not be added again. It has its `pgn` until it is filed in an upload."""

    __tablename__ = "imported_games"

    owner: Mapped[str] = mapped_column(primary_key=True)
    source_key: Mapped[str] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int]  # in the order of arrival
    analysis_id: Mapped[str | None] = mapped_column(
        ForeignKey("analyses.id", ondelete="CASCADE"), index=True
    )
    pgn: Mapped[str | None] = mapped_column(Text)
