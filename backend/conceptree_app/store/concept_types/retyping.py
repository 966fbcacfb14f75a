"""Giving a stored analysis today's types. Every concept shows the same caption before and after.

A concept that shows its type's name is *held* at that type, until the name can follow it.
"""

import json
from typing import Any

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Concept, Level
from conceptree.facade.wording import is_worded, type_of
from conceptree_app.store.concept_types import occurrences
from conceptree_app.store.concept_types.type_names import scope_of, type_names
from conceptree_app.store.editing.edits import every_concept
from conceptree_app.store.editing.revisions import current_tree, first_tree
from conceptree_app.store.library_tables import (
    FormerTypeRow,
    IndexedConcept,
    LeftOutRow,
    RetypingRow,
    RevisionRow,
    TypeNameRow,
)
from conceptree_app.store.locking import try_lock
from conceptree_app.store.tables import AnalysisRow

# Shipped checkpoints that numbered their types. Any other that does is a user's own.
_ONCE_SHIPPED = ("video-2e3492", "video-b0484f")


def retype(session: Session, row: AnalysisRow) -> None:
    """Its result, its revisions and its index. The row is locked. Doing it twice is harmless."""
    before = current_tree(session, row).analysis
    session.execute(update(FormerTypeRow).filter_by(analysis_id=row.id).values(held=False))
    checkpoints = {0: first_tree(row).analysis.checkpoint}
    row.result = _Retyper(session, row, checkpoints[0]).text(row.result)
    in_order = select(RevisionRow).filter_by(analysis_id=row.id).order_by(RevisionRow.number)
    for revision in session.scalars(in_order).all():
        if revision.answer:
            checkpoints[revision.number] = json.loads(revision.answer)["result"]["checkpoint"]
        retyper = _Retyper(session, row, checkpoints[revision.based_on])
        revision.concepts, revision.answer = map(retyper.text, (revision.concepts, revision.answer))
    session.flush()
    after = current_tree(session, row).analysis
    for old, new in zip(every_concept(before.concepts), every_concept(after.concepts), strict=True):
        if new.type_name and not old.type_name:
            _leave_out(session, row.id, new, new.concept_type)
        if new.concept_type != old.concept_type:
            indexed = update(IndexedConcept).filter_by(analysis_id=row.id, concept_id=new.id)
            session.execute(indexed.values(scope="", concept_type=new.concept_type))
    count_pass(session, row.id)


def count_pass(session: Session, analysis_id: str) -> None:
    its_own = update(RetypingRow).filter_by(analysis_id=analysis_id)
    session.execute(its_own.values(passes=RetypingRow.passes + 1))


def heir(session: Session, owner: str, scope: str, former: str) -> str | None:
    """The type that a held type's name can move to; "" if it shows nowhere; None if it must stay.

    It stays where its concepts now have several types, or one that has another name.
    """
    named = session.get(TypeNameRow, (owner, scope, former), populate_existing=True)
    members = occurrences.members(session, owner, scope, former) if named else []
    shown = [x.concept for x, out in members if not out and x.concept.caption_source != "user"]
    if not named or not shown:
        return None if named else ""
    first, *others = {
        _todays_type(x.caption, x.caption_source, former, x.level, x.checkpoint) for x in shown
    }
    rival = session.get(TypeNameRow, (owner, "", first), populate_existing=True)
    return None if others or first == former or (rival and rival.name != named.name) else first


def release(session: Session, owner: str, scope: str, former: str) -> None:
    """Move a held type's name to its heir, leaving out what had that type already, and retype."""
    holders = session.scalars(
        select(FormerTypeRow.analysis_id)
        .join(AnalysisRow)
        .where(AnalysisRow.owner == owner, FormerTypeRow.held)
        .where(FormerTypeRow.scope == scope, FormerTypeRow.former == former)
        .distinct()
        .order_by(FormerTypeRow.analysis_id)
    ).all()
    rows = [row for holder in holders if (row := try_lock(session, AnalysisRow, holder))]
    if (successor := heir(session, owner, scope, former)) is None:
        return
    key = {"owner": owner, "scope": scope, "concept_type": former}
    if successor and not session.get(TypeNameRow, (owner, "", successor)):
        for other, _ in occurrences.members(session, owner, "", successor):
            _leave_out(session, other.row.id, other.concept, successor)
        name = session.scalar(select(TypeNameRow.name).filter_by(**key))
        session.add(TypeNameRow(owner=owner, scope="", concept_type=successor, name=name))
    for row in rows:
        retype(session, row)
    session.execute(delete(TypeNameRow).filter_by(**key))


def _leave_out(
    session: Session, analysis_id: str, concept: Concept | IndexedConcept, concept_type: str
) -> None:
    place = {"analysis_id": analysis_id, "start": concept.start, "end": concept.end}
    session.merge(LeftOutRow(concept_type=concept_type, **place))


def _todays_type(caption: str, source: str, former: str, level: Level, checkpoint: str) -> str:
    """A type stays where a user's checkpoint gave it, or where the caption says too little."""
    if source == "none" or (not former and source in ("speech", "user")):
        return former
    if former and not is_worded(former) and checkpoint not in _ONCE_SHIPPED:
        return former
    return type_of(caption, level, stated=source == "user" or is_worded(former)) or former


class _Retyper:
    """Rewrites the types in stored JSON, and nothing else in it."""

    def __init__(self, session: Session, row: AnalysisRow, checkpoint: str) -> None:
        self._session, self._id, self._checkpoint = session, row.id, checkpoint
        self._names = type_names(session, row, checkpoint)
        self._noted: dict[tuple[str, str], bool] = {}

    def text(self, stored: str | None) -> str | None:
        if stored is None:
            return None
        self._visit(content := json.loads(stored), "high")
        for (former, concept_type), held in self._noted.items():
            key = self._id, scope_of(self._checkpoint, former), former, concept_type
            if noted := self._session.get(FormerTypeRow, key):
                noted.held = noted.held or held
            else:
                columns = ("analysis_id", "scope", "former", "concept_type")
                self._session.add(FormerTypeRow(**dict(zip(columns, key, strict=True)), held=held))
        self._session.flush()
        return json.dumps(content, ensure_ascii=False, separators=(",", ":"))

    def _visit(self, value: Any, level: Level) -> None:
        if isinstance(value, list):
            for each in value:
                self._visit(each, level)
        elif isinstance(value, dict) and "concept_type" in value and "children" in value:
            value["concept_type"] = self._type(Concept.model_validate(value), level)
            self._visit(value["children"], "low")
        elif isinstance(value, dict):
            for name, each in value.items():
                self._visit(each, "low" if name == "fitted_actions" else level)

    def _type(self, old: Concept, level: Level) -> str:
        former = old.concept_type
        today = _todays_type(old.caption, old.caption_source, former, level, self._checkpoint)
        shown = self._names.name_of(old)
        then = self._names.name_of(old.model_copy(update={"concept_type": today}))
        held = shown is not None and shown != then
        if former and former != today:
            self._noted[former, today] = held or self._noted.get((former, today), False)
        return former if held else today
