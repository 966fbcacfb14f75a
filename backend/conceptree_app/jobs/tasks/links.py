"""The job that fetches a link's video, stores it as an upload is stored, and queues its analysis.

It runs in a thread of the worker: yt-dlp and the decoder have processes of their own.
"""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from conceptree.core.errors import ConceptreeError
from conceptree.core.options import AnalysisOptions
from conceptree.facade.videos import STAGE, Details, Fetched, fetch
from conceptree_app.errors import OUTAGES, outage
from conceptree_app.jobs.accepting.intake import Incoming
from conceptree_app.jobs.accepting.request import AnalysisRequest
from conceptree_app.jobs.queueing import lifecycle
from conceptree_app.jobs.queueing.lifecycle import MAX_ATTEMPTS, Claim, Superseded
from conceptree_app.jobs.queueing.queue import enqueue_analysis
from conceptree_app.jobs.running.runs import record_news
from conceptree_app.jobs.running.task_process import Stopped
from conceptree_app.store.database import Store, take_turns
from conceptree_app.store.library import analyses
from conceptree_app.store.tables import PLACEHOLDER, AnalysisRow, MediaRow
from conceptree_app.store.uploads import links, media
from conceptree_app.store.uploads.files import CHUNK_BYTES

log = logging.getLogger(__name__)

_REPORT_SECONDS = 0.25
_WAIT_SECONDS = 1


def run_fetch(store: Store, stopping: threading.Event, job_id: str, analysis_id: str) -> None:
    """Like those of `runs`, it may be called twice, and is queued again if it raises."""
    with store.transaction() as session:
        take_turns(session.connection())
        if not (claim := lifecycle.claim(session, analysis_id, job_id)):
            return
        row = claim.row(session)
        if _is_on_its_way(session, row):
            lifecycle.hand_back(session, row, delay=_WAIT_SECONDS)
            return
        run = _Run(store, stopping, claim, row)
    failure = None
    with suppress(Superseded):
        try:
            run.fetch()
        except Superseded:
            raise
        except Stopped:
            with store.transaction() as session:
                lifecycle.hand_back(session, claim.row(session))
        except ConceptreeError as error:
            failure = error
        except OUTAGES as error:
            failure = outage(error)
            if failure.retry_after and claim.attempt < MAX_ATTEMPTS:
                raise
        except Exception:
            log.exception("A link could not be fetched", extra={"analysis_id": analysis_id})
            message = "The link could not be fetched. The worker's log has the cause."
            failure = ConceptreeError("internal_error", message)
        if failure:
            with store.transaction() as session:
                lifecycle.fail(session, claim.row(session), failure)


def _is_on_its_way(session: Session, row: AnalysisRow) -> bool:
    """Whether another of the owner's analyses is fetching the same link."""
    same = (AnalysisRow.owner == row.owner, AnalysisRow.source == row.source)
    other = (AnalysisRow.status == "running", AnalysisRow.id != row.id)
    fetching = (MediaRow.id == AnalysisRow.media_id, MediaRow.media_type == PLACEHOLDER)
    return bool(session.scalar(select(exists().where(*same, *other, *fetching))))


class _Run:
    def __init__(self, store: Store, stopping: threading.Event, claim: Claim, row: AnalysisRow):
        self._store, self._stopping, self._claim = store, stopping, claim
        self._owner, self._link, self._placeholder = row.owner, row.source, row.media_id
        self._options = AnalysisOptions.model_validate(row.options)
        self._reported = 0.0

    def fetch(self) -> None:
        with self._store.files.temporary_folder() as folder:
            found = fetch(
                self._link,
                folder,
                self._store.settings,
                language=self._options.language,
                progress=self._report,
                kept=self._kept,
            )
            if isinstance(found, Fetched):
                self._keep(found)
            else:
                self._hand_on(lambda session: found[0], found[1])

    def _report(self, stage: str, fraction: float) -> None:
        if self._stopping.is_set():
            raise Stopped
        if time.monotonic() - self._reported >= _REPORT_SECONDS:
            record_news(self._store, self._claim, {"progress": (stage, min(fraction, 1.0))})
            self._reported = time.monotonic()

    def _kept(self, url: str) -> tuple[str, Details] | None:
        with self._store.session() as session:
            found = links.find(session, self._owner, url)
        return found if found and self._store.files.exists(media.original_key(found[0])) else None

    def _keep(self, fetched: Fetched) -> None:
        incoming = Incoming(self._store, self._owner, "The video")
        with closing(incoming), fetched.path.open("rb") as file:
            while chunk := file.read(CHUNK_BYTES):
                incoming.write(chunk)
                self._report(STAGE, 1.0)
            sha256 = incoming.examine(AnalysisRequest())
            self._hand_on(partial(incoming.keep, sha256=sha256), fetched.details)

    def _hand_on(self, stored: Callable[[Session], str], details: Details) -> None:
        """Give the analysis its file and what the maker published, and queue it."""
        commentary = details.commentary_for(self._options)
        subtitles = details.subtitles_for(self._options)
        with self._store.transaction() as session:
            take_turns(session.connection())
            media.lock(session, self._placeholder)
            file = media.lock(session, stored(session))
            row = self._claim.row(session)
            if file is None:  # deleted since it was found, so it is fetched after all
                lifecycle.hand_back(session, row, delay=_WAIT_SECONDS)
                return
            links.remember(session, self._owner, self._link, file.id, details)
            row.media_id, row.attempts = file.id, 0
            row.options = row.options | ({"commentary": commentary} if commentary else {})
            if row.subtitles is None and subtitles:
                row.subtitles = subtitles.encode()
            if row.title == row.source and details.title:
                analyses.set_title(row, details.title)
            enqueue_analysis(session, row)
            session.flush()
            media.release(session, self._placeholder)
        media.discard(self._store, self._placeholder)
