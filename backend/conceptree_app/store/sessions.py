"""The browsers that are signed in, which every process must agree on."""

import hashlib
import time

from sqlalchemy import delete

from conceptree_app.store.database import Store
from conceptree_app.store.tables import SessionRow


def begin(store: Store, cookie: str, seconds: int) -> None:
    now = int(time.time())
    with store.reserve.lent(), store.transaction() as session:
        session.execute(delete(SessionRow).where(SessionRow.expires <= now))
        session.add(SessionRow(id=_id(cookie), expires=now + seconds))


def is_open(store: Store, cookie: str) -> bool:
    with store.session() as session:
        row = session.get(SessionRow, _id(cookie))
    return row is not None and row.expires > time.time()


def end(store: Store, cookie: str) -> None:
    # Anyone may send a cookie, and only a real one should wait for the write lock.
    if is_open(store, cookie):
        with store.reserve.lent(), store.transaction() as session:
            session.execute(delete(SessionRow).where(SessionRow.id == _id(cookie)))


def _id(cookie: str) -> str:
    """A digest, so that a copy of the database signs nobody in."""
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()
