"""Uploaded files and all that is made from them: one row and one folder of keys for each."""

import logging

from sqlalchemy import delete, exists, or_, select, update
from sqlalchemy.orm import Session

from conceptree.facade.inputs import is_link
from conceptree_app.errors import Problem
from conceptree_app.store.database import Store
from conceptree_app.store.tables import AnalysisRow, MediaRow, ProcessRow
from conceptree_app.store.uploads.files import Files, StoredCache

log = logging.getLogger(__name__)


def folder_key(media_id: str) -> str:
    return f"media/{media_id}"


def original_key(media_id: str) -> str:
    return f"{folder_key(media_id)}/original"


def playable_key(media_id: str) -> str:
    return f"{folder_key(media_id)}/playable"


def missing(name: str) -> Problem:
    message = f"The stored copy of {name} is missing. Upload the same file again to put it back."
    if is_link(name):
        message = f"The video of {name} is not stored. Give the link again to fetch it."
    return Problem(404, "file_missing", message)


def require_original(files: Files, media_id: str, name: str) -> str:
    """The original's key, unless the file is lost."""
    if not files.exists(original_key(media_id)):
        files.check()  # storage that is away has lost nothing
        raise missing(name)
    return original_key(media_id)


def cache_of(files: Files, media_id: str) -> StoredCache:
    return StoredCache(files, f"{folder_key(media_id)}/cache")


def lock(session: Session, media_id: str) -> MediaRow | None:
    """The row of a stored file, which nobody can remove until the transaction ends."""
    stored = (MediaRow.id == media_id, MediaRow.sha256.is_not(None))
    session.execute(update(MediaRow).where(*stored).values(size=MediaRow.size))
    return session.scalar(select(MediaRow).where(*stored).execution_options(populate_existing=True))


def release(session: Session, media_id: str) -> bool:
    """Mark the file for removal, unless an analysis still uses it."""
    media = lock(session, media_id)
    if media is None or session.scalar(select(exists().where(AnalysisRow.media_id == media_id))):
        return False
    media.sha256 = None
    return True


def discard(store: Store, media_id: str) -> None:
    """Remove all that there is of a file, unless it is in use. On failure, `sweep` tries again."""
    try:
        # Only the database knows whether an upload whose commit raised was accepted.
        with store.session() as session:
            if session.scalar(select(MediaRow.sha256).where(MediaRow.id == media_id)):
                return
        store.files.remove(folder_key(media_id))
        with store.transaction() as session:
            session.execute(delete(MediaRow).where(MediaRow.id == media_id))
    except Exception as error:
        log.warning("Could not remove media %s yet: %s", media_id, error)


def sweep(store: Store) -> None:
    """Finish removals that were cut short, and remove uploads that nobody is receiving."""
    others = select(ProcessRow.id).where(ProcessRow.id != store.process_id)
    abandoned = (
        MediaRow.sha256.is_(None),
        or_(MediaRow.receiver.is_(None), MediaRow.receiver.not_in(others)),
    )
    with store.session() as session:
        found = set(session.scalars(select(MediaRow.id).where(*abandoned)))
    for media_id in found - store.receiving:
        # Taking the receiver's name away stops one that was only slow from accepting the upload.
        with store.transaction() as session:
            session.execute(
                update(MediaRow).where(MediaRow.id == media_id, *abandoned).values(receiver=None)
            )
        discard(store, media_id)
