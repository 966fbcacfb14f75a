"""The job for an uploaded PGN, or for pasted moves."""

from collections.abc import Iterator

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import GameAnalysis, Notice
from conceptree.facade.games import LabelledGame, analyze_games, checked_labels
from conceptree_app.jobs.tasks.analysis.job import Job
from conceptree_app.store.chess.copies import match_copies
from conceptree_app.store.chess.games import (
    discard_games,
    refresh_statistics,
    save_games,
    summary_counts,
)
from conceptree_app.store.chess.positions.blocks import RUN, file_visits
from conceptree_app.store.chess.summary import GamesSummary
from conceptree_app.store.chess.tags import day_of, written_date
from conceptree_app.store.database import take_turns
from conceptree_app.store.library.analyses import lock

# Short transactions, since SQLite lets one writer in at a time.
_BATCH_GAMES = 500
_BATCH_CHARACTERS = 4_000_000


def read_games(job: Job) -> GameAnalysis | GamesSummary:
    """Store every game with its label. Of many games, each gets its concepts when it is opened.

    Running it again is harmless, and nobody sees its rows before the analysis is done.
    """
    source, checkpoint = job.source, job.options.checkpoint
    games = checked_labels(job.path, source=source, checkpoint=checkpoint, progress=job.progress)
    warnings: list[Notice] = []
    undated: list[str] = []
    try:
        for batch in _batches(games, warnings):
            with job.store.transaction() as session:
                save_games(session, job.analysis_id, batch)
            last = batch[-1]
            undated = undated or [written_date(g.tags) for g in batch if _has_bad_date(g)]
    except ConceptreeError as error:
        if error.code == "too_large":
            with job.store.transaction() as session:
                discard_games(session, job.analysis_id)
        raise

    with job.store.transaction() as session:
        take_turns(session.connection())  # or two uploads at once might miss each other's copies
        if last.game > _BATCH_GAMES:
            refresh_statistics(session)
        match_copies(session.connection(), job.analysis_id)
        if last.game > _BATCH_GAMES:
            refresh_statistics(session)  # of which games have copies
    for first in range(1, last.game + 1, RUN):
        with job.store.transaction() as session:
            lock(session, job.analysis_id)
            file_visits(session.connection(), job.analysis_id, first)
    if undated:
        message = f'Dates such as "{undated[0]}" are not YYYY.MM.DD: filters by date omit them.'
        warnings.append(Notice(code="unreadable_date", message=message))
    if last.game == 1:
        analysis = next(analyze_games(job.path, source=source, checkpoint=checkpoint))
        analysis.warnings += warnings
        return analysis
    with job.store.transaction() as session:
        counts = summary_counts(session, job.analysis_id)
    return GamesSummary(source=source, checkpoint=last.checkpoint, warnings=warnings, **counts)


def _batches(games: Iterator[LabelledGame], warnings: list[Notice]) -> Iterator[list[LabelledGame]]:
    """The games, some at a time. An archive that breaks off gives what it has, and a warning."""
    batch: list[LabelledGame] = []
    count = characters = 0
    try:
        for game in games:
            batch.append(game)
            count, characters = count + 1, characters + len(game.text)
            if len(batch) == _BATCH_GAMES or characters > _BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    except ConceptreeError as error:
        if error.code != "bad_archive" or not count:
            raise
        message = f"{error.message} Reading stopped after game {count:,}."
        warnings.append(Notice(code=error.code, message=message))
    if batch:
        yield batch


def _has_bad_date(game: LabelledGame) -> bool:
    return bool(written_date(game.tags)) and not day_of(game.tags)
