"""Edits, the names of concept types, and the search index."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _of_an_analysis(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["analysis_id"],
        ["analyses.id"],
        name=op.f(f"fk_{table}_analysis_id_analyses"),
        ondelete="CASCADE",
    )


def upgrade() -> None:
    op.create_table(
        "revisions",
        sa.Column("analysis_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("concepts", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("analysis_id", "number", name=op.f("pk_revisions")),
        _of_an_analysis("revisions"),
    )
    op.create_table(
        "concept_type_names",
        sa.Column("owner", sa.String(), nullable=False),
        sa.Column("checkpoint", sa.String(), nullable=False),
        sa.Column("concept_type", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint(
            "owner", "checkpoint", "concept_type", name=op.f("pk_concept_type_names")
        ),
    )
    op.create_table(
        "indexed_analyses",
        sa.Column("analysis_id", sa.String(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("encoder", sa.String(), nullable=True),
        sa.Column("frames", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("analysis_id", name=op.f("pk_indexed_analyses")),
        _of_an_analysis("indexed_analyses"),
    )
    op.create_table(
        "indexed_concepts",
        sa.Column("analysis_id", sa.String(), nullable=False),
        sa.Column("concept_id", sa.String(), nullable=False),
        sa.Column("level", sa.String(), nullable=False),
        sa.Column("checkpoint", sa.String(), nullable=False),
        sa.Column("concept_type", sa.String(), nullable=False),
        sa.Column("start", sa.Double(), nullable=False),
        sa.Column("end", sa.Double(), nullable=False),
        sa.Column("key_frame", sa.Double(), nullable=True),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("caption", sa.String(), nullable=False),
        sa.Column("caption_source", sa.String(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("analysis_id", "concept_id", name=op.f("pk_indexed_concepts")),
        _of_an_analysis("indexed_concepts"),
    )
    op.create_index("ix_indexed_concepts_type", "indexed_concepts", ["checkpoint", "concept_type"])


def downgrade() -> None:
    for table in ("indexed_concepts", "indexed_analyses", "concept_type_names", "revisions"):
        op.drop_table(table)
