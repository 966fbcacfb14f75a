"""Starting and stopping the service's processes."""

import logging
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType

import uvicorn
from fastapi import FastAPI

from conceptree.core.errors import ConceptreeError
from conceptree_app.api.access import is_loopback, require_keys
from conceptree_app.api.local_user import OwnUserOnly, system_tells_users
from conceptree_app.jobs.running.heartbeat import Heartbeat
from conceptree_app.jobs.running.worker import working
from conceptree_app.jobs.tasks.analysis import analyzing
from conceptree_app.jobs.tasks.analysis.job import Job
from conceptree_app.logs import configure_logs
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.database import Store
from conceptree_app.store.migrate import migrate

log = logging.getLogger(__name__)


def run_server(host: str, port: int, *, with_worker: bool) -> None:
    from conceptree_app.api.app import create_app

    settings = ServiceSettings()
    public = not is_loopback(host)
    require_keys(settings, public)
    with (
        _until_signalled(),
        _bound(host, port) as listener,
        _opened(settings) as store,
        working(store) if with_worker else Heartbeat(store) as heartbeat,
    ):
        app = create_app(store, public=public, heartbeat=heartbeat)
        own_user_only = not settings.api_keys and system_tells_users()
        if not settings.api_keys and not own_user_only:
            log.info("Any user of this machine can use the service, unless you set keys")
        _Server(app, own_user_only).run([listener])


def run_worker(analyze: Callable[[Job], analyzing.Outcome] = analyzing.analyze) -> None:
    with _until_signalled(), _opened(ServiceSettings()) as store, working(store, analyze):
        while True:
            time.sleep(60)  # unlike a wait on a lock, Ctrl-C interrupts this on Windows


@contextmanager
def _until_signalled() -> Iterator[None]:
    """A request to terminate unwinds the block, as Ctrl-C does."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


@contextmanager
def _opened(settings: ServiceSettings) -> Iterator[Store]:
    configure_logs(settings)
    store = Store(settings)
    try:
        with store.reserve.lent():  # a service that cannot start can delete nothing
            migrate(store)
        store.reserve.fill()
        yield store
    finally:
        store.close()


def _bound(host: str, port: int) -> socket.socket:
    """Take the port before anything else starts, so that a second copy does nothing at all."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns off Nagle's delay only for a socket that names its protocol.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform != "win32":  # where it would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        message = f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port or --host."
        raise ConceptreeError("cannot_listen", message) from error
    return listener


class _Server(uvicorn.Server):
    def __init__(self, app: FastAPI, own_user_only: bool) -> None:
        config = uvicorn.Config(
            OwnUserOnly(app) if own_user_only else app,
            proxy_headers=not own_user_only,  # they would replace the caller's address
            log_config=None,
            access_log=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)
        self._app = app

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in sockets or []:
            host, port = listener.getsockname()[:2]
            log.info("Conceptree is at http://%s:%d", f"[{host}]" if ":" in host else host, port)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._app.state.closing = True  # or open event streams would hold up the shutdown
        super().handle_exit(sig, frame)
