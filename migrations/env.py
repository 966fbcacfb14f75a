"""Alembic's entry point. `conceptree_app.store.migrate` supplies the connection."""

from alembic import context

from conceptree_app.store.tables import Base


def is_ours(name: str | None, kind: str, parents: object) -> bool:
    """On SQLite, DBOS keeps its tables beside ours, and autogenerate would drop them."""
    return kind != "table" or name in Base.metadata.tables


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    include_name=is_ours,
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()
