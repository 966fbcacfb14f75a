"""Indexing a new result: the job prepares it, and its last transaction saves it."""

from sqlalchemy.orm import Session

from conceptree.core.hierarchy import VideoAnalysis
from conceptree.media.subtitles import is_subtitle_file
from conceptree.search.frames import Frames
from conceptree_app.jobs.tasks.analysis.job import Job
from conceptree_app.store.chess.summary import GamesSummary
from conceptree_app.store.library.analyses import Result, model_result
from conceptree_app.store.search.index import index_analysis
from conceptree_app.store.tables import AnalysisRow

# The frames, and the name of their encoder.
Prepared = tuple[Frames | None, str | None]


def prepare(job: Job, result: Result) -> Prepared:
    """The analysis has just cached the video's observations, so this decodes nothing."""
    if not isinstance(result, VideoAnalysis) or is_subtitle_file(job.path):
        return None, None
    from conceptree.observations.file import observe

    observations = observe(job.path, job.options, cache=job.cache)
    frames = Frames.of(observations)
    return frames, observations.encoder if frames else None


def save(session: Session, row: AnalysisRow, prepared: Prepared) -> None:
    result = model_result(row)
    if not isinstance(result, GamesSummary):
        index_analysis(session, row.id, result, *prepared)
