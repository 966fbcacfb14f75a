"""The games of chess uploads."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _keys(table: str) -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("analysis_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("analysis_id", "number", name=op.f(f"pk_{table}")),
        sa.ForeignKeyConstraint(
            ["analysis_id"],
            ["analyses.id"],
            name=op.f(f"fk_{table}_analysis_id_analyses"),
            ondelete="CASCADE",
        ),
    ]


def upgrade() -> None:
    op.create_table(
        "games",
        *_keys("games"),
        sa.Column("identity", sa.String(), nullable=False),
        sa.Column("white", sa.String(), nullable=False),
        sa.Column("black", sa.String(), nullable=False),
        sa.Column("folded_white", sa.String(), nullable=False),
        sa.Column("folded_black", sa.String(), nullable=False),
        sa.Column("played", sa.String(), nullable=False),
        sa.Column("result", sa.String(), nullable=False),
        sa.Column("has_error", sa.Boolean(), nullable=False),
        sa.Column("family", sa.String(), nullable=False),
        sa.Column("variation", sa.String(), nullable=False),
        sa.Column("line", sa.String(), nullable=False),
        sa.Column("eco", sa.String(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
    )
    op.create_table(
        "game_records",
        *_keys("game_records"),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("pgn", sa.LargeBinary(), nullable=False),
    )


def downgrade() -> None:
    op.drop_table("game_records")
    op.drop_table("games")
