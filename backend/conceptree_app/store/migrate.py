"""Bring a store up to this version."""

import stat
from contextlib import suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from dbos import DBOS
from sqlalchemy import Connection, text

from conceptree.core.errors import ConceptreeError
from conceptree_app.store.database import Store, sqlite_fault, take_turns


def migrate(store: Store) -> None:
    """Create or upgrade the tables and the storage. Several processes may do so at once."""
    if store.sqlite_file and (fault := sqlite_fault()):
        raise ConceptreeError("old_sqlite", fault)
    _make_private(store.data_dir, store.sqlite_file, store.reserve.path)
    with store.engine.connect() as connection:
        if store.sqlite_file:
            connection.execute(text("PRAGMA journal_mode = WAL"))
            # SQLite alters a table by copying and dropping it, which would cascade.
            connection.execute(text("PRAGMA foreign_keys = OFF"))
        take_turns(connection)
        try:
            _upgrade(connection)
            connection.commit()
        finally:
            connection.invalidate()
    DBOS.migrate(store.engine.url.render_as_string(hide_password=False))
    store.files.prepare()


def is_current(connection: Connection) -> bool:
    """Whether the tables are those of this version."""
    head = ScriptDirectory.from_config(alembic_config(connection)).get_current_head()
    return MigrationContext.configure(connection).get_current_revision() == head


def _make_private(folder: Path, database: Path | None, reserve: Path | None) -> None:
    """Create the data folder and SQLite's file, and close them to the machine's other users."""
    folder.mkdir(mode=stat.S_IRWXU, parents=True, exist_ok=True)
    ours = [folder / name for name in ("files", "scratch", "checkpoints", "heartbeat")]
    if database and reserve:
        database.parent.mkdir(parents=True, exist_ok=True)
        if not database.exists():
            database.touch(mode=stat.S_IRUSR | stat.S_IWUSR)
        ours += [database.with_name(database.name + end) for end in ("", "-wal", "-shm")]
        ours.append(reserve)
    # A folder that holds other things too, such as /tmp or a home, is not ours to close.
    if set(folder.iterdir()) <= set(ours):
        ours.append(folder)
    for path in ours:
        with suppress(OSError):  # absent, or another user's
            path.chmod(path.stat().st_mode & stat.S_IRWXU)


def _upgrade(connection: Connection) -> None:
    config = alembic_config(connection)
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise ConceptreeError(
            "newer_data", "A newer Conceptree wrote this database. Upgrade, then start again."
        )
    command.upgrade(config, "head")


def alembic_config(connection: Connection) -> Config:
    package = Path(__file__).parents[1]
    in_wheel = package / "migrations"
    folder = in_wheel if (in_wheel / "env.py").exists() else package.parents[1] / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config
