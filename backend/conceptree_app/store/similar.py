"""More like this: the same concept in an owner's other videos or games."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from typing import Any, Literal

import numpy as np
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
    best: dict[str, tuple[float, str, str, list[Likeness]]] = {}
    for other, cosine in _candidates(session, row, this):
        strengths = _strengths(this, other, cosine)
        score = 1 - prod(1 - strength for strength in strengths.values())
        if score > best.get(other.media_id, (0,))[0]:
            matched = sorted(strengths, key=strengths.__getitem__, reverse=True)
            best[other.media_id] = (score, other.analysis_id, other.concept_id, matched)
    return [
        Similar(occurrence, score, matched)
        for score, analysis_id, other_id, matched in sorted(best.values(), reverse=True)[:limit]
        for occurrence in occurrences(
            session,
            IndexedConcept.analysis_id == analysis_id,
            IndexedConcept.concept_id == other_id,
        )
    ]


def _candidates(
    session: Session, row: AnalysisRow, this: IndexedConcept
) -> Iterator[tuple[Any, float]]:
    """Each concept to compare, and its picture's cosine with ours: 0 if they share no encoder."""
    others = (
        select(IndexedConcept.__table__, AnalysisRow.media_id, IndexedAnalysis.encoder)
        .join(AnalysisRow, AnalysisRow.id == IndexedConcept.analysis_id)
        .join(IndexedAnalysis, IndexedAnalysis.analysis_id == AnalysisRow.id)
        .where(AnalysisRow.owner == row.owner, AnalysisRow.kind == row.kind)
        .where(AnalysisRow.media_id != row.media_id, IndexedConcept.level == this.level)
        .execution_options(yield_per=BATCH)
    )
    encoder = session.get_one(IndexedAnalysis, row.id).encoder
    for batch in session.execute(others).partitions():
        cosines = np.zeros(len(batch))
        seen = [index for index, other in enumerate(batch) if other.encoder == encoder]
        if this.vector and encoder and seen:
            vectors = vectors_of([this.vector, *(batch[index].vector for index in seen)])
            cosines[seen] = vectors[1:] @ vectors[0]
        yield from zip(batch, cosines.tolist(), strict=True)


def _strengths(this: IndexedConcept, other: Any, cosine: float) -> dict[Likeness, float]:
    same_type = (this.checkpoint, this.concept_type) == (other.checkpoint, other.concept_type)
    captioned = "none" not in (this.caption_source, other.caption_source)
    strengths: dict[Likeness, float] = {
        "picture": 0.9 * min((cosine - _UNRELATED) / (_SAME - _UNRELATED), 1),
        "concept_type": 0.4 if same_type and this.concept_type else 0,
        "caption": 0.5 * overlap(this.words, other.words) if captioned else 0,
    }
    return {clue: strength for clue, strength in strengths.items() if strength >= _FAINTEST}
