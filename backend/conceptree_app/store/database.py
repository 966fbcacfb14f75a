"""One handle on the database and the files."""

import os
import sqlite3
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import Session, sessionmaker

from conceptree.core.errors import ConceptreeError
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.full_disk.reserve import Reserve
from conceptree_app.store.tables import new_id
from conceptree_app.store.uploads.files import Files

POOL_SIZE = 24
_POSTGRES_LOCK = 0x636F6E63  # any number that all our processes agree on


class Store:
    """Connects on first use."""

    def __init__(self, settings: ServiceSettings) -> None:
        self.settings = settings
        self.process_id = new_id()
        self.receiving: set[str] = set()  # the media that this process is taking in
        self.erasure_due = True  # an earlier process may have been killed before it could erase
        self.engine = _engine(_database_url(settings))
        url = self.engine.url
        self.sqlite_file = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self.reserve = Reserve(self.sqlite_file)
        self.session = sessionmaker(self.engine, expire_on_commit=False)
        self.data_dir = data_dir = settings.data_dir.expanduser().resolve()
        self.files = Files(settings.storage_url or str(data_dir / "files"), data_dir / "scratch")

    def transaction(self) -> AbstractContextManager[Session]:
        """A session that commits when its block ends without an exception."""
        return self.session.begin()

    def local_folders(self) -> list[Path]:
        """Those that this process writes in, each of which may lie on a disk of its own."""
        database = self.sqlite_file and self.sqlite_file.parent
        return list(filter(None, (self.data_dir, self.files.scratch, self.files.folder, database)))

    def erase_deleted(self) -> None:
        """Empty SQLite's write-ahead log, which keeps earlier copies of deleted rows.

        A long read prevents that. Then `erasure_due` stays set, and the heartbeat tries again.
        """
        if not (path := self.sqlite_file):
            return
        self.erasure_due = True
        # On a connection of its own, which gives up soon: writers wait for as long as it does.
        with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0.1)) as connection:
            busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            self.erasure_due = bool(busy)

    def close(self) -> None:
        self.engine.dispose()


def take_turns(connection: Connection) -> None:
    """Wait for every other transaction that began with this call to end."""
    if connection.dialect.name == "sqlite":
        connection.execute(text("BEGIN IMMEDIATE"))
    else:
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _POSTGRES_LOCK})


def sqlite_fault() -> str:
    """Why this Python's SQLite will not do; nothing if it will. The job queue needs RETURNING."""
    if sqlite3.sqlite_version_info >= (3, 35):
        return ""
    return (
        f"Conceptree needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
        "Use a Python that brings its own, as uv's and conda's do, or set CONCEPTREE_DATABASE_URL "
        "to a PostgreSQL database."
    )


def is_read_only(connection: Connection) -> bool:
    """Found without a write, which might have to wait for others."""
    if connection.dialect.name == "sqlite":
        return not os.access(connection.engine.url.database or "", os.W_OK)
    return bool(connection.scalar(text("SHOW transaction_read_only")) == "on")


def _database_url(settings: ServiceSettings) -> URL:
    if settings.database_url is None:
        path = settings.data_dir.expanduser().resolve() / "conceptree.db"
        return URL.create("sqlite", database=str(path))
    try:
        url = make_url(settings.database_url.get_secret_value())
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise ConceptreeError(
        "bad_settings",
        "CONCEPTREE_DATABASE_URL must be postgresql://user:password@host/name or sqlite:///path.",
    )


def _engine(url: URL) -> Engine:
    pool: dict[str, Any] = {"pool_size": 8, "max_overflow": POOL_SIZE - 8, "hide_parameters": True}
    if url.get_backend_name() == "postgresql":
        return create_engine(url, pool_pre_ping=True, connect_args={"connect_timeout": 5}, **pool)
    engine = create_engine(url, connect_args={"timeout": 30}, **pool)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # A transaction begins at its first write, and waits there for other writers.
        connection.isolation_level = "IMMEDIATE"
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")

    return engine
