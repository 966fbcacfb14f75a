"""What happens around every request: the origin check, its id, its log line, its last resort."""

import logging
import re
import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from conceptree_app.api.access import refuse_foreign
from conceptree_app.api.metrics import Metrics
from conceptree_app.api.problems import MEDIA_TYPE, as_problem, problem_response
from conceptree_app.errors import Problem
from conceptree_app.logs import request_id
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.tables import new_id

log = logging.getLogger("conceptree_app.requests")

# No page may reach another host, or be framed by one.
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; media-src 'self' data: blob:; "
    "font-src 'self' data:; style-src 'self' 'unsafe-inline'; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_TOO_LARGE = Problem(413, "too_large", "The request is over this service's size limit.")
_CLIENT_LEFT = 499  # nginx's status for it; only ever logged


class Envelope:
    """Plain ASGI, so that bodies stream through it in both directions."""

    def __init__(self, app: ASGIApp, settings: ServiceSettings, metrics: Metrics, public: bool):
        self._app = app
        self._settings = settings
        self._metrics = metrics
        self._public = public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        given = headers.get("x-request-id", "")
        this_id = given if re.fullmatch(r"[\w.-]{1,100}", given, re.ASCII) else new_id()
        token = request_id.set(this_id)
        started = time.perf_counter()
        answered = False

        async def send_marked(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                _mark(MutableHeaders(scope=message), scope["path"], this_id)
                self._record(scope, message["status"], time.perf_counter() - started)
            await send(message)

        replaced = False

        async def send_as_problem(message: Message) -> None:
            nonlocal replaced
            # Starlette refuses a long body by itself, in plain text.
            if message.get("status") == 413 and MEDIA_TYPE not in Headers(scope=message).values():
                replaced = True
                await problem_response(_TOO_LARGE)(scope, receive, send_marked)
            elif not replaced:
                await send_marked(message)

        try:
            refuse_foreign(headers, scope["path"], self._settings, self._public)
            await self._app(scope, receive, send_as_problem)
        except ClientDisconnect:
            self._record(scope, _CLIENT_LEFT, time.perf_counter() - started)
        except Exception as error:
            if answered:
                raise
            await problem_response(as_problem(error))(scope, receive, send_marked)
        finally:
            request_id.reset(token)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        route = getattr(scope.get("route"), "path", "other")
        owner = scope.get("state", {}).get("owner")
        self._metrics.count(owner, scope["method"], route, status, seconds)
        fields = {
            "method": scope["method"],
            "path": scope["path"],
            "status": status,
            "milliseconds": round(1000 * seconds, 1),
            "owner": owner,
        }
        log.info("Request", extra=fields)


def _mark(headers: MutableHeaders, path: str, this_id: str) -> None:
    headers["X-Request-ID"] = this_id
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "same-origin"
    # Swagger UI starts from an inline script, in a page that holds nothing of a user's.
    inline = "; script-src 'self' 'unsafe-inline'" if path == "/docs" else ""
    headers.setdefault("Content-Security-Policy", _POLICY + inline)
    # The build names each asset by its content.
    fixed = path.startswith("/assets/") and "etag" in headers
    headers.setdefault("Cache-Control", "max-age=31536000, immutable" if fixed else "no-cache")
