"""The concepts of a type across an owner's library, and what the owner calls them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, func, select, tuple_, update
from sqlalchemy.orm import Session

from conceptree.exports.plain import one_line
from conceptree_app.errors import Problem
from conceptree_app.store.concept_map.graph import Key, Member
from conceptree_app.store.concept_types.type_names import LEFT_OUT, NAME_SHOWS, scope_of
from conceptree_app.store.library_tables import (
    FormerTypeRow,
    IndexedConcept,
    LeftOutRow,
    TypeNameRow,
)
from conceptree_app.store.tables import AnalysisRow, storable

_ITS_ANALYSIS = AnalysisRow.id == IndexedConcept.analysis_id


@dataclass(frozen=True)
class Occurrence:
    """A concept, with the caption that people see."""

    row: AnalysisRow
    concept: IndexedConcept
    caption: str


def occurrences(session: Session, *conditions: ColumnElement[bool]) -> list[Occurrence]:
    found = session.execute(
        select(AnalysisRow, IndexedConcept, TypeNameRow.name)
        .select_from(IndexedConcept)
        .join(AnalysisRow, _ITS_ANALYSIS)
        .outerjoin(TypeNameRow, NAME_SHOWS)
        .where(*conditions)
        .order_by(IndexedConcept.confidence.desc(), AnalysisRow.created_at)
    )
    return [Occurrence(row, concept, name or concept.caption) for row, concept, name in found]


def occurrences_of(session: Session, concepts: Sequence[Member]) -> list[Occurrence]:
    """In their order, less any that were deleted this moment."""
    wanted = [(concept.analysis_id, concept.concept_id) for concept in concepts]
    found = occurrences(
        session,
        IndexedConcept.analysis_id.in_({analysis_id for analysis_id, _ in wanted}),
        tuple_(IndexedConcept.analysis_id, IndexedConcept.concept_id).in_(wanted),
    )
    by_place = {(one.row.id, one.concept.concept_id): one for one in found}
    return [by_place[place] for place in wanted if place in by_place]


def given_names(session: Session, owner: str) -> dict[Key, str]:
    rows = session.scalars(select(TypeNameRow).filter_by(owner=owner))
    return {(row.scope, row.concept_type): row.name for row in rows}


def addressed(session: Session, owner: str, checkpoint: str, concept_type: str) -> Key:
    """The scope and type at an address. A former type leads to what most of its videos have now."""
    scope, concept_type = scope_of(storable(checkpoint), concept_type), storable(concept_type)
    mine = select(IndexedConcept.concept_type).join(AnalysisRow, _ITS_ANALYSIS)
    mine = mine.where(AnalysisRow.owner == owner)
    if session.scalar(mine.where(*of_type(scope, concept_type)).limit(1)):
        return scope, concept_type
    same = FormerTypeRow.analysis_id == IndexedConcept.analysis_id
    if successor := session.scalar(
        mine.join(FormerTypeRow, same & (FormerTypeRow.concept_type == IndexedConcept.concept_type))
        .where(FormerTypeRow.scope == scope, FormerTypeRow.former == concept_type)
        .outerjoin(TypeNameRow, NAME_SHOWS)
        .group_by(IndexedConcept.concept_type)
        # Where the former type's name went, if it had one.
        .order_by(func.count(TypeNameRow.name).desc(), func.count().desc())
        .order_by(IndexedConcept.concept_type)
        .limit(1)
    ):
        return scope_of(checkpoint, successor), successor
    raise Problem(404, "not_found", "No analysis of yours has a concept of that type.")


def members(
    session: Session, owner: str, scope: str, concept_type: str
) -> list[tuple[Occurrence, bool]]:
    """Every concept of a type under its own caption, and whether its name leaves that one out."""
    found = session.execute(
        select(AnalysisRow, IndexedConcept, LEFT_OUT)
        .select_from(IndexedConcept)
        .join(AnalysisRow, _ITS_ANALYSIS)
        .where(AnalysisRow.owner == owner, *of_type(scope, concept_type))
        .order_by(AnalysisRow.created_at, IndexedConcept.start)
    ).all()
    return [(Occurrence(row, concept, concept.caption), out) for row, concept, out in found]


def rename(
    session: Session,
    owner: str,
    checkpoint: str,
    concept_type: str,
    name: str | None,
    leave_out: Collection[tuple[str, str]] | None,
) -> Key:
    """Name a type in every analysis of the owner's, now and later. None takes the name away.

    `leave_out` has ids of an analysis and a concept. None keeps those that were left out before.
    """
    scope, concept_type = addressed(session, owner, checkpoint, concept_type)
    if name is not None and not (name := one_line(name)):
        raise Problem(422, "invalid_name", "A concept's name cannot be blank.")
    # These trees now read differently, so an editor that holds an older copy must get a conflict.
    holding = select(IndexedConcept.analysis_id).where(*of_type(scope, concept_type))
    holders = AnalysisRow.owner == owner, AnalysisRow.id.in_(holding)
    session.execute(update(AnalysisRow).where(*holders).values(revision=AnalysisRow.revision + 1))
    concepts = {
        (one.row.id, one.concept.concept_id): one.concept
        for one, _ in members(session, owner, scope, concept_type)
    }
    if leave_out is not None:
        if not concepts.keys() >= set(leave_out):
            message = "A concept to leave out is not of this type. Read its members again."
            raise Problem(409, "not_a_member", message)
        theirs = LeftOutRow.analysis_id.in_(select(AnalysisRow.id).where(*holders))
        session.execute(delete(LeftOutRow).where(theirs).filter_by(concept_type=concept_type))
        for out in map(concepts.__getitem__, leave_out):
            place = {"analysis_id": out.analysis_id, "start": out.start, "end": out.end}
            session.merge(LeftOutRow(concept_type=concept_type, **place))
    key = {"owner": owner, "scope": scope, "concept_type": concept_type}
    session.execute(delete(TypeNameRow).filter_by(**key))
    if name:
        session.add(TypeNameRow(**key, name=name))
    return scope, concept_type


def of_type(scope: str, concept_type: str) -> tuple[ColumnElement[bool], ...]:
    typed = IndexedConcept.concept_type
    return IndexedConcept.scope == scope, typed == concept_type, typed != ""
