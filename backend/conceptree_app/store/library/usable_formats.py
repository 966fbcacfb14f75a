"""Which exports can work for which analyses, judged without reading a result."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from conceptree.exports import FORMATS, FormatName
from conceptree.exports.youtube import SHORTEST_VIDEO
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
    plays = row.media.playback is not None  # subtitles alone do not
    works: dict[FormatName, bool] = {
        "video": plays,
        "label-studio": row.media.has_picture,
        "markdown-zip": row.media.has_picture,
        "youtube": (row.length or 0) >= SHORTEST_VIDEO,
        "recipe": Preview.model_validate(row.preview or {}).is_recipe,
    }
    return [name for name, it in FORMATS.items() if row.kind in it.kinds and works.get(name, True)]
