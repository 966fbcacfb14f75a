"""Taking in a file: it streams to storage, and one transaction accepts it and queues its job."""

import hashlib
import json
import re
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import BinaryIO

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from conceptree.core.errors import ConceptreeError
from conceptree.facade.inputs import (
    check_fit,
    checked_link,
    examine_media,
    is_chess_link,
    kind_of_file,
    length_of_subtitles,
)
from conceptree_app.errors import Problem
from conceptree_app.jobs.accepting.healing import heal
from conceptree_app.jobs.accepting.request import AnalysisRequest, inherited
from conceptree_app.jobs.queueing.lifecycle import require_room
from conceptree_app.jobs.queueing.queue import enqueue_analysis, enqueue_playable
from conceptree_app.jobs.running.heartbeat import Heartbeat
from conceptree_app.settings import LOCAL_OWNER
from conceptree_app.store.database import Store, take_turns
from conceptree_app.store.editing.revisions import current_options
from conceptree_app.store.library import analyses
from conceptree_app.store.tables import AnalysisRow, Kind, MediaRow, new_id, storable
from conceptree_app.store.uploads import links, media
from conceptree_app.store.uploads.files import CHUNK_BYTES

_HEAD_BYTES = 2**18
_SUBTITLES = "text/plain"  # the media type of a subtitle file that is analysed alone


class Incoming:
    """A file as it arrives. Unless `accept` keeps it, `close` leaves no trace of it."""

    def __init__(self, store: Store, owner: str, name: str) -> None:
        self._store = store
        self._media = MediaRow(id=new_id(), owner=owner, receiver=store.process_id, size=0)
        # The name is only ever shown. Some clients send the whole path.
        self._source = storable(re.split(r"[/\\]", name)[-1]).strip()[:255] or "upload"
        self._hash = hashlib.sha256()
        self._head = b""
        self._kind: Kind = "video"
        self._file: BinaryIO | None = None
        self._writing = ExitStack()

    @property
    def is_empty(self) -> bool:
        return not self._head

    def write(self, chunk: bytes) -> None:
        if self._file is not None:
            self._append(self._file, chunk)
            return
        self._head += chunk
        if len(self._head) >= _HEAD_BYTES:
            self._begin()

    def _begin(self) -> None:
        """The first bytes tell the file's kind, and so its limit."""
        self._kind = "chess" if self._holds_games() else "video"
        self._store.receiving.add(self._media.id)
        with self._store.transaction() as session:
            session.add(self._media)
        key = media.original_key(self._media.id)
        self._file = self._writing.enter_context(self._store.files.writing(key))
        self._append(self._file, self._head)

    def _holds_games(self) -> bool:
        with self._store.files.temporary_folder() as folder:
            (folder / "head").write_bytes(self._head)
            kind = kind_of_file(folder / "head", self._source)
        if kind == "subtitles":
            self._media.media_type = _SUBTITLES
        return kind == "games"

    def _append(self, file: BinaryIO, chunk: bytes) -> None:
        settings = self._store.settings
        limit = settings.max_pgn_bytes if self._kind == "chess" else settings.max_video_bytes
        limit = settings.max_subtitle_bytes if self._media.media_type == _SUBTITLES else limit
        self._media.size += len(chunk)
        if self._media.size > limit:
            message = f"{self._source} is over the limit of {limit:,} bytes."
            raise Problem(413, "too_large", message)
        self._hash.update(chunk)
        file.write(chunk)

    def accept(self, request: AnalysisRequest, idempotency_key: str | None = None) -> AnalysisRow:
        """Queue an analysis of the whole file, or return the one that this key already made."""
        sha256 = self.examine(request)
        row = _new_row(self._media.owner, self._kind, self._source, request)
        _identify(row, idempotency_key, sha256, request)
        return _queue(self._store, row, partial(self.keep, sha256=sha256))

    def examine(self, request: AnalysisRequest) -> str:
        """End the file, refuse it if it does not suit the request, and give its digest."""
        if self.is_empty:
            raise ConceptreeError("empty_file", f"{self._source} is empty.")
        if self._file is None:
            self._begin()
        self._writing.close()
        request.check(self._store, self._kind, self._media.owner)
        if self._media.media_type == _SUBTITLES:
            check_fit(request.options(), self._last_line_end(request))
        elif self._kind == "video":
            check_fit(request.options(), self._probe())
        sha256 = self._hash.hexdigest()
        ours = partial(self._store.files.open, media.original_key(self._media.id))
        heal(self._store, self._media.owner, sha256, ours)
        return sha256

    def _probe(self) -> float:
        """Learn what the file holds, and return its length."""
        with self._store.files.seekable(media.original_key(self._media.id)) as file:
            found = examine_media(file)
        self._media.has_picture = found.has_picture
        if found.playable_type:
            self._media.media_type, self._media.playback = found.playable_type, "ready"
        return found.length

    def _last_line_end(self, request: AnalysisRequest) -> float:
        key = media.original_key(self._media.id)
        with self._store.files.local_copy(key) as path:
            return length_of_subtitles(path, request)

    def keep(self, session: Session, sha256: str) -> str:
        """The id of the owner's copy of these bytes: an earlier one, or else this one."""
        same = (MediaRow.owner == self._media.owner, MediaRow.sha256 == sha256)
        earlier = session.scalar(select(MediaRow.id).where(*same))
        if earlier and media.lock(session, earlier):
            return earlier
        ours = (MediaRow.id == self._media.id, MediaRow.receiver.is_not(None))
        learned = ("size", "has_picture", "media_type", "playback")
        stored = {name: getattr(self._media, name) for name in learned}
        keep = update(MediaRow).where(*ours).values(sha256=sha256, receiver=None, **stored)
        kept: MediaRow | None = session.scalar(keep.returning(MediaRow))
        if kept is None:
            raise Problem(503, "unavailable", "The upload was interrupted. Send it again.", 1)
        if self._kind == "video" and kept.playback is None and kept.media_type != _SUBTITLES:
            enqueue_playable(session, kept)
        return kept.id

    def close(self) -> None:
        abort = ConceptreeError("incomplete", "The file did not arrive whole.")
        try:
            self._writing.__exit__(type(abort), abort, None)
        finally:
            if self._media.id in self._store.receiving:
                self._store.receiving.remove(self._media.id)
                media.discard(self._store, self._media.id)


def add_file(
    store: Store, path: Path, *, owner: str = LOCAL_OWNER, request: AnalysisRequest | None = None
) -> AnalysisRow:
    """Queue an analysis of a local file, as an upload would, from outside the service."""
    incoming = Incoming(store, owner, path.name)
    # With no heartbeat, a running service would take the file for an abandoned upload.
    with Heartbeat(store), closing(incoming), path.open("rb") as file:
        while chunk := file.read(CHUNK_BYTES):
            incoming.write(chunk)
        return incoming.accept(request or AnalysisRequest())


def add_link(
    store: Store, link: str, owner: str, request: AnalysisRequest, key: str | None = None
) -> AnalysisRow:
    """Queue the fetching of a link's video, and then its analysis. Nothing connects yet."""

    def placeholder(session: Session) -> str:
        session.add(file := links.placeholder(owner))
        session.flush()
        return file.id

    if is_chess_link(link):
        message = "A link to chess games goes to POST /api/v1/chess/imports, as its url."
        raise ConceptreeError("bad_link", message)
    link = checked_link(link, store.settings.link_hosts)
    request.check(store, "video", owner)
    check_fit(request.options(), None)
    row = _new_row(owner, "video", link, request)
    _identify(row, key, link, request)
    return _queue(store, row, placeholder)


def _queue(store: Store, row: AnalysisRow, media_id: Callable[[Session], str]) -> AnalysisRow:
    with store.transaction() as session:
        take_turns(session.connection())
        if earlier := _replayed(session, row):
            return earlier
        require_room(store, session)
        row.media_id = media_id(session)
        session.add(row)
        enqueue_analysis(session, row)
    return row


def reanalyze(
    store: Store, analysis_id: str, owner: str, request: AnalysisRequest, key: str | None
) -> AnalysisRow:
    """Queue a new analysis of the same file. The first keeps its result and its edits."""
    with store.session() as session:
        first = analyses.owned(session, analysis_id, owner)
        options, subtitles = current_options(session, first), first.subtitles
    request.check(store, first.kind, owner)
    row = _new_row(owner, first.kind, first.source, request)
    row.media_id, row.reanalysis_of = first.media_id, first.id
    row.options = inherited(options, store, first.kind, owner) | row.options
    if first.kind == "video":
        check_fit(row.options, first.length)
    if "reference" not in request.model_fields_set:
        row.reference = first.reference
    analyses.set_title(row, request.title or first.title)
    if "subtitles" not in request.model_fields_set:
        row.subtitles = subtitles
    _identify(row, key, first.id, request)
    with store.transaction() as session:
        take_turns(session.connection())
        if earlier := _replayed(session, row):
            return earlier
        media.lock(session, first.media_id)
        analyses.owned(session, analysis_id, owner)  # it cannot be deleted from here on
        require_room(store, session)
        session.add(row)
        enqueue_analysis(session, row)
    return row


def refine(store: Store, analysis_id: str, owner: str, request: AnalysisRequest) -> AnalysisRow:
    """Queue the job that adds a revision with other options. It replaces any earlier such job."""
    with store.session() as session:
        refined = analyses.owned(session, analysis_id, owner)
        if refined.kind != "video" or refined.refines:
            raise Problem(409, "not_refinable", "Only the analysis of a video can be refined.")
        if refined.status != "done":
            raise Problem(
                409, "not_finished", f"The analysis has no result: it is {refined.status}."
            )
        pending = analyses.active_refinement(session, analysis_id)
        options = pending.options if pending else current_options(session, refined)
        subtitles = refined.subtitles
    request.check(store, "video", owner)
    row = _new_row(owner, "video", refined.source, request)
    row.media_id, row.refines, row.subtitles = refined.media_id, refined.id, subtitles
    row.options = inherited(options, store, "video", owner) | row.options
    check_fit(row.options, refined.length)
    with store.transaction() as session:
        take_turns(session.connection())
        media.lock(session, refined.media_id)
        analyses.owned(session, analysis_id, owner)  # it cannot be deleted from here on
        session.execute(delete(AnalysisRow).where(AnalysisRow.refines == analysis_id))
        require_room(store, session)
        session.add(row)
        enqueue_analysis(session, row)
    return row


def refuse_if_full(store: Store, owner: str, idempotency_key: str | None) -> None:
    """Spare a caller the upload of a file that would be refused. A repeat needs no room."""
    with store.session() as session:
        if _with_key(session, owner, idempotency_key) is None:
            require_room(store, session)


def _new_row(owner: str, kind: Kind, source: str, request: AnalysisRequest) -> AnalysisRow:
    row = AnalysisRow(id=new_id(), owner=owner, kind=kind, source=source, options=request.options())
    row.subtitles = request.subtitles.encode() if request.subtitles else None
    row.webhook_url = request.webhook_url
    row.reference = request.reference and storable(request.reference)
    analyses.set_title(row, request.title or source)
    return row


def _identify(row: AnalysisRow, key: str | None, content: str, request: AnalysisRequest) -> None:
    if key is not None:
        asked = json.dumps([content, request.model_dump(exclude_unset=True)], sort_keys=True)
        row.idempotency_key = storable(key)
        row.request_digest = hashlib.sha256(asked.encode()).hexdigest()


def _with_key(session: Session, owner: str, key: str | None) -> AnalysisRow | None:
    if key is None:
        return None
    same = (AnalysisRow.owner == owner, AnalysisRow.idempotency_key == storable(key))
    return session.scalar(select(AnalysisRow).where(*same))


def _replayed(session: Session, row: AnalysisRow) -> AnalysisRow | None:
    earlier = _with_key(session, row.owner, row.idempotency_key)
    if earlier and earlier.request_digest != row.request_digest:
        message = "This Idempotency-Key was used for another file, or with other options."
        raise Problem(422, "idempotency_key_reused", message)
    return earlier
