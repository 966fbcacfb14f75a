"""More like this: the same concept in an owner's other videos or games."""

from dataclasses import dataclass
from math import prod
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from conceptree.search.words import overlap
from conceptree_app.errors import Problem
from conceptree_app.store.concept_types import Occurrence, occurrences
from conceptree_app.store.library_tables import IndexedAnalysis, IndexedConcept
from conceptree_app.store.search import BATCH, vectors_of
from conceptree_app.store.tables import AnalysisRow, storable

Likeness = Literal["picture", "concept_type", "caption"]

# Cosines between SigLIP pictures: any two kitchens reach the first, and one shot the second.
_UNRELATED, _SAME = 0.65, 0.95
_WEIGHTS: dict[Likeness, float] = {"picture": 0.9, "concept_type": 0.4, "caption": 0.5}
_FAINTEST = 0.1


@dataclass(frozen=True)
class Similar:
    occurrence: Occurrence
    score: float
    matched: list[Likeness]


def similar(session: Session, row: AnalysisRow, concept_id: str, limit: int) -> list[Similar]:
    """The likest concept of the same level in each other file, best first."""
    this = session.get(IndexedConcept, (row.id, storable(concept_id)))
    if this is None:
        raise Problem(404, "not_found", "The analysis has no such concept.")
    encoder = select(IndexedAnalysis.encoder).where(IndexedAnalysis.analysis_id == row.id)
    others = (
        select(IndexedConcept, AnalysisRow.media_id, IndexedAnalysis.encoder)
        .join(AnalysisRow, AnalysisRow.id == IndexedConcept.analysis_id)
        .join(IndexedAnalysis, IndexedAnalysis.analysis_id == AnalysisRow.id)
        .where(AnalysisRow.owner == row.owner, AnalysisRow.kind == row.kind)
        .where(AnalysisRow.media_id != row.media_id, IndexedConcept.level == this.level)
        .execution_options(yield_per=BATCH)
    )
    space = session.scalar(encoder)
    vector = vectors_of([this.vector])[0] if this.vector and space else None
    best: dict[str, tuple[float, str, str, list[Likeness]]] = {}
    for other, media_id, other_space in session.execute(others):
        clues = _clues(this, other)
        if vector is not None and other.vector and other_space == space:
            cosine = float(vectors_of([other.vector])[0] @ vector)
            clues["picture"] = min((cosine - _UNRELATED) / (_SAME - _UNRELATED), 1)
        strengths = {clue: _WEIGHTS[clue] * value for clue, value in clues.items()}
        matched = [clue for clue, strength in strengths.items() if strength >= _FAINTEST]
        score = 1 - prod(1 - strengths[clue] for clue in matched)
        if score > best.get(media_id, (0,))[0]:
            matched.sort(key=lambda clue: -strengths[clue])
            best[media_id] = (score, other.analysis_id, other.concept_id, matched)
    return [
        Similar(occurrence, score, matched)
        for score, analysis_id, other_id, matched in sorted(best.values(), reverse=True)[:limit]
        for occurrence in occurrences(
            session,
            IndexedConcept.analysis_id == analysis_id,
            IndexedConcept.concept_id == other_id,
        )
    ]


def _clues(this: IndexedConcept, other: IndexedConcept) -> dict[Likeness, float]:
    clues: dict[Likeness, float] = {}
    same_type = (this.checkpoint, this.concept_type) == (other.checkpoint, other.concept_type)
    if this.concept_type and same_type:
        clues["concept_type"] = 1
    if "none" not in (this.caption_source, other.caption_source):
        clues["caption"] = overlap(this.words, other.words)
    return clues
