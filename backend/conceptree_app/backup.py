"""A whole service as one folder, and back: its database, its files and its own checkpoints.

The folder is laid out as a data folder, whatever the database and the storage that it came from.
"""

import filecmp
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import (
    Connection,
    column,
    delete,
    exists,
    insert,
    select,
    table,
    text,
    tuple_,
    update,
)
from sqlalchemy.exc import DatabaseError
from sqlalchemy.orm import Session

from conceptree.core.errors import ConceptreeError
from conceptree_app.jobs.queueing.queue import (
    enqueue_analysis,
    enqueue_import,
    enqueue_playable,
    enqueue_review,
    enqueue_teaching,
)
from conceptree_app.store.chess.games import refresh_statistics
from conceptree_app.store.chess.import_tables import ImportRow
from conceptree_app.store.chess.review_tables import ReviewRow
from conceptree_app.store.database import Store, take_turns
from conceptree_app.store.library_tables import TeachingRow
from conceptree_app.store.migrate import is_current, migrate
from conceptree_app.store.tables import (
    ACTIVE,
    PLACEHOLDER,
    AnalysisRow,
    Base,
    MediaRow,
    ProcessRow,
    SessionRow,
)
from conceptree_app.store.uploads.files import CHUNK_BYTES
from conceptree_app.store.uploads.media import folder_key, original_key, sweep

_DATABASE = "conceptree.db"
_CHECKPOINTS = "checkpoints"
_ROWS_AT_ONCE = 100
_ITS_OWN_KIND = ("reanalysis_of", "refines")  # an analysis's references to other analyses


@dataclass(frozen=True)
class Copied:
    analyses: int
    checkpoints: int
    missing: list[str]  # the names of uploads whose stored file was not there to copy


def back_up(store: Store, target: Path) -> Copied:
    """Write a new folder, which appears whole or not at all. The service may run meanwhile."""
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise ConceptreeError("already_exists", f"{target} is not empty. Name a new folder.")
    if target.resolve().is_relative_to(store.data_dir / _CHECKPOINTS):
        raise ConceptreeError("bad_backup", f"{target} lies in a folder that is backed up.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
        folder = Path(scratch).resolve() / "backup"
        folder.mkdir(mode=0o700)
        with _opened(store, folder) as backup:
            # The database first, so that every analysis in it has its file by then.
            _snapshot(store, backup)
            with backup.engine.connect() as rows:
                copied = _copy_files(rows, store, backup)
        if target.exists():
            target.rmdir()
        folder.rename(target)
    return copied


def restore(store: Store, source: Path) -> Copied:
    """Fill an empty library from a backup, which may be an earlier version's. It stays as it is."""
    if not (source / _DATABASE).is_file():
        raise ConceptreeError("bad_backup", f"{source} is not a backup: it has no {_DATABASE}.")
    migrate(store)
    with store.session() as session:
        _require_empty(session)
    # A removal that is still due would take the restored copy of that file.
    sweep(store)
    with store.files.temporary_folder() as folder, _opened(store, source.resolve()) as backup:
        for part in source.glob(f"{_DATABASE}*"):
            shutil.copyfile(part, folder / part.name)
        with _opened(store, folder) as upgraded:
            try:
                migrate(upgraded)
            except DatabaseError as error:
                message = f"The {_DATABASE} in {source} cannot be read: {error.orig}."
                raise ConceptreeError("bad_backup", message) from error
            with upgraded.engine.connect() as rows:
                # The rows last, so that a restore that was interrupted can be run again.
                copied = _copy_files(rows, backup, store)
                with store.transaction() as session:
                    take_turns(session.connection())
                    _require_empty(session)
                    _copy_rows(rows, session.connection())
                    _requeue(session)
                    refresh_statistics(session)
    return copied


@contextmanager
def _opened(like: Store, folder: Path) -> Iterator[Store]:
    local = {"data_dir": folder, "database_url": None, "storage_url": None}
    with closing(Store(like.settings.model_copy(update=local))) as store:
        yield store


def _snapshot(store: Store, backup: Store) -> None:
    """Never migrates the source, so that a backup can be made before an upgrade."""
    if store.sqlite_file and not store.sqlite_file.is_file():
        raise ConceptreeError("nothing_to_back_up", f"There is no library at {store.sqlite_file}.")
    with store.engine.connect() as source:
        if store.sqlite_file:
            source.execute(text("VACUUM INTO :path"), {"path": str(backup.data_dir / _DATABASE)})
            return
        source.execution_options(isolation_level="REPEATABLE READ")
        if not is_current(source):
            message = "Another version of Conceptree wrote this database. Back it up with pg_dump."
            raise ConceptreeError("other_version", message)
        migrate(backup)
        with backup.transaction() as session:
            _copy_rows(source, session.connection())


def _copy_rows(source: Connection, target: Connection) -> None:
    """All but the processes and the sessions, either of which may have ended since.

    Names and teachings outlast their analyses, so a library with none may still hold some. They
    stay, unless the source has a row with the same key.
    """
    passing = (ProcessRow.__table__, SessionRow.__table__)
    for rows in (one for one in Base.metadata.sorted_tables if one not in passing):
        later = _ITS_OWN_KIND if rows is AnalysisRow.__table__ else ()
        query = select(*(one for one in rows.columns if one.name not in later))
        key = tuple_(*rows.primary_key)
        for held in target.execute(select(*rows.primary_key)).all():
            if source.scalar(select(exists().where(key == tuple(held)))):
                target.execute(delete(rows).where(key == tuple(held)))
        found = source.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)).mappings()
        for batch in found.partitions():
            target.execute(insert(rows), [dict(row) for row in batch])
    for name in _ITS_OWN_KIND:
        link = getattr(AnalysisRow, name)
        for own, other in source.execute(select(AnalysisRow.id, link).where(link.is_not(None))):
            target.execute(update(AnalysisRow).filter_by(id=own).values({name: other}))


def _copy_files(rows: Connection, source: Store, target: Store) -> Copied:
    # Only columns that every version has.
    analyses = rows.execute(select(table("analyses", column("media_id"), column("source")))).all()
    files = table("media", column("id"), column("media_type"))
    unfetched = set(rows.scalars(select(files.c.id).where(files.c.media_type == PLACEHOLDER)))
    checkpoints = _copy_checkpoints(source.data_dir / _CHECKPOINTS, target.data_dir / _CHECKPOINTS)
    missing = []
    for media_id, name in {row.media_id: row.source for row in analyses}.items():
        for key in source.files.keys(folder_key(media_id)):
            try:
                with source.files.open(key) as file, target.files.writing(key) as copy:
                    shutil.copyfileobj(file, copy, CHUNK_BYTES)
            except FileNotFoundError:  # it was deleted meanwhile
                continue
        if media_id not in unfetched and not target.files.exists(original_key(media_id)):
            missing.append(name)
    return Copied(len(analyses), checkpoints, missing)


def _copy_checkpoints(source: Path, target: Path) -> int:
    if not source.is_dir():
        return 0
    for path in filter(Path.is_file, source.rglob("*")):
        there = target / path.relative_to(source)
        if there.exists() and not filecmp.cmp(path, there, shallow=False):
            message = f"{there} differs from the backup's. Move it away, then try again."
            raise ConceptreeError("already_exists", message)
    shutil.copytree(source, target, dirs_exist_ok=True, ignore_dangling_symlinks=True)
    return sum(1 for _ in target.rglob("*.safetensors"))


def _require_empty(session: Session) -> None:
    if session.scalar(select(AnalysisRow.id).limit(1)):
        raise ConceptreeError(
            "not_empty",
            "The library already holds analyses. Restore into a new CONCEPTREE_DATA_DIR, "
            "or an empty database.",
        )


def _requeue(session: Session) -> None:
    for row in session.scalars(select(AnalysisRow).where(AnalysisRow.status.in_(ACTIVE))).all():
        enqueue_analysis(session, row)
    for file in session.scalars(select(MediaRow).where(MediaRow.playback == "preparing")).all():
        enqueue_playable(session, file)
    for one in session.scalars(select(TeachingRow).where(TeachingRow.status.in_(ACTIVE))).all():
        enqueue_teaching(session, one)
    for review in session.scalars(select(ReviewRow).where(ReviewRow.status.in_(ACTIVE))).all():
        enqueue_review(session, review)
    for fetch in session.scalars(select(ImportRow).where(ImportRow.status.in_(ACTIVE))).all():
        enqueue_import(session, fetch)
