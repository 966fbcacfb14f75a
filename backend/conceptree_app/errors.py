"""The service's failures, which also know their HTTP status."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import sqlalchemy.exc
from pydantic import ValidationError

from conceptree.core.errors import ConceptreeError

# What the database and the storage raise when the fault is theirs, and may pass.
OUTAGES: tuple[type[Exception], ...] = (
    OSError,
    sqlalchemy.exc.OperationalError,
    sqlalchemy.exc.InterfaceError,
    sqlalchemy.exc.TimeoutError,
)
with suppress(ImportError):  # it comes with the s3 extra
    from botocore.exceptions import BotoCoreError

    OUTAGES += (BotoCoreError,)

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Problem(ConceptreeError):
    """A request that cannot be met. `retry_after` is in seconds."""

    def __init__(self, status: int, code: str, message: str, retry_after: int | None = None):
        super().__init__(code, message)
        self.args = (status, code, message, retry_after)  # what pickle calls the class with
        self.status = status
        self.retry_after = retry_after


def outage(error: Exception) -> Problem:
    """What to tell a caller about one of OUTAGES."""
    cause = getattr(error, "orig", error)
    if (
        getattr(cause, "errno", None) in NO_ROOM
        or getattr(cause, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(cause, "sqlstate", None) == "53100"
    ):
        return Problem(507, "disk_full", "The server's disk is full. Free some space, then retry.")
    message = "The database or the storage does not answer. Try again soon."
    return Problem(503, "unavailable", message, retry_after=5)


@contextmanager
def explained() -> Iterator[None]:
    """End with a sentence, not a traceback, when the service cannot start."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        name = f"CONCEPTREE_{str(first['loc'][0]).upper()}: " if first["loc"] else ""
        sys.exit(f"{name}{first['msg'].removeprefix('Value error, ')}.")
    except ConceptreeError as error:
        sys.exit(error.message)
    except OUTAGES as error:
        sys.exit(f"Cannot use the database or the storage: {getattr(error, 'orig', error)}")
