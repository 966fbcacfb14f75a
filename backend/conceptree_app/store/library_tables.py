"""What people change, and the index through which they search."""

from datetime import datetime

from sqlalchemy import JSON, ForeignKey, Index, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from conceptree.core.hierarchy import Level
from conceptree_app.store.tables import Base, Status, now


def _analysis_id() -> Mapped[str]:
    return mapped_column(ForeignKey("analyses.id", ondelete="CASCADE"), primary_key=True)


class RevisionRow(Base):
    """A tree as a person saved it, or as a refinement left it. It is never changed."""

    __tablename__ = "revisions"

    analysis_id: Mapped[str] = _analysis_id()
    number: Mapped[int] = mapped_column(primary_key=True)
    created_at: Mapped[datetime] = mapped_column(default=now)
    # The revision that holds the model's answer under this tree; 0 for the analysis's own result.
    based_on: Mapped[int] = mapped_column(default=0, server_default="0")
    summary: Mapped[str | None]  # what changed, for a person
    # JSON in the result's schema_version: the concepts, or an object that holds corrected
    # ingredients too. Null for a return to the model's answer.
    concepts: Mapped[str | None] = mapped_column(Text)
    answer: Mapped[str | None] = mapped_column(Text)  # of a refinement: an Answer, as JSON


class TypeNameRow(Base):
    """An owner's name for a concept type."""

    __tablename__ = "concept_type_names"

    owner: Mapped[str] = mapped_column(primary_key=True)
    scope: Mapped[str] = mapped_column("checkpoint", primary_key=True)  # type_names.scope_of
    concept_type: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]


class LeftOutRow(Base):
    """A concept that keeps its caption when its type is named. Its times outlast its id."""

    __tablename__ = "left_out"

    analysis_id: Mapped[str] = _analysis_id()
    concept_type: Mapped[str] = mapped_column(primary_key=True)
    start: Mapped[float] = mapped_column(primary_key=True)
    end: Mapped[float]


class RetypingRow(Base):
    """An analysis that was stored when types were given in another way."""

    __tablename__ = "retypings"

    analysis_id: Mapped[str] = _analysis_id()
    passes: Mapped[int] = mapped_column(index=True)  # 0 until it has been typed again


class FormerTypeRow(Base):
    """A type that concepts of an analysis had, and the one that their captions have today."""

    __tablename__ = "former_types"

    analysis_id: Mapped[str] = _analysis_id()
    scope: Mapped[str] = mapped_column(primary_key=True)  # of `former`
    former: Mapped[str] = mapped_column(primary_key=True, index=True)
    concept_type: Mapped[str] = mapped_column(primary_key=True)
    held: Mapped[bool] = mapped_column(index=True)  # they keep `former`, for its name's sake


class TeachingRow(Base):
    """A request to learn from corrected videos, and the checkpoint that came of it."""

    __tablename__ = "teachings"

    id: Mapped[str] = mapped_column(primary_key=True)
    owner: Mapped[str] = mapped_column(index=True)
    created_at: Mapped[datetime] = mapped_column(default=now)
    status: Mapped[Status] = mapped_column(default="queued")  # done once its `jobs` are queued
    job_id: Mapped[str | None]
    attempts: Mapped[int] = mapped_column(default=0)
    stage: Mapped[str | None]
    fraction: Mapped[float] = mapped_column(default=0.0)
    error_code: Mapped[str | None]
    error_message: Mapped[str | None]
    checkpoint: Mapped[str | None]  # its id
    # Ids of analyses, any of which may have been deleted since.
    lessons: Mapped[list[str]] = mapped_column(JSON)
    targets: Mapped[list[str] | None] = mapped_column(JSON)
    jobs: Mapped[dict[str, str]] = mapped_column(JSON, default=dict)  # each one's refinement
    unlike: Mapped[list[str]] = mapped_column(JSON, default=list)
    names: Mapped[list[str]] = mapped_column(JSON, default=list)
    weights: Mapped[bytes | None] = mapped_column(deferred=True)  # the checkpoint's file


class IndexedAnalysis(Base):
    """What is searched in an analysis and never edited."""

    __tablename__ = "indexed_analyses"

    analysis_id: Mapped[str] = _analysis_id()
    words: Mapped[str] = mapped_column(Text)  # of speech and screen, `searchable`
    encoder: Mapped[str | None]
    frames: Mapped[bytes | None] = mapped_column(deferred=True)  # Frames.to_bytes()


class IndexedConcept(Base):
    """A concept of the current tree."""

    __tablename__ = "indexed_concepts"
    __table_args__ = (Index("ix_indexed_concepts_type", "scope", "concept_type"),)

    analysis_id: Mapped[str] = _analysis_id()
    concept_id: Mapped[str] = mapped_column(primary_key=True)
    level: Mapped[Level] = mapped_column(String)
    checkpoint: Mapped[str]
    scope: Mapped[str] = mapped_column(server_default="")  # type_names.scope_of
    concept_type: Mapped[str]
    start: Mapped[float]
    end: Mapped[float]
    key_frame: Mapped[float | None]
    confidence: Mapped[float]
    # The concept's own caption. Where its type has a name, that shows in its place.
    caption: Mapped[str]
    caption_source: Mapped[str]
    words: Mapped[str] = mapped_column(Text)
    vector: Mapped[bytes | None]  # its pooled frames, quantized
