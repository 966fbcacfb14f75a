"""The links whose videos are stored, with what their makers published."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "links",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("media_id", sa.String(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_links")),
        sa.ForeignKeyConstraint(
            ["media_id"], ["media.id"], name=op.f("fk_links_media_id"), ondelete="CASCADE"
        ),
    )
    op.create_index(op.f("ix_links_media_id"), "links", ["media_id"])


def downgrade() -> None:
    op.drop_table("links")
