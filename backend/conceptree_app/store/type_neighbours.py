"""Which types stand above, below, before and after a type, across an owner's library."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple, get_args

from sqlalchemy import select
from sqlalchemy.orm import Session, defer

from conceptree_app.store.concept_types import name_of, of_type
from conceptree_app.store.library_tables import IndexedConcept
from conceptree_app.store.tables import AnalysisRow

Relation = Literal["parents", "children", "before", "after"]

_SHOWN = 10


class Neighbour(NamedTuple):
    checkpoint: str
    concept_type: str
    name: str
    count: int  # type: ignore[assignment]


def neighbours(
    session: Session, owner: str, scope: str, concept_type: str
) -> dict[Relation, list[Neighbour]]:
    """The commonest first. Analyses of one file count once."""
    holding = select(IndexedConcept.analysis_id).where(*of_type(scope, concept_type))
    rows = session.execute(
        select(AnalysisRow.media_id, IndexedConcept)
        .join(AnalysisRow, AnalysisRow.id == IndexedConcept.analysis_id)
        .where(AnalysisRow.owner == owner, AnalysisRow.id.in_(holding))
        .order_by(AnalysisRow.created_at, AnalysisRow.id)
        .order_by(IndexedConcept.start, IndexedConcept.level)  # a step before its first action
        .options(defer(IndexedConcept.vector), defer(IndexedConcept.words))
    )
    by_analysis = groupby(rows, lambda row: (row[0], row[1].analysis_id))
    newest = {file: [row[1] for row in tree] for (file, _), tree in by_analysis}
    counts = {relation: Counter[tuple[str, str]]() for relation in get_args(Relation)}
    checkpoints = {}
    for tree in newest.values():
        for concept, relation, other in _relations(tree):
            key = other.scope, other.concept_type
            is_ours = (concept.scope, concept.concept_type) == (scope, concept_type)
            if is_ours and other.concept_type and key != (scope, concept_type):
                counts[relation][key] += 1
                checkpoints[key] = other.checkpoint
    return {
        relation: [
            Neighbour(checkpoints[key], key[1], name_of(session, owner, *key), count)
            for key, count in counted.most_common(_SHOWN)
        ]
        for relation, counted in counts.items()
    }


def _relations(
    tree: Sequence[IndexedConcept],
) -> Iterator[tuple[IndexedConcept, Relation, IndexedConcept]]:
    step = None
    for concept in tree:
        if concept.level == "high":
            step = concept
        elif step:
            yield step, "children", concept
            yield concept, "parents", step
    for level in ("high", "low"):
        for first, second in pairwise(x for x in tree if x.level == level):
            yield first, "after", second
            yield second, "before", first
