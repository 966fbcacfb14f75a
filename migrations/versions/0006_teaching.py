"""Teachings, concept types that hold across checkpoints, and what a type's name leaves out."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    # Lists read this column, and SQLite would have to read past each result to reach the last.
    early = "length" if op.get_bind().dialect.name == "sqlite" else None
    with op.batch_alter_table("analyses", recreate="always" if early else "never") as analyses:
        analyses.add_column(
            sa.Column("edited", sa.Boolean(), nullable=False, server_default=sa.false()),
            insert_before=early,
        )
    op.execute(
        """UPDATE analyses SET edited = TRUE WHERE (
            SELECT concepts IS NOT NULL FROM revisions WHERE analysis_id = analyses.id
            ORDER BY number DESC LIMIT 1)"""
    )

    scope = sa.Column("scope", sa.String(), nullable=False, server_default="")
    op.add_column("indexed_concepts", scope)
    op.execute("UPDATE indexed_concepts SET scope = checkpoint")
    op.drop_index("ix_indexed_concepts_type", "indexed_concepts")
    op.create_index("ix_indexed_concepts_type", "indexed_concepts", ["scope", "concept_type"])

    op.create_table(
        "left_out",
        sa.Column("analysis_id", sa.String(), nullable=False),
        sa.Column("concept_type", sa.String(), nullable=False),
        sa.Column("start", sa.Double(), nullable=False),
        sa.Column("end", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("analysis_id", "concept_type", "start", name=op.f("pk_left_out")),
        sa.ForeignKeyConstraint(
            ["analysis_id"],
            ["analyses.id"],
            name=op.f("fk_left_out_analysis_id"),
            ondelete="CASCADE",
        ),
    )
    op.create_table(
        "teachings",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("job_id", sa.String()),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("stage", sa.String()),
        sa.Column("fraction", sa.Double(), nullable=False),
        sa.Column("error_code", sa.String()),
        sa.Column("error_message", sa.String()),
        sa.Column("checkpoint", sa.String()),
        sa.Column("lessons", sa.JSON(), nullable=False),
        sa.Column("targets", sa.JSON()),
        sa.Column("names", sa.JSON(), nullable=False),
        sa.Column("jobs", sa.JSON(), nullable=False),
        sa.Column("unlike", sa.JSON(), nullable=False),
        sa.Column("weights", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_teachings")),
    )
    op.create_index(op.f("ix_teachings_owner"), "teachings", ["owner"])


def downgrade() -> None:
    op.drop_table("teachings")
    op.drop_table("left_out")
    op.drop_index("ix_indexed_concepts_type", "indexed_concepts")
    op.drop_column("indexed_concepts", "scope")
    op.create_index("ix_indexed_concepts_type", "indexed_concepts", ["checkpoint", "concept_type"])
    op.drop_column("analyses", "edited")
