"""Starting an import, stopping it, and saying how far it is."""

from datetime import datetime
from typing import Self

from pydantic import Field
from sqlalchemy import select
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Notice, Record
from conceptree.facade.chess_sites import Kind, Site, Source, bookmark_of, warnings_of
from conceptree_app.errors import Problem
from conceptree_app.jobs.queueing.lifecycle import require_room
from conceptree_app.jobs.queueing.queue import enqueue_import
from conceptree_app.jobs.tasks.imports.filing import file_games
from conceptree_app.store.chess import imports
from conceptree_app.store.chess.import_tables import ImportRow
from conceptree_app.store.database import Store, take_turns
from conceptree_app.store.locking import try_lock
from conceptree_app.store.tables import ACTIVE, AnalysisRow, Status, new_id, now

MAX_ACTIVE = 10  # for each owner


class Import(Record):
    """Whatever has arrived is kept, also if it fails or is cancelled."""

    id: str
    status: Status = Field(description="It is `running` until its games are in the library.")
    created_at: datetime
    site: Site
    kind: Kind
    player: str | None = Field(description="Null for a game or a study.")
    games: int = Field(description="How many new games have arrived. A study counts as one.")
    analyses: list[str] = Field(description="The finished uploads that hold them.")
    waiting_until: datetime | None = Field(description="Set while the site must be left alone.")
    warnings: list[Notice]
    error: Notice | None = Field(description="Null unless it failed.")

    @classmethod
    def of(cls, session: Session, row: ImportRow) -> Self:
        its = select(AnalysisRow).where(AnalysisRow.id.in_(row.uploads))
        uploads = session.scalars(its.order_by(AnalysisRow.created_at)).all()
        status = row.status
        ending: list[ImportRow | AnalysisRow] = [row, *uploads]
        if any(upload.status in ACTIVE for upload in uploads):
            status = "running"
        elif status == "done":
            status = next((upload.status for upload in uploads if upload.status != "done"), status)
        errors = [
            Notice(code=x.error_code, message=x.error_message) for x in ending if x.error_code
        ]
        waiting = row.status in ACTIVE and row.resume_at is not None and row.resume_at > now()
        return cls(
            id=row.id,
            status=status,
            created_at=row.created_at,
            site=row.site,
            kind=row.kind,
            player=row.name if row.kind == "player" else None,
            games=row.games,
            analyses=[upload.id for upload in uploads if upload.status == "done"],
            waiting_until=row.resume_at if waiting else None,
            warnings=warnings_of(bookmark_of(row.source, row.bookmark)),
            error=errors[0] if status == "failed" else None,
        )


def start(store: Store, owner: str, source: Source) -> ImportRow:
    """Queue an import of what the library lacks, unless the same one is under way."""
    with store.transaction() as session:
        take_turns(session.connection())
        own = select(ImportRow).filter_by(owner=owner).order_by(ImportRow.created_at.desc())
        last = session.scalar(own.filter_by(source_key=source.key).limit(1))
        if last and last.status in ACTIVE:
            return last
        if len(session.scalars(own.where(ImportRow.status.in_(ACTIVE))).all()) >= MAX_ACTIVE:
            message = f"{MAX_ACTIVE} imports are under way. Stop one, or wait for it."
            raise Problem(429, "queue_full", message, retry_after=30)
        require_room(store, session)
        row = ImportRow(id=new_id(), owner=owner, source_key=source.key, **source._asdict())
        row.earlier_games = imports.count_kept(session, row)
        # Once some games have been deleted, the bookmark would pass over them.
        whole = last and last.earlier_games + last.games == row.earlier_games
        bookmark = bookmark_of(source, last.bookmark if last and whole else None)
        bookmark.reopen()
        row.bookmark = bookmark.model_dump(mode="json")
        row.resume_at = imports.paused_until(session, source.site)
        session.add(row)
        enqueue_import(session, row)
    return row


def cancel(store: Store, import_id: str) -> None:
    with store.transaction() as session:
        row = try_lock(session, ImportRow, import_id)
        if row is None or row.status not in ACTIVE:
            return
        row.status, row.error_code, row.error_message = "cancelled", None, None
    file_games(store, row)
