"""A worker process for the models that hear and read, which never imports PyTorch.

PyTorch and CTranslate2 each bring their own OpenMP, and Windows aborts a process that starts both.
There the sound is also heard while the frames are embedded, and a CUDA fault costs only that one.
"""

import logging
import os
import pickle
import queue
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from conceptree.core.child_process import ChildProcess, IdleProcesses, ParentProcess
from conceptree.core.errors import ConceptreeError
from conceptree.core.memory import give_back_memory
from conceptree.core.progress import Progress, silent
from conceptree.downloads.hub import reporting_to
from conceptree.runtime.loading import on_gpu

Result = TypeVar("Result")

# For each model that the process has opened on the CPU in place of the GPU: why.
fallbacks: dict[str, str] = {}
_idle = IdleProcesses(1)
_parent: ParentProcess | None = None


class Call(Generic[Result]):
    """Starts `work`, which must pickle. Closing the call before it has ended kills the process.

    The process keeps its models for the next call, unless this one is to be `alone` in it.
    """

    def __init__(self, work: Callable[[], Result], *, alone: bool = False) -> None:
        device = "cuda" if not alone and on_gpu() else "cpu"
        request = os.environ | {"CONCEPTREE_DEVICE": device} | _own_gpu_alone(), pickle.dumps(work)
        self._alone = alone
        child = (None if alone else _idle.take()) or ChildProcess(_serve)
        self._child: ChildProcess | None = child
        child.send(request)

    def result(self, progress: Progress = silent) -> Result:
        """Wait for the end. `progress` hears, in this thread, all that the work has told."""
        try:
            while True:
                kind, content = self._receive()
                if kind == "progress":
                    progress(*content)
                elif kind == "fallback":
                    _note_fallback(*content)
                elif kind == "failed":
                    raise content
                else:
                    if self._child and not self._alone:
                        _idle.keep(self._child)
                        self._child = None
                    result: Result = content
                    return result
        finally:
            self.close()

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child = None

    def _receive(self) -> tuple[str, Any]:
        assert self._child
        while True:
            with suppress(queue.Empty):  # on Windows, Ctrl-C cannot end a wait that has no limit
                kind, content = self._child.messages.get(timeout=0.5)
                if kind == "died":
                    raise ConceptreeError(
                        "model_crashed",
                        "The process that hears and reads speech crashed, or ran out of memory. "
                        "`conceptree doctor` checks both.",
                    )
                return kind, content


def _own_gpu_alone() -> dict[str, str]:
    """Every library takes the first GPU that it sees. Under torchrun, that must be the rank's."""
    if not (rank := os.environ.get("LOCAL_RANK")):
        return {}
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    own = rank if visible is None else "".join(visible.split(",")[int(rank) : int(rank) + 1])
    return {"CUDA_VISIBLE_DEVICES": own, "LOCAL_RANK": "0"}


def _note_fallback(model: str, reason: str) -> None:
    fallbacks.pop(model, None)
    if reason:
        fallbacks[model] = reason
        logging.getLogger(__name__).warning("The model %s runs on the CPU: %s", model, reason)


# What follows runs in the child.


def report(stage: str, fraction: float) -> None:
    """The Progress to give to work that runs in the worker process."""
    if _parent:
        _parent.tell("progress", (stage, fraction))


def report_fallback(model: str, reason: str) -> None:
    """No reason means that the model is on the GPU."""
    if _parent:
        _parent.tell("fallback", (model, reason))


def _serve() -> None:
    global _parent
    _parent = parent = ParentProcess()
    while True:
        environment, work = parent.messages.get()
        os.environ.clear()
        os.environ.update(environment)
        try:
            with reporting_to(report):
                parent.tell("done", pickle.loads(work)())
        except ConceptreeError as error:
            parent.tell("failed", error)
        except Exception:
            parent.tell("failed", RuntimeError(traceback.format_exc()))
        give_back_memory()
