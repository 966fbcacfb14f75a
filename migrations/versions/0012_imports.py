"""Imports of games from chess sites, and which games they brought."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "imports",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner", sa.String(), nullable=False),
        sa.Column("site", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("source_key", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("job_id", sa.String()),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("resume_at", sa.DateTime(timezone=True)),
        sa.Column("earlier_games", sa.Integer(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("error_code", sa.String()),
        sa.Column("error_message", sa.String()),
        sa.Column("uploads", sa.JSON(), nullable=False),
        sa.Column("bookmark", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_imports")),
    )
    op.create_index(op.f("ix_imports_owner"), "imports", ["owner"])
    op.create_table(
        "imported_games",
        sa.Column("owner", sa.String(), nullable=False),
        sa.Column("source_key", sa.String(), nullable=False),
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("analysis_id", sa.String()),
        sa.Column("pgn", sa.Text()),
        sa.ForeignKeyConstraint(
            ["analysis_id"],
            ["analyses.id"],
            name=op.f("fk_imported_games_analysis_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("owner", "source_key", "game_id", name=op.f("pk_imported_games")),
    )
    op.create_index(op.f("ix_imported_games_analysis_id"), "imported_games", ["analysis_id"])


def downgrade() -> None:
    for table in ("imported_games", "imports"):
        op.drop_table(table)
