"""Media, analyses and processes."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "media",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner", sa.String(), nullable=False),
        sa.Column("sha256", sa.String()),
        sa.Column("receiver", sa.String()),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("media_type", sa.String(), nullable=False),
        sa.Column("has_picture", sa.Boolean(), nullable=False),
        sa.Column("playback", sa.String()),
        sa.Column("job_id", sa.String()),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("playable_type", sa.String()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_media")),
        sa.UniqueConstraint("owner", "sha256", name=op.f("uq_media_owner_sha256")),
    )
    op.create_index(op.f("ix_media_sha256"), "media", ["sha256"])
    op.create_index(op.f("ix_media_playback"), "media", ["playback"])

    op.create_table(
        "analyses",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("owner", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("folded_title", sa.String(), nullable=False),
        sa.Column("media_id", sa.String(), nullable=False),
        sa.Column("reanalysis_of", sa.String()),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True)),
        sa.Column("idempotency_key", sa.String()),
        sa.Column("request_digest", sa.String()),
        sa.Column("webhook_url", sa.String()),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("job_id", sa.String()),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("stage", sa.String()),
        sa.Column("fraction", sa.Double(), nullable=False),
        sa.Column("drafts", sa.Integer(), nullable=False),
        sa.Column("error_code", sa.String()),
        sa.Column("error_message", sa.String()),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("length", sa.Double()),
        sa.Column("concept_count", sa.Integer()),
        sa.Column("confidence", sa.Double()),
        sa.Column("key_frame", sa.Double()),
        sa.Column("summary", sa.String()),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("subtitles", sa.LargeBinary()),
        sa.Column("draft", sa.Text()),
        sa.Column("result", sa.Text()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_analyses")),
        sa.ForeignKeyConstraint(["media_id"], ["media.id"], name=op.f("fk_analyses_media_id")),
        sa.ForeignKeyConstraint(
            ["reanalysis_of"],
            ["analyses.id"],
            name=op.f("fk_analyses_reanalysis_of"),
            ondelete="SET NULL",
        ),
        sa.UniqueConstraint(
            "owner", "idempotency_key", name=op.f("uq_analyses_owner_idempotency_key")
        ),
    )
    for columns in (
        ["media_id"],
        ["reanalysis_of"],
        ["finished_at"],
        ["status"],
        ["owner", "created_at", "id"],
        ["owner", "status", "created_at", "id"],
        ["owner", "kind", "created_at", "id"],
        ["owner", "confidence", "id"],
    ):
        op.create_index(op.f(f"ix_analyses_{'_'.join(columns)}"), "analyses", columns)

    op.create_table(
        "processes",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("is_worker", sa.Boolean(), nullable=False),
        sa.Column("device", sa.String()),
        sa.Column("beats", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_processes")),
    )
