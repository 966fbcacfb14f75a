"""Logs on stderr: JSON lines for a collector, plain ones for a terminal."""

import json
import logging
import sys
from contextvars import ContextVar
from datetime import UTC, datetime

from conceptree_app.settings import ServiceSettings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


class JsonFormatter(logging.Formatter):
    """One object a line, with whatever the call passed as `extra`."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            "request_id": request_id.get(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD},
            "exception": self.formatException(record.exc_info) if record.exc_info else None,
        }
        return json.dumps({name: v for name, v in line.items() if v is not None}, default=str)


def configure_logs(settings: ServiceSettings) -> None:
    plain = settings.log_format == "text" or (settings.log_format == "auto" and sys.stderr.isatty())
    handler = logging.StreamHandler()
    text = logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S")
    handler.setFormatter(text if plain else JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("conceptree_app").setLevel(logging.INFO)
    # A page makes many requests, which would bury what a person at a terminal wants to read.
    logging.getLogger("conceptree_app.requests").setLevel(
        logging.WARNING if plain else logging.INFO
    )
    # DBOS adds a handler of its own to a logger that has none.
    logging.getLogger("dbos").handlers = [handler]
    logging.getLogger("dbos").propagate = False
    logging.getLogger("dbos").setLevel(logging.WARNING)
