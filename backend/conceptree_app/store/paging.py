"""Cursor paging: a page costs the same at any depth, and no row is skipped or repeated."""

import base64
import json
import math
from collections.abc import Sequence
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import Select, literal, tuple_
from sqlalchemy.orm import InstrumentedAttribute, Session

from conceptree_app.errors import Problem
from conceptree_app.store.tables import UtcDateTime, storable

T = TypeVar("T")
Key = InstrumentedAttribute[Any]


def page_of(
    session: Session,
    query: Select[T],
    *,
    keys: Sequence[Key],
    cursor: str | None,
    limit: int,
    descending: bool = False,
) -> tuple[list[T], str | None]:
    """The rows after `cursor`, and the next cursor. `keys` are never null, and unique together."""
    if cursor:
        last = tuple_(*_decode(cursor, keys))
        query = query.where(tuple_(*keys) < last if descending else tuple_(*keys) > last)
    order = [key.desc() if descending else key.asc() for key in keys]
    rows = list(session.scalars(query.order_by(*order).limit(limit + 1)))
    if len(rows) <= limit:
        return rows, None
    values = [getattr(rows[limit - 1], key.key) for key in keys]
    encoded = json.dumps(values, default=datetime.isoformat).encode()
    return rows[:limit], base64.urlsafe_b64encode(encoded).decode().rstrip("=")


def _decode(cursor: str, keys: Sequence[Key]) -> list[Any]:
    try:
        values = json.loads(base64.urlsafe_b64decode(cursor + "=="))
        return [literal(_typed(v, key), key.type) for v, key in zip(values, keys, strict=True)]
    except (ValueError, TypeError, RecursionError) as error:
        message = "The cursor is not the next_cursor of a page of this list."
        raise Problem(422, "bad_cursor", message) from error


def _typed(value: Any, key: Key) -> Any:
    if isinstance(key.type, UtcDateTime):
        moment = datetime.fromisoformat(value)
        if moment.tzinfo is None or moment.utcoffset():
            raise ValueError("not in UTC")
        return moment
    if type(value) is not key.type.python_type:
        raise TypeError("of another list")
    if isinstance(value, str):
        return storable(value)
    if abs(value) >= 2**31 or math.isnan(value):
        raise ValueError("out of range")
    return value
