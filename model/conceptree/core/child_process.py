"""A child Python process, and the pickled messages between it and its parent.

Not multiprocessing: where that cannot fork, it runs the caller's script again, and a daemon
worker may not use it at all. Messages go by the child's standard input and output.
"""

import atexit
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any


class ChildProcess:
    """Runs `serve`, which may be `ahead` messages ahead of its reader; 0 is any number."""

    def __init__(
        self, serve: Callable[[], None], *, ahead: int = 0, stderr: int | None = None
    ) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {serve.__module__} as m; m.{serve.__name__}()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
        )
        self.messages: queue.Queue[tuple[str, Any]] = queue.Queue(ahead)  # the last is "died"
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as pipe, suppress(Exception):
            while True:
                self.messages.put(pickle.load(pipe))
        self.messages.put(("died", None))

    def send(self, message: object) -> None:
        assert self.process.stdin
        with suppress(OSError):  # `messages` tells of a dead child
            _write(self.process.stdin, message)

    def kill(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()
        while self._listener.is_alive() and not sys.is_finalizing():
            with suppress(queue.Empty):  # the listener may be waiting for room
                self.messages.get(timeout=0.01)


class IdleProcesses:
    """Up to `most` children that wait for more work, since starting one is slow."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._children: list[ChildProcess] = []
        atexit.register(self.end)
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._children.clear)

    def take(self) -> ChildProcess | None:
        with suppress(IndexError):
            while (child := self._children.pop()).process.poll() is not None:
                child.kill()
            return child
        return None

    def keep(self, child: ChildProcess) -> None:
        if len(self._children) < self._most:
            self._children.append(child)
        else:
            child.kill()

    def end(self) -> None:
        while child := self.take():
            child.kill()


class ParentProcess:
    """As its child sees it. The child ends when the parent does."""

    def __init__(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
        # The pipes leave the standard streams: a stray print would corrupt the messages, and on
        # Windows a library may hang in loading while a thread waits on standard input.
        self._incoming, self._outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self.messages: queue.Queue[Any] = queue.Queue()
        self.last_told = 0.0
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        try:
            while True:
                self.messages.put(pickle.load(self._incoming))
        finally:
            os._exit(1)

    def tell(self, kind: str, content: object = None) -> None:
        _write(self._outgoing, (kind, content))
        self.last_told = time.monotonic()


def _write(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()
