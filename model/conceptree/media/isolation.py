"""Decoding in a child process, so that a crash or a hang fails one input and nothing else."""

import io
import os
import queue
import subprocess
import time
from collections.abc import Callable, Generator, Iterable
from pathlib import Path
from typing import Any, BinaryIO, Concatenate, ParamSpec, TypeVar

from conceptree.core.child_process import ChildProcess, IdleProcesses, ParentProcess
from conceptree.core.errors import ConceptreeError
from conceptree.core.settings import Settings
from conceptree.core.text import unreadable

Source = Path | BinaryIO  # a file, or an open and seekable one that may lie on another machine
Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")

_AHEAD = 64  # items that the child may be ahead of its reader
_idle = IdleProcesses(2)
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
    # Some decoders print past FFmpeg's log.
    child = _idle.take() or ChildProcess(_serve, ahead=_AHEAD, stderr=subprocess.DEVNULL)
    finished = False
    try:
        where = source.absolute() if isinstance(source, Path) else source.seek(0, os.SEEK_END)
        child.send((work, where, arguments, keywords))
        while True:
            kind, content = _receive(child, timeout)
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
        if finished:
            _idle.keep(child)
        else:
            child.kill()


def _receive(child: ChildProcess, timeout: float) -> tuple[str, Any]:
    try:
        kind, content = child.messages.get(timeout=timeout)
    except queue.Empty:
        cause = f"made no progress on this file for {timeout:g} seconds, and was stopped"
        raise ConceptreeError("decoder_hung", f"The decoder {cause}. {_ADVICE}") from None
    if kind == "died":
        cause = "crashed on this file, or ran out of memory"
        raise ConceptreeError("decoder_crashed", f"The decoder {cause}. {_ADVICE}")
    return kind, content


# What follows runs in the child.


class _ParentsFile(io.RawIOBase):
    """A file that the parent holds open."""

    def __init__(self, parent: ParentProcess, size: int) -> None:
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


_parent: ParentProcess | None = None


def heartbeat() -> None:
    """Tell the parent that work which has yielded nothing for a while is not hung."""
    if _parent and time.monotonic() - _parent.last_told > 0.5:
        _parent.tell("alive")


def _open(parent: ParentProcess, where: Path | int) -> BinaryIO:
    if isinstance(where, int):
        return io.BufferedReader(_ParentsFile(parent, where), 2**18)
    try:
        return where.open("rb")
    except OSError as error:
        raise unreadable(where, error) from error


def _serve() -> None:
    global _parent
    _parent = parent = ParentProcess()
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
