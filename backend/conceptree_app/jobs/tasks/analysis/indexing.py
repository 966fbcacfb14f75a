"""Indexing a new result: the job prepares it, and its last transaction saves it."""

from sqlalchemy.orm import Session

from conceptree.core.hierarchy import VideoAnalysis
from conceptree.facade.search import Frames
from conceptree.facade.videos import analysed_frames
from conceptree_app.jobs.tasks.analysis.job import Job
from conceptree_app.store.chess.summary import GamesSummary
from conceptree_app.store.library.analyses import Result, model_result
from conceptree_app.store.search.index import index_analysis
from conceptree_app.store.tables import AnalysisRow

# The frames, and the name of their encoder.
Prepared = tuple[Frames | None, str | None]


def prepare(job: Job, result: Result) -> Prepared:
    """The analysis has just cached the video's observations, so this decodes nothing."""
    if not isinstance(result, VideoAnalysis):
        return None, None
    return analysed_frames(job.path, job.options, job.cache)


def save(session: Session, row: AnalysisRow, prepared: Prepared) -> None:
    result = model_result(row)
    if not isinstance(result, GamesSummary):
        index_analysis(session, row.id, result, *prepared)
