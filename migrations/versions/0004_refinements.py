"""Refinements as revisions, callers' references, and sessions."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    # Lists read these columns, and SQLite would have to read past each result to reach the last.
    early = "created_at" if op.get_bind().dialect.name == "sqlite" else None
    with op.batch_alter_table("analyses", recreate="always" if early else "never") as analyses:
        analyses.add_column(sa.Column("refines", sa.String()), insert_before=early)
        analyses.add_column(sa.Column("reference", sa.String()), insert_before=early)
        analyses.create_foreign_key(
            op.f("fk_analyses_refines"), "analyses", ["refines"], ["id"], ondelete="CASCADE"
        )
    op.create_index(op.f("ix_analyses_refines"), "analyses", ["refines"])
    op.create_index(op.f("ix_analyses_owner_reference"), "analyses", ["owner", "reference"])

    for column in (
        sa.Column("based_on", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("summary", sa.String()),
        sa.Column("answer", sa.Text()),
    ):
        op.add_column("revisions", column)

    op.create_table(
        "sessions",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("expires", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sessions")),
    )
