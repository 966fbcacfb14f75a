"""What people change, and the index through which they search."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index, String, Text
from sqlalchemy.orm import Mapped, mapped_column

from conceptree.core.hierarchy import Level
from conceptree_app.store.tables import Base, now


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
    """An owner's name for a concept type. Types mean nothing outside their checkpoint."""

    __tablename__ = "concept_type_names"

    owner: Mapped[str] = mapped_column(primary_key=True)
    checkpoint: Mapped[str] = mapped_column(primary_key=True)
    concept_type: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]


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
    __table_args__ = (Index("ix_indexed_concepts_type", "checkpoint", "concept_type"),)

    analysis_id: Mapped[str] = _analysis_id()
    concept_id: Mapped[str] = mapped_column(primary_key=True)
    level: Mapped[Level] = mapped_column(String)
    checkpoint: Mapped[str]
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
