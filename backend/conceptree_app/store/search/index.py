"""Keeping the search index equal to the trees, in the transactions that change them."""

from typing import Any, NamedTuple

from sqlalchemy import delete, insert, select, update
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Analysis
from conceptree.facade.search import Frames, indexed_vector, indexed_words, searchable
from conceptree_app.store.concept_types.type_names import scope_of
from conceptree_app.store.library_tables import IndexedAnalysis, IndexedConcept
from conceptree_app.store.tables import storable


class Entries(NamedTuple):
    words: str
    concepts: list[dict[str, Any]]


def index_analysis(
    session: Session,
    analysis_id: str,
    analysis: Analysis,
    frames: Frames | None = None,
    encoder: str | None = None,
) -> None:
    """Index a model's result. Doing it twice is harmless."""
    packed = frames.to_bytes() if frames else None
    session.merge(
        IndexedAnalysis(analysis_id=analysis_id, words="", encoder=encoder, frames=packed)
    )
    write_entries(session, analysis_id, index_entries(analysis_id, analysis, frames))


def index_entries(analysis_id: str, analysis: Analysis, frames: Frames | None) -> Entries:
    words = indexed_words(analysis)
    rows = [
        {
            "analysis_id": analysis_id,
            "concept_id": concept.id,
            "level": "high" if concept is high else "low",
            "checkpoint": analysis.checkpoint,
            "scope": scope_of(analysis.checkpoint, concept.concept_type),
            "concept_type": concept.concept_type,
            "start": concept.start,
            "end": concept.end,
            "key_frame": concept.key_frame,
            "confidence": concept.confidence,
            "caption": storable(concept.caption),
            "caption_source": concept.caption_source,
            "words": searchable(concept.caption),
            "vector": frames and indexed_vector(frames, concept),
        }
        for high in analysis.concepts
        for concept in (high, *high.children)
    ]
    return Entries(words, rows)


def write_entries(session: Session, analysis_id: str, entries: Entries) -> None:
    """Replace the analysis's concepts, and its words, by those of another version of it."""
    same = IndexedAnalysis.analysis_id == analysis_id
    session.execute(update(IndexedAnalysis).where(same).values(words=entries.words))
    session.execute(delete(IndexedConcept).where(IndexedConcept.analysis_id == analysis_id))
    if entries.concepts:
        session.connection().execute(insert(IndexedConcept), entries.concepts)


def stored_frames(session: Session, analysis_id: str) -> Frames | None:
    """None for a game, or for sound with no picture."""
    packed = session.scalar(
        select(IndexedAnalysis.frames).where(IndexedAnalysis.analysis_id == analysis_id)
    )
    return Frames.from_bytes(packed) if packed else None
