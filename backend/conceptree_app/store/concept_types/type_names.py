"""Where an owner's name for a concept type shows in place of a caption. It is never saved there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import and_, exists, select
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Concept
from conceptree.facade.wording import is_worded
from conceptree_app.store.library_tables import IndexedConcept, LeftOutRow, TypeNameRow
from conceptree_app.store.tables import AnalysisRow

_MIDDLE = (IndexedConcept.start + IndexedConcept.end) / 2
LEFT_OUT = exists().where(
    LeftOutRow.analysis_id == IndexedConcept.analysis_id,
    LeftOutRow.concept_type == IndexedConcept.concept_type,
    LeftOutRow.start <= _MIDDLE,
    LeftOutRow.end > _MIDDLE,
)
# Joins a concept, and its analysis, to the name that shows in place of its caption.
NAME_SHOWS = and_(
    TypeNameRow.owner == AnalysisRow.owner,
    TypeNameRow.scope == IndexedConcept.scope,
    TypeNameRow.concept_type == IndexedConcept.concept_type,
    IndexedConcept.caption_source != "user",
    ~LEFT_OUT.correlate(IndexedConcept),
)


def scope_of(checkpoint: str, concept_type: str) -> str:
    """Within what a type means one thing: its checkpoint, or "" for everywhere."""
    return "" if is_worded(concept_type) else checkpoint


@dataclass(frozen=True)
class TypeNames:
    """The names that may show in one analysis."""

    names: Mapping[str, str]
    left_out: Sequence[LeftOutRow]

    def shown(self, concept: Concept) -> Concept:
        """The concept and its children, under their types' names."""
        changes: dict[str, Any] = {"children": [self.shown(child) for child in concept.children]}
        if name := self.name_of(concept):
            changes.update(caption=name, caption_source="concept_type")
            changes.update(type_name=name, own_caption=concept.caption)
        return concept.model_copy(update=changes)

    def name_of(self, concept: Concept) -> str | None:
        """None where a person has captioned this one, or left it out."""
        middle = (concept.start + concept.end) / 2
        if concept.caption_source == "user" or any(
            out.concept_type == concept.concept_type and out.start <= middle < out.end
            for out in self.left_out
        ):
            return None
        return self.names.get(concept.concept_type)


def type_names(session: Session, row: AnalysisRow, checkpoint: str) -> TypeNames:
    its_own = TypeNameRow.owner == row.owner, TypeNameRow.scope.in_(["", checkpoint])
    names = {x.concept_type: x.name for x in session.scalars(select(TypeNameRow).where(*its_own))}
    left_out = select(LeftOutRow).filter_by(analysis_id=row.id)
    return TypeNames(names, session.scalars(left_out).all() if names else [])
