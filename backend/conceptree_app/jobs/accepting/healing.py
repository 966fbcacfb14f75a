"""Putting back a stored file that was lost or damaged, when its bytes are given again."""

import hashlib
import logging
import shutil
from collections.abc import Callable
from typing import BinaryIO

from sqlalchemy import select

from conceptree_app.jobs.queueing.queue import enqueue_playable
from conceptree_app.store.database import Store
from conceptree_app.store.tables import MediaRow
from conceptree_app.store.uploads import media
from conceptree_app.store.uploads.files import CHUNK_BYTES, Files

log = logging.getLogger(__name__)


def heal(store: Store, owner: str, sha256: str, open_good: Callable[[], BinaryIO]) -> None:
    """If the owner has stored these bytes, make sure that they are there, and that they play."""
    with store.session() as session:
        file = session.scalar(select(MediaRow).filter_by(owner=owner, sha256=sha256))
    if file is None:
        return
    files, key = store.files, media.original_key(file.id)
    broken = _digest(files, key) != sha256
    if broken:
        log.warning("A stored file was lost or damaged, and is replaced", extra={"media": file.id})
        with open_good() as good, files.writing(key) as stored:
            shutil.copyfileobj(good, stored, CHUNK_BYTES)
        files.remove(f"{media.folder_key(file.id)}/cache/filmstrip-*")
    copy_is_bad = file.playable_type and (broken or not files.exists(media.playable_key(file.id)))
    if copy_is_bad or (broken and file.playback == "failed"):
        with store.transaction() as session:
            if locked := media.lock(session, file.id):
                locked.attempts, locked.playable_type = 0, None
                enqueue_playable(session, locked)
    media.discard(store, file.id)  # in case it was deleted meanwhile


def _digest(files: Files, key: str) -> str | None:
    digest = hashlib.sha256()
    try:
        with files.open(key) as file:
            while chunk := file.read(CHUNK_BYTES):
                digest.update(chunk)
    except FileNotFoundError:
        return None
    return digest.hexdigest()
