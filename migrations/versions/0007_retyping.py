"""Videos that wait for today's concept types, and the types that they had."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "retypings",
        sa.Column("analysis_id", sa.String(), nullable=False),
        sa.Column("passes", sa.Integer(), nullable=False),
        _of_an_analysis("retypings"),
        sa.PrimaryKeyConstraint("analysis_id", name=op.f("pk_retypings")),
    )
    op.create_index(op.f("ix_retypings_passes"), "retypings", ["passes"])
    key = ("analysis_id", "scope", "former", "concept_type")
    op.create_table(
        "former_types",
        *(sa.Column(name, sa.String(), nullable=False) for name in key),
        sa.Column("held", sa.Boolean(), nullable=False),
        _of_an_analysis("former_types"),
        sa.PrimaryKeyConstraint(*key, name=op.f("pk_former_types")),
    )
    for column in ("former", "held"):
        op.create_index(op.f(f"ix_former_types_{column}"), "former_types", [column])
    op.execute(
        """INSERT INTO retypings (analysis_id, passes) SELECT id, 0 FROM analyses
        WHERE kind = 'video' AND status = 'done' AND refines IS NULL"""
    )


def _of_an_analysis(table: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_analysis_id")
    return sa.ForeignKeyConstraint(["analysis_id"], ["analyses.id"], name=name, ondelete="CASCADE")


def downgrade() -> None:
    op.drop_table("former_types")
    op.drop_table("retypings")
