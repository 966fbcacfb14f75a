"""Typing stored analyses again, a few seconds at a time, so that old videos meet new ones."""

import logging
import time

from sqlalchemy import select

from conceptree_app.store.concept_types import retyping
from conceptree_app.store.database import Store
from conceptree_app.store.library_tables import FormerTypeRow, RetypingRow
from conceptree_app.store.locking import try_lock
from conceptree_app.store.tables import AnalysisRow

log = logging.getLogger(__name__)

_SECONDS = 5.0
_BATCH = 200


def type_again(store: Store) -> None:
    """Each analysis is a transaction of its own. Names move once every analysis has been seen."""
    end = time.monotonic() + _SECONDS
    with store.session() as session:
        due = select(RetypingRow.analysis_id).filter_by(passes=0).limit(_BATCH)
        outdated = session.scalars(due).all()
    for analysis_id in outdated:
        _retype(store, analysis_id)
        if time.monotonic() > end:
            return
    if len(outdated) < _BATCH:
        _move_names(store)


def _retype(store: Store, analysis_id: str) -> None:
    try:
        with store.transaction() as session:
            if row := try_lock(session, AnalysisRow, analysis_id):
                retyping.retype(session, row)
    except ValueError:  # one that cannot be read must not keep the others waiting
        log.exception("An analysis keeps its old types", extra={"analysis_id": analysis_id})
        with store.transaction() as session:
            retyping.count_pass(session, analysis_id)


def _move_names(store: Store) -> None:
    held = select(AnalysisRow.owner, FormerTypeRow.scope, FormerTypeRow.former)
    held = held.join(FormerTypeRow).where(FormerTypeRow.held).distinct()
    with store.session() as session:
        types = sorted(tuple(key) for key in session.execute(held))
        free = [key for key in types if retyping.heir(session, *key) is not None]
    for key in free:
        with store.transaction() as session:
            retyping.release(session, *key)
