"""What recurs across an owner's library, and what the owner calls it."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, String, cast, delete, distinct, func, select, tuple_, update
from sqlalchemy.orm import Session

from conceptree.activities.types import type_name
from conceptree.core.hierarchy import Level
from conceptree.exports.plain import one_line
from conceptree_app.errors import Problem
from conceptree_app.store.library_tables import (
    FormerTypeRow,
    IndexedConcept,
    LeftOutRow,
    TypeNameRow,
)
from conceptree_app.store.tables import AnalysisRow, Kind, storable
from conceptree_app.store.type_names import LEFT_OUT, NAME_SHOWS, scope_of

_EXAMPLES = 6
_ITS_ANALYSIS = AnalysisRow.id == IndexedConcept.analysis_id


@dataclass(frozen=True)
class Occurrence:
    """A concept, with the caption that people see."""

    row: AnalysisRow
    concept: IndexedConcept
    caption: str


@dataclass(frozen=True)
class TypeGroup:
    checkpoint: str
    concept_type: str
    kind: Kind
    level: Level
    name: str
    renamed: bool
    count: int
    analyses: int
    examples: list[Occurrence]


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


def listed(
    session: Session,
    owner: str,
    *,
    kind: Kind | None = None,
    level: Level | None = None,
    only: tuple[str, str] | None = None,
    min_analyses: int = 1,
    limit: int = 1,
    offset: int = 0,
) -> tuple[list[TypeGroup], int]:
    """A page of types, most widespread first, and how many there are."""
    key = (IndexedConcept.scope, IndexedConcept.concept_type)
    # Analyses of one file count once: analysing a video again does not make its steps recur.
    files = func.count(distinct(AnalysisRow.media_id))
    places = func.count(distinct(AnalysisRow.media_id + cast(IndexedConcept.start, String)))
    alike = func.min(IndexedConcept.checkpoint), func.min(AnalysisRow.kind)
    its_level = func.min(IndexedConcept.level)
    groups = (
        select(*key, *alike, its_level, places, files)
        .join(AnalysisRow, _ITS_ANALYSIS)
        .where(AnalysisRow.owner == owner, IndexedConcept.concept_type != "")
        .group_by(*key)
        .having(files >= min_analyses)
    )
    if kind:
        groups = groups.where(AnalysisRow.kind == kind)
    if level:
        groups = groups.having(its_level == level)
    if only:
        groups = groups.where(*of_type(*only))
    total = session.scalar(select(func.count()).select_from(groups.subquery())) or 0
    page = groups.order_by(files.desc(), places.desc(), *key).limit(limit).offset(offset)
    found = []
    for row in session.execute(page).all():
        scope, concept_type, checkpoint, its_kind, found_level, count, spread = row
        mine = (AnalysisRow.owner == owner, *of_type(scope, concept_type))
        group = TypeGroup(
            checkpoint=checkpoint,
            concept_type=concept_type,
            kind=its_kind,
            level=found_level,
            name=name_of(session, owner, scope, concept_type),
            renamed=session.get(TypeNameRow, (owner, scope, concept_type)) is not None,
            count=count,
            analyses=spread,
            examples=_examples(session, mine),
        )
        found.append(group)
    return found, total


def name_of(session: Session, owner: str, scope: str, concept_type: str) -> str:
    """The owner's name for it; else their one wording of it; its own; its commonest caption."""
    if given := session.get(TypeNameRow, (owner, scope, concept_type)):
        return given.name
    mine = (AnalysisRow.owner == owner, *of_type(scope, concept_type))
    caption, written = IndexedConcept.caption, IndexedConcept.caption_source == "user"
    first, last, by_hand = session.execute(
        select(func.min(caption), func.max(caption), func.count().filter(written))
        .join(AnalysisRow, _ITS_ANALYSIS)
        .where(*mine)
    ).one()
    if by_hand and first == last:
        return first
    return type_name(concept_type) or _commonest_caption(session, mine) or concept_type


def addressed(session: Session, owner: str, checkpoint: str, concept_type: str) -> tuple[str, str]:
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
) -> TypeGroup:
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
    return listed(session, owner, only=(scope, concept_type))[0][0]


def of_type(scope: str, concept_type: str) -> tuple[ColumnElement[bool], ...]:
    typed = IndexedConcept.concept_type
    return IndexedConcept.scope == scope, typed == concept_type, typed != ""


def _commonest_caption(session: Session, mine: tuple[ColumnElement[bool], ...]) -> str | None:
    return session.scalar(
        select(IndexedConcept.caption)
        .join(AnalysisRow, _ITS_ANALYSIS)
        .where(*mine, IndexedConcept.caption_source != "none")
        .group_by(IndexedConcept.caption)
        .order_by(func.sum(IndexedConcept.confidence).desc(), IndexedConcept.caption)
        .limit(1)
    )


def _examples(session: Session, mine: tuple[ColumnElement[bool], ...]) -> list[Occurrence]:
    """The surest of each file first, so that the examples show the type's range."""
    surest = (IndexedConcept.confidence.desc(), AnalysisRow.created_at.desc())
    file, key = AnalysisRow.media_id, (IndexedConcept.analysis_id, IndexedConcept.concept_id)
    in_file = func.row_number().over(partition_by=file, order_by=surest)
    # Several analyses of a file may hold the same moment, which is shown once.
    at_moment = func.row_number().over(partition_by=(file, IndexedConcept.start), order_by=surest)
    ranked = (
        select(*key, IndexedConcept.confidence, in_file.label("place"), at_moment.label("repeat"))
        .join(AnalysisRow, _ITS_ANALYSIS)
        .where(*mine)
        .subquery()
        .c
    )
    chosen = session.execute(
        select(ranked.analysis_id, ranked.concept_id)
        .where(ranked.repeat == 1)
        .order_by(ranked.place, ranked.confidence.desc(), ranked.analysis_id)
        .limit(_EXAMPLES)
    ).all()
    return occurrences(session, *mine, tuple_(*key).in_(chosen))
