"""An import as a job. It runs in turns, so that a long one does not hold up the others."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from conceptree.core.errors import ConceptreeError
from conceptree.facade.chess_sites import Interrupted, SiteGame, bookmark_of, no_games, warnings_of
from conceptree_app.errors import OUTAGES, Problem
from conceptree_app.jobs.queueing.lifecycle import MAX_ATTEMPTS, Superseded
from conceptree_app.jobs.queueing.queue import enqueue_import
from conceptree_app.jobs.running.runs import patiently
from conceptree_app.jobs.running.task_process import Crashed, Runner, Send, Stopped
from conceptree_app.jobs.tasks.imports.filing import file_games
from conceptree_app.store.chess import imports
from conceptree_app.store.chess.import_tables import ImportedGameRow, ImportRow
from conceptree_app.store.database import Store
from conceptree_app.store.locking import try_lock
from conceptree_app.store.tables import ACTIVE, now, storable

log = logging.getLogger(__name__)

TURN_SECONDS = 5  # after which it begins no further request
# The first upload gives something to look at soon. Few more follow, since each is on the shelf.
FIRST_UPLOAD, LATER_UPLOADS = 100, 20_000


@dataclass(frozen=True)
class _Turn:
    """One run's right to write to an import. As a task, it fetches."""

    import_id: str
    job_id: str
    number: int

    def holds(self, row: ImportRow | None) -> bool:
        held = ("running", self.job_id, self.number)
        return row is not None and (row.status, row.job_id, row.turn) == held

    def row(self, session: Session) -> ImportRow:
        row = try_lock(session, ImportRow, self.import_id)
        if row is None or not self.holds(row):
            raise Superseded
        return row

    def __call__(self, store: Store, send: Send) -> None:
        with suppress(Superseded):
            self._fetch(store, send)

    def _fetch(self, store: Store, send: Send) -> None:
        with store.transaction() as session:
            row = self.row(session)
        bookmark, ends = bookmark_of(row.source, row.bookmark), time.monotonic() + TURN_SECONDS

        def keep(games: Sequence[SiteGame]) -> None:
            with store.transaction() as session:
                row = self.row(session)
                imports.keep(session, row, games)
                if (moved := bookmark.model_dump(mode="json")) != row.bookmark:
                    row.bookmark, row.attempts = moved, 0
            send("games", row.games)
            if row.games > (limit := store.settings.max_pgn_games):
                message = f"There are over {limit:,} games. Ask again for the older ones."
                raise ConceptreeError("too_large", message)

        while not bookmark.done:
            for games in filter(None, bookmark.fetch(row.source)):
                keep(games)
            keep([])
            if time.monotonic() >= ends:
                break


def run_import(store: Store, child: Runner, job_id: str, import_id: str) -> None:
    """One turn. It may be called twice for one job. If it raises, `upkeep` queues it again."""
    with suppress(Superseded, Stopped):
        patiently(child, partial(_attempt, store, child, job_id, import_id))


def _attempt(store: Store, child: Runner, job_id: str, import_id: str) -> None:
    with store.transaction() as session:
        row = try_lock(session, ImportRow, import_id)
        if row is None or row.job_id != job_id or row.status not in ACTIVE:
            return
        row.resume_at = imports.paused_until(session, row.site)
        if row.resume_at:
            enqueue_import(session, row)
            return
        row.status, row.turn, row.attempts = "running", row.turn + 1, row.attempts + 1
    turn = _Turn(import_id, job_id, row.turn)

    def watch(news: dict[str, Any]) -> None:
        with suppress(*OUTAGES), store.session() as session:
            if not turn.holds(session.get(ImportRow, import_id)):
                raise Superseded

    failure = None
    try:
        if row.attempts > MAX_ATTEMPTS:
            message = f"The import ended its worker {MAX_ATTEMPTS} times."
            raise ConceptreeError("worker_lost", message)
        child.run(turn, watch)
    except Crashed:
        log.warning("Import %s crashed its process", import_id)
    except Stopped:
        with store.transaction() as session:
            row = turn.row(session)
            row.attempts = 0
            enqueue_import(session, row)
        return
    except ConceptreeError as error:
        failure = error
    _end_turn(store, turn, failure)


def _end_turn(store: Store, turn: _Turn, failure: ConceptreeError | None) -> None:
    with store.transaction() as session:
        row = turn.row(session)
        if isinstance(failure, Interrupted):
            row.resume_at = now() + timedelta(seconds=failure.seconds)
        unfiled = (imports.games_of(row), ImportedGameRow.analysis_id.is_(None))
        waiting = session.scalar(select(func.count()).where(*unfiled)) or 0
    passing = isinstance(failure, Interrupted) or getattr(failure, "retry_after", None)
    if passing and row.attempts < MAX_ATTEMPTS:
        failure = None
    bookmark = bookmark_of(row.source, row.bookmark)
    if bookmark.done and not (row.earlier_games + row.games or warnings_of(bookmark)):
        failure = no_games(row.source)
    if bookmark.done or failure or waiting >= (LATER_UPLOADS if row.uploads else FIRST_UPLOAD):
        try:
            file_games(store, row)
        except Problem as error:  # the games stay, and the next import of them files them
            failure = failure or error
    with store.transaction() as session:
        row = turn.row(session)
        if failure:
            row.status = "failed"
            row.error_code, row.error_message = failure.code, storable(failure.message)
        elif bookmark.done:
            row.status = "done"
        else:
            enqueue_import(session, row)
