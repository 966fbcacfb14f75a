"""Decoding in a child process, so that a crash or a hang fails one input and nothing else.

Not multiprocessing: where that cannot fork, it runs the caller's script again, and a daemon
worker may not use it at all. Messages are pickles on the child's standard input and output.
"""

import atexit
import io
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, BinaryIO, Concatenate, ParamSpec, TypeVar

from conceptree.core.errors import ConceptreeError
from conceptree.core.settings import Settings
from conceptree.core.text import unreadable

Source = Path | BinaryIO  # a file, or an open and seekable one that may lie on another machine
Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")

_AHEAD = 64  # items that the child may be ahead of its reader
_KEPT_IDLE = 2
_ADVICE = "The file may be damaged: export it again, as H.264 in MP4."


def in_child(
    work: Callable[Concatenate[BinaryIO, Arguments], Iterable[Item]],
    source: Source,
    /,
    *arguments: Arguments.args,
    **keywords: Arguments.kwargs,
) -> Generator[Item, None, None]:
    """What `work(open file, ...)` yields in a child process. Closing this early kills the child."""
    timeout = Settings().decoder_timeout_seconds
    child = _Child.take()
    finished = False
    try:
        where = source.absolute() if isinstance(source, Path) else source.seek(0, os.SEEK_END)
        child.send((work, where, arguments, keywords))
        while True:
            kind, content = child.receive(timeout)
            if kind == "item":
                yield content
            elif kind == "read" and not isinstance(source, Path):
                source.seek(content[0])
                child.send(source.read(content[1]))
            elif kind == "end":
                finished = True
                if content is not None:
                    raise content
                return
    finally:
        if finished and len(_idle) < _KEPT_IDLE:
            _idle.append(child)
        else:
            child.kill()


class _Child:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # some decoders print past FFmpeg's log
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
        )
        self.messages: queue.Queue[tuple[str, Any]] = queue.Queue(_AHEAD)
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()

    @classmethod
    def take(cls) -> "_Child":
        """An idle child if there is one, since starting costs more than a short file does."""
        with suppress(IndexError):
            while (child := _idle.pop()).process.poll() is not None:
                child.kill()
            return child
        return cls()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as pipe, suppress(Exception):
            while True:
                self.messages.put(pickle.load(pipe))
        self.messages.put(("died", None))

    def send(self, message: object) -> None:
        assert self.process.stdin
        with suppress(OSError):  # `receive` reports a dead child
            _write(self.process.stdin, message)

    def receive(self, timeout: float) -> tuple[str, Any]:
        try:
            kind, content = self.messages.get(timeout=timeout)
        except queue.Empty:
            cause = f"made no progress on this file for {timeout:g} seconds, and was stopped"
            raise ConceptreeError("decoder_hung", f"The decoder {cause}. {_ADVICE}") from None
        if kind == "died":
            cause = "crashed on this file, or ran out of memory"
            raise ConceptreeError("decoder_crashed", f"The decoder {cause}. {_ADVICE}")
        return kind, content

    def kill(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()
        while self.listener.is_alive() and not sys.is_finalizing():
            with suppress(queue.Empty):  # the listener may be waiting for room
                self.messages.get(timeout=0.01)


_idle: list[_Child] = []
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)


@atexit.register
def _end_idle_children() -> None:
    while _idle:
        _idle.pop().kill()


def _write(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


# What follows runs in the child.


class _Parent:
    def __init__(self) -> None:
        # The pipes leave the standard streams: a stray print would corrupt the messages, and on
        # Windows a library may hang in loading while a thread waits on standard input.
        self.incoming, self.outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self.messages: queue.Queue[Any] = queue.Queue()
        self.last_told = 0.0
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        try:
            while True:
                self.messages.put(pickle.load(self.incoming))
        finally:
            os._exit(1)  # a parent that was killed leaves no decoder behind

    def tell(self, kind: str, content: object = None) -> None:
        _write(self.outgoing, (kind, content))
        self.last_told = time.monotonic()


class _ParentsFile(io.RawIOBase):
    """A file that the parent holds open."""

    def __init__(self, parent: _Parent, size: int) -> None:
        self.parent, self.size, self.position = parent, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self.position = max(0, offset + (0, self.position, self.size)[whence])
        return self.position

    def readinto(self, buffer: Any) -> int:
        self.parent.tell("read", (min(self.position, self.size), len(buffer)))
        content = self.parent.messages.get()
        buffer[: len(content)] = content
        self.position += len(content)
        return len(content)


_parent: _Parent | None = None


def heartbeat() -> None:
    """Tell the parent that work which has yielded nothing for a while is not hung."""
    if _parent and time.monotonic() - _parent.last_told > 0.5:
        _parent.tell("alive")


def _open(parent: _Parent, where: Path | int) -> BinaryIO:
    if isinstance(where, int):
        return io.BufferedReader(_ParentsFile(parent, where), 2**18)
    try:
        return where.open("rb")
    except OSError as error:
        raise unreadable(where, error) from error


def _serve() -> None:
    global _parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    _parent = parent = _Parent()
    while True:
        work, where, arguments, keywords = parent.messages.get()
        failure = None
        try:
            with _open(parent, where) as file:
                for item in work(file, *arguments, **keywords):
                    parent.tell("item", item)
        except ConceptreeError as error:
            failure = error
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            failure = ConceptreeError("decode_failed", f"The file could not be decoded ({cause}).")
        parent.tell("end", failure)
