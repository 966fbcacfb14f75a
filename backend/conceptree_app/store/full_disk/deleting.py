"""Deleting an analysis where SQLite has little room. Its log must hold all that is deleted."""

import shutil
from collections.abc import Callable

from sqlalchemy import ColumnElement, Integer, column, delete, select, text
from sqlalchemy.exc import OperationalError

from conceptree_app.errors import outage
from conceptree_app.store.database import Store
from conceptree_app.store.tables import AnalysisRow, Base

_ROWS_AT_ONCE = 1024
_WHOLE_SIZE = text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")


def delete_with_room(store: Store, remove: Callable[[], None], *which: ColumnElement[bool]) -> None:
    """`remove` deletes those analyses in one transaction. If that is too large, it gets less."""
    with store.reserve.lent() as short:
        if short:
            _empty_log(store)
        try:
            remove()
        except OperationalError as error:
            if not store.sqlite_file or outage(error).code != "disk_full":
                raise
            _thin_out(store, *which)
            remove()


def _empty_log(store: Store) -> None:
    """Only if the database has room for it, since a failed attempt would use up what there is."""
    assert store.sqlite_file
    with store.engine.connect() as connection:
        size = connection.scalar(_WHOLE_SIZE)
    if size - store.sqlite_file.stat().st_size < shutil.disk_usage(store.sqlite_file).free:
        store.erase_deleted()


def _thin_out(store: Store, *which: ColumnElement[bool]) -> None:
    """Delete what refers to the analyses a little at a time, and empty the log in between."""
    at_once, rowid = _ROWS_AT_ONCE, column("rowid", Integer)
    doomed = select(AnalysisRow.id).where(*which).correlate(None)
    for key in (key for table in Base.metadata.sorted_tables for key in table.foreign_keys):
        if key.column is not AnalysisRow.__table__.c.id or key.ondelete != "CASCADE":
            continue
        table = key.parent.table
        its_rows = select(rowid).select_from(table).where(key.parent.in_(doomed)).correlate(None)
        while True:
            store.erase_deleted()
            try:
                with store.engine.begin() as connection:
                    some = delete(table).where(rowid.in_(its_rows.limit(at_once)))
                    if not connection.execute(some).rowcount:
                        break
            except OperationalError:
                if not (at_once := at_once // 4):
                    raise
