"""The tables at the centre of the store. Others refer to `analyses`, and go when its row does."""

import re
import uuid
from datetime import UTC, datetime
from typing import Any, ClassVar, Literal

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    MetaData,
    String,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

Kind = Literal["video", "chess"]
Status = Literal["queued", "running", "done", "failed", "cancelled"]
Playback = Literal["preparing", "ready", "failed"]

ACTIVE: tuple[Status, ...] = ("queued", "running")
PLACEHOLDER = "text/uri-list"  # the media type of a link's video that has not been fetched


def new_id() -> str:
    return uuid.uuid4().hex


def now() -> datetime:
    return datetime.now(UTC)


def storable(text: str) -> str:
    """The text without NUL, which PostgreSQL refuses, and lone surrogates, which UTF-8 does."""
    return re.sub(r"[\x00\ud800-\udfff]", "\ufffd", text)


class UtcDateTime(TypeDecorator[datetime]):
    """A moment in UTC, also on SQLite, which forgets time zones."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    # A migration can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        datetime: UtcDateTime,
        float: Double,
        Kind: String,
        Status: String,
        Playback: String,
    }


class MediaRow(Base):
    """An uploaded file. An owner's analyses of the same bytes share it, and its embeddings."""

    __tablename__ = "media"
    __table_args__ = (UniqueConstraint("owner", "sha256"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    owner: Mapped[str]
    # Null while the file arrives, and again once it is being removed.
    sha256: Mapped[str | None] = mapped_column(index=True)
    # The process that is receiving the file. If that one dies, another removes what arrived.
    receiver: Mapped[str | None]
    size: Mapped[int] = mapped_column(BigInteger, default=0)
    media_type: Mapped[str] = mapped_column(default="application/octet-stream")
    has_picture: Mapped[bool] = mapped_column(default=False)
    playback: Mapped[Playback | None] = mapped_column(index=True)
    job_id: Mapped[str | None]
    attempts: Mapped[int] = mapped_column(default=0)
    # Set when browsers need a copy in another format.
    playable_type: Mapped[str | None]


class LinkRow(Base):
    """A link of an owner's whose video is stored. It goes when the video does."""

    __tablename__ = "links"

    id: Mapped[str] = mapped_column(primary_key=True)  # a digest of the owner and the link
    media_id: Mapped[str] = mapped_column(ForeignKey("media.id", ondelete="CASCADE"), index=True)
    details: Mapped[str] = mapped_column(Text)


class AnalysisRow(Base):
    """One request to analyse a file, and what came of it."""

    __tablename__ = "analyses"
    __table_args__ = (
        UniqueConstraint("owner", "idempotency_key"),
        Index(None, "owner", "created_at", "id"),
        Index(None, "owner", "status", "created_at", "id"),
        Index(None, "owner", "kind", "created_at", "id"),
        Index(None, "owner", "confidence", "id"),
        Index(None, "owner", "reference"),
    )

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    owner: Mapped[str]
    kind: Mapped[Kind]
    source: Mapped[str]
    title: Mapped[str]
    folded_title: Mapped[str]  # SQLite ignores the case of ASCII letters only
    media_id: Mapped[str] = mapped_column(ForeignKey("media.id"), index=True)
    reanalysis_of: Mapped[str | None] = mapped_column(
        ForeignKey("analyses.id", ondelete="SET NULL"), index=True
    )
    # Set on a refinement: a job whose result becomes a revision of that analysis. No list shows it.
    refines: Mapped[str | None] = mapped_column(
        ForeignKey("analyses.id", ondelete="CASCADE"), index=True
    )
    reference: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    finished_at: Mapped[datetime | None] = mapped_column(index=True)
    idempotency_key: Mapped[str | None]
    request_digest: Mapped[str | None]
    webhook_url: Mapped[str | None]

    status: Mapped[Status] = mapped_column(default="queued", index=True)
    # Only the run that holds this job id and this attempt may write to the row.
    job_id: Mapped[str | None]
    attempts: Mapped[int] = mapped_column(default=0)
    stage: Mapped[str | None]
    fraction: Mapped[float] = mapped_column(default=0.0)
    drafts: Mapped[int] = mapped_column(default=0)
    error_code: Mapped[str | None]
    error_message: Mapped[str | None]

    # What a list shows, so that it reads no result.
    revision: Mapped[int] = mapped_column(default=0)
    edited: Mapped[bool] = mapped_column(default=False, server_default=false())
    length: Mapped[float | None]
    concept_count: Mapped[int | None]
    confidence: Mapped[float | None]
    key_frame: Mapped[float | None]
    summary: Mapped[str | None]
    preview: Mapped[dict[str, Any] | None] = mapped_column(JSON)

    # Large values come last, where SQLite need not read past them.
    options: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict, deferred=True)
    subtitles: Mapped[bytes | None] = mapped_column(deferred=True)
    draft: Mapped[str | None] = mapped_column(Text, deferred=True)
    result: Mapped[str | None] = mapped_column(Text, deferred=True)

    media: Mapped[MediaRow] = relationship()


class ProcessRow(Base):
    """A running API or worker. Others take over its work when `beats` stops rising."""

    __tablename__ = "processes"

    id: Mapped[str] = mapped_column(primary_key=True)
    is_worker: Mapped[bool]
    device: Mapped[str | None]
    beats: Mapped[int] = mapped_column(BigInteger, default=0)


class SessionRow(Base):
    """A browser that is signed in. Signing out deletes the row."""

    __tablename__ = "sessions"

    id: Mapped[str] = mapped_column(primary_key=True)  # its cookie's SHA-256
    expires: Mapped[int] = mapped_column(BigInteger)  # Unix time
