"""Which stored file a link leads to, for each owner.

The `source` of a link's analysis is the link. Until its video has come, its media is a placeholder.
"""

import hashlib
import json

from sqlalchemy.orm import Session

from conceptree.facade.videos import Details
from conceptree_app.store.tables import PLACEHOLDER, LinkRow, MediaRow, new_id


def placeholder(owner: str) -> MediaRow:
    """It has no file. Its made-up digest marks it as in use."""
    return MediaRow(id=new_id(), owner=owner, sha256=new_id(), media_type=PLACEHOLDER)


def find(session: Session, owner: str, url: str) -> tuple[str, Details] | None:
    """The media's id, and what its maker published."""
    row = session.get(LinkRow, _key(owner, url))
    return (row.media_id, Details.model_validate_json(row.details)) if row else None


def remember(session: Session, owner: str, link: str, media_id: str, details: Details) -> None:
    """Under the link as it was given, and as its site writes it."""
    for url in {link, details.url}:
        row = LinkRow(id=_key(owner, url), media_id=media_id, details=details.model_dump_json())
        session.merge(row)


def _key(owner: str, url: str) -> str:
    """A link may be longer than PostgreSQL can index."""
    return hashlib.sha256(json.dumps([owner, url]).encode()).hexdigest()
