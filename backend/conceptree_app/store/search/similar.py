"""More like this: the same activity in an owner's other videos or games, or nothing."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from sqlalchemy.orm import Session

from conceptree.activities.names import is_placeholder, name_key
from conceptree.activities.types import acts_on_things, is_worded, shared_activity, type_of
from conceptree.language.english import stems
from conceptree.search.frames import unit
from conceptree_app.errors import Problem
from conceptree_app.store.concept_types.occurrences import Occurrence, occurrences
from conceptree_app.store.library_tables import IndexedConcept
from conceptree_app.store.search.catalogue import Card, catalogue
from conceptree_app.store.tables import AnalysisRow

Likeness = Literal["picture", "concept_type", "caption"]

_SAME_ACTIVITY = 0.5  # more than this of both types: "add salt and oil" is not "add salt and rum"
# Cosines between SigLIP pictures: any two kitchens reach the first, the same footage the second.
_UNRELATED, _SAME_FOOTAGE = 0.65, 0.97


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
            if not (strengths := _strengths(this, card, cosine, row.kind == "video")):
                continue
            looks = min(max((cosine - _UNRELATED) / (1 - _UNRELATED), 0), 1)
            score = 0.6 * max(strengths.values()) + 0.3 * looks + 0.1 * (card.level == this.level)
            if score > best.get(entry.media_id, (0,))[0]:
                best[entry.media_id] = (score, entry.id, card.concept_id, list(strengths))
    return [
        Similar(occurrence, min(score, 1), matched)
        for score, analysis_id, other_id, matched in sorted(best.values(), reverse=True)[:limit]
        for occurrence in occurrences(
            session,
            IndexedConcept.analysis_id == analysis_id,
            IndexedConcept.concept_id == other_id,
        )
    ]


def _strengths(this: Card, other: Card, cosine: float, video: bool) -> dict[Likeness, float]:
    """A like picture is not enough, since one kitchen looks the same whatever is done in it."""
    strengths: dict[Likeness, float] = {}
    same_type = (this.scope, this.concept_type) == (other.scope, other.concept_type)
    same_type = same_type and bool(this.concept_type)
    # Typing every caption of a library would be slow, so one with no such type needs a reason.
    reason = is_worded(other.concept_type) or same_type or cosine >= _SAME_FOOTAGE
    if video and not (reason or stems(this.caption) & stems(other.caption)):
        return {}
    ours, theirs = (_worded(this), _worded(other)) if video else ("", "")
    both_tell = _names_a_thing(ours) and _names_a_thing(theirs)
    if both_tell:
        if (shared := shared_activity(ours, theirs)) <= _SAME_ACTIVITY:
            return {}
        strengths["caption"] = shared
    elif not video and name_key(this.caption) == name_key(other.caption):
        strengths["caption"] = 1
    # A video's type that a checkpoint numbered is a mere cluster, unless the captions agree.
    if same_type:
        same_name = this.caption == other.caption and not is_placeholder(this.caption)
        if both_tell or same_name or not (video and this.scope):
            strengths["concept_type"] = 1
    if cosine >= _SAME_FOOTAGE:
        strengths["picture"] = 1
    return strengths


def _worded(card: Card) -> str:
    return card.concept_type if is_worded(card.concept_type) else type_of(card.caption, "high")


def _names_a_thing(concept_type: str) -> bool:
    return any(thing for _, thing in acts_on_things(concept_type))
