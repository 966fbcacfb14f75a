"""What the library's card shows of each result."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op
from pydantic import TypeAdapter

from conceptree_app.store.library.analyses import Result
from conceptree_app.store.library.previews import folded, preview_of

revision = "0010"
down_revision = "0009"

_ANALYSES = sa.table(
    "analyses",
    *map(sa.column, ("id", "title", "folded_title", "result")),
    sa.column("preview", sa.JSON),
)
_REVISIONS = sa.table(
    "revisions", *map(sa.column, ("analysis_id", "number", "based_on", "concepts", "answer"))
)


def upgrade() -> None:
    op.add_column("analyses", sa.Column("preview", sa.JSON(), nullable=True))
    database, row = op.get_bind(), _ANALYSES.c
    results: TypeAdapter[Result] = TypeAdapter(Result)
    finished = database.execute(sa.select(row.id, row.title).where(row.result.is_not(None))).all()
    for analysis_id, title in finished:
        preview = preview_of(results.validate_python(_shown(database, analysis_id)))
        values = {"preview": preview.model_dump(), "folded_title": folded(title, preview)}
        database.execute(sa.update(_ANALYSES).where(row.id == analysis_id).values(values))


def _shown(database: sa.Connection, analysis_id: str) -> dict[str, Any]:
    """The latest answer of the model's, under the latest edit."""
    saved = _REVISIONS.c
    own = saved.analysis_id == analysis_id
    latest = sa.select(saved.based_on, saved.concepts).where(own).order_by(saved.number.desc())
    based_on, content = database.execute(latest.limit(1)).first() or (0, None)
    if answer := database.scalar(sa.select(saved.answer).where(own, saved.number == based_on)):
        result = json.loads(answer)["result"]
    else:
        first = sa.select(_ANALYSES.c.result).where(_ANALYSES.c.id == analysis_id)
        result = json.loads(database.execute(first).scalar_one())
    edit = json.loads(content or "null")
    concepts = edit["concepts"] if isinstance(edit, dict) else edit
    edited = {"concepts": concepts} if concepts else {}
    return {**result, **edited}


def downgrade() -> None:
    op.drop_column("analyses", "preview")
