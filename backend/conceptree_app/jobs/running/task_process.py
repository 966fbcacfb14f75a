"""A process that does a worker's heavy work. It keeps its models loaded, and can be killed."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Protocol, TypeVar, cast

import psutil

from conceptree.core.errors import ConceptreeError
from conceptree_app import threads
from conceptree_app.errors import OUTAGES, outage
from conceptree_app.logs import configure_logs
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.database import Store

log = logging.getLogger(__name__)

T = TypeVar("T")
# A task sends named values. Its watcher gets the latest of each, and may raise to stop it.
Send = Callable[[str, Any], None]
Task = Callable[[Store, Send], T]
Watch = Callable[[dict[str, Any]], None]

_WATCH_SECONDS = 0.25
_UNFORESEEN = "internal_error"


class Crashed(Exception):
    """The child died before it answered."""


class Stopped(Exception):
    """The worker is shutting down."""


class Runner(Protocol):
    def run(self, task: Task[T], watch: Watch) -> T: ...

    def pause(self) -> None: ...


class TaskProcess:
    """Starts on first use, and again after it was killed. Tasks are pickled to it."""

    def __init__(self, settings: ServiceSettings, niceness: int) -> None:
        self._settings = settings
        self._niceness = niceness
        self._running: tuple[BaseProcess, Connection] | None = None
        self._turn = threading.Lock()
        self._stopped = threading.Event()

    def run(self, task: Task[T], watch: Watch) -> T:
        with self._turn:
            if self._stopped.is_set():
                raise Stopped
            try:
                value, error = self._follow(task, watch)
            except BaseException:
                self._kill()
                raise
            if error and error.code == _UNFORESEEN:
                self._kill()  # after a CUDA fault, for one, nothing in it would work again
        if error:
            raise error
        return value  # type: ignore[no-any-return]

    def pause(self) -> None:
        """Wait a little before something is tried again."""
        if self._stopped.wait(self._settings.heartbeat_seconds):
            raise Stopped

    def rest(self) -> None:
        """End the process if it has no task, to free its memory."""
        if self._turn.acquire(blocking=False):
            try:
                self._kill()
            finally:
                self._turn.release()

    def stop(self) -> None:
        self._stopped.set()
        with self._turn:
            self._kill()

    def _connection(self) -> Connection:
        if self._running and not self._running[0].is_alive():
            self._kill()
        if self._running is None:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            arguments = (theirs, self._settings, self._niceness, threads.AT_START)
            process = context.Process(target=_serve, args=arguments)
            process.start()
            theirs.close()
            self._running = process, ours
        return self._running[1]

    def _follow(self, task: Task[T], watch: Watch) -> tuple[Any, ConceptreeError | None]:
        connection = self._connection()
        with suppress(OSError):  # reading will tell of a dead child
            connection.send(task)
        silent_seconds = 0.0  # counted, not read from a clock that runs while a laptop sleeps
        while not self._stopped.is_set():
            news = _gather(connection)
            if "end" in news:
                return news["end"]  # type: ignore[no-any-return]
            watch(news)
            silent_seconds = 0.0 if news else silent_seconds + _WATCH_SECONDS
            if silent_seconds > self._settings.stall_seconds:
                message = f"The work made no progress for {silent_seconds:.0f} s, and was stopped."
                raise ConceptreeError("stalled", message)
        raise Stopped

    def _kill(self) -> None:
        if self._running is None:
            return
        process, connection = self._running
        self._running = None
        descendants = []
        with suppress(psutil.Error):
            descendants = psutil.Process(process.pid).children(True) if process.is_alive() else []
        process.kill()
        for descendant in descendants:
            with suppress(psutil.Error):
                descendant.kill()
        process.join()
        connection.close()


class InProcess:
    """Runs tasks in the caller's own process, for a command that works without a worker."""

    def __init__(self, store: Store, also_watch: Watch) -> None:
        self._store = store
        self._also_watch = also_watch

    def run(self, task: Task[T], watch: Watch) -> T:
        def send(name: str, value: Any) -> None:
            watch({name: value})
            self._also_watch({name: value})

        value, error = attempt(task, self._store, send)
        if error:
            raise error
        return cast(T, value)

    def pause(self) -> None:
        time.sleep(self._store.settings.heartbeat_seconds)


def _gather(connection: Connection) -> dict[str, Any]:
    news: dict[str, Any] = {}
    deadline = time.monotonic() + _WATCH_SECONDS
    try:
        while "end" not in news and (left := deadline - time.monotonic()) > 0:
            if connection.poll(left):
                news.update([connection.recv()])
    except (EOFError, OSError) as error:
        raise Crashed from error
    return news


def _serve(
    connection: Connection, settings: ServiceSettings, niceness: int, thread_count: str | None
) -> None:
    threads.set_threads(thread_count)  # the API's process, which may have started this, has one
    # A terminal or a service manager signals the whole group; the worker decides what happens.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # Requests come first, however many cores the models take.
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)
    configure_logs(settings)
    store = Store(settings)
    sending = threading.Lock()

    def send(name: str, value: Any) -> None:
        with sending:
            connection.send((name, value))

    with suppress(EOFError, ConnectionError):
        while True:
            send("end", attempt(connection.recv(), store, send))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def attempt(task: Task[T], store: Store, send: Send) -> tuple[T | None, ConceptreeError | None]:
    """A task's value, or its failure as something to tell a user."""
    try:
        return task(store, send), None
    except ConceptreeError as error:
        return None, error
    except OUTAGES as error:
        log.warning("A job could not read or write", exc_info=True)
        return None, outage(error)
    except Exception as error:
        log.exception("A job failed")
        message = f"The work failed with a {type(error).__name__}. The worker's log has the cause."
        return None, ConceptreeError(_UNFORESEEN, message)
