"""More like this: the same activity in an owner's other videos or games, or nothing."""

from dataclasses import dataclass

import numpy as np
from sqlalchemy.orm import Session

from conceptree.facade.search import Likeness, likeness, unit
from conceptree_app.errors import Problem
from conceptree_app.store.concept_types.occurrences import Occurrence, occurrences
from conceptree_app.store.library_tables import IndexedConcept
from conceptree_app.store.search.catalogue import catalogue
from conceptree_app.store.tables import AnalysisRow


@dataclass(frozen=True)
class Similar:
    occurrence: Occurrence
    score: float
    matched: list[Likeness]


def similar(session: Session, row: AnalysisRow, concept_id: str, limit: int) -> list[Similar]:
    """The likest concept in each other file that has its activity, best first."""
    entries = catalogue(session, row.owner)
    places = ((x, n) for x in entries if x.id == row.id for n in range(len(x.cards)))
    ours, at = next(((x, n) for x, n in places if x.cards[n].concept_id == concept_id), (None, 0))
    if ours is None:
        raise Problem(404, "not_found", "The analysis has no such concept.")
    this, best = ours.cards[at], dict[str, tuple[float, str, str, list[Likeness]]]()
    for entry in (x for x in entries if x.kind == row.kind and x.media_id != row.media_id):
        pictured = ours.encoder and entry.encoder == ours.encoder
        cosines = entry.cosines(unit(ours.vectors[at])) if pictured else np.zeros(len(entry.cards))
        for card, cosine in zip(entry.cards, cosines.tolist(), strict=True):
            score, matched = likeness(this, card, cosine, row.kind == "video")
            if score > best.get(entry.media_id, (0,))[0]:
                best[entry.media_id] = (score, entry.id, card.concept_id, matched)
    return [
        Similar(occurrence, min(score, 1), matched)
        for score, analysis_id, other_id, matched in sorted(best.values(), reverse=True)[:limit]
        for occurrence in occurrences(
            session,
            IndexedConcept.analysis_id == analysis_id,
            IndexedConcept.concept_id == other_id,
        )
    ]
