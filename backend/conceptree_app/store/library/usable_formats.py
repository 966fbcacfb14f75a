"""Which exports can work for which analyses, judged without reading a result."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from conceptree.exports import FormatName
from conceptree.facade.presenting import formats_for
from conceptree_app.store.library import analyses
from conceptree_app.store.library.previews import Preview
from conceptree_app.store.tables import AnalysisRow


def usable_formats(session: Session, owner: str, ids: Sequence[str]) -> Counter[FormatName]:
    """For how many of these analyses each format is of use. No ids stands for the library."""
    library = select(AnalysisRow).where(analyses.in_library(owner))
    given = [analyses.owned(session, analysis_id, owner) for analysis_id in dict.fromkeys(ids)]
    rows = given or session.scalars(library.options(joinedload(AnalysisRow.media)))
    return Counter(name for row in rows if row.status == "done" for name in _formats_of(row))


def _formats_of(row: AnalysisRow) -> list[FormatName]:
    return formats_for(
        row.kind,
        row.length or 0,
        plays=row.media.playback is not None,  # subtitles alone do not
        has_picture=row.media.has_picture,
        recipe=Preview.model_validate(row.preview or {}).is_recipe,
    )
