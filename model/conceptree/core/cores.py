"""How many cores there are, and pure Python spread over them."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from conceptree.core.child_process import ChildProcess, ParentProcess
from conceptree.core.errors import ConceptreeError

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_MOST_HELPERS = 3  # more would only wait for this process to read and write
_HELD = 2  # batches for each helper, so that it never waits for its next


@cache
def cores() -> int:
    """How many threads may be kept busy: OMP_NUM_THREADS, else this process's cores."""
    wanted = os.environ.get("OMP_NUM_THREADS", "")
    if wanted.isdecimal() and int(wanted) > 0:
        return int(wanted)
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@dataclass
class _Turn:
    batch: Any
    work: Callable[[], Any]
    helper: ChildProcess | None
    result: Any = None


def shared_out(
    batches: Iterable[Batch], work_for: Callable[[Batch], Callable[[], Result]]
) -> Generator[tuple[Batch, Result], None, None]:
    """Each batch with the result of its work, which must pickle, in order.

    From the second batch on, child processes take what they can, and this one does the rest.
    """
    turns: deque[_Turn] = deque()
    helpers: list[ChildProcess] = []

    def owed(helper: ChildProcess) -> int:
        return sum(turn.helper is helper for turn in turns) - helper.messages.qsize()

    def finished(most_left: int) -> Iterator[tuple[Batch, Result]]:
        while turns:
            if (helper := turns[0].helper) and helper.messages.empty() and len(turns) <= most_left:
                return
            turn = turns.popleft()
            if helper:
                kind, turn.result = helper.messages.get()
                if kind == "died":  # then this process does its work, and raises what it did
                    helpers.remove(helper)
                    for each in (turn, *turns):
                        if each.helper is helper:
                            each.helper, each.result = None, each.work()
            yield turn.batch, turn.result

    with ExitStack() as stack:
        try:
            for number, batch in enumerate(batches):
                for _ in range(min(cores() - 1, _MOST_HELPERS) if number == 1 else 0):
                    helpers.append(ChildProcess(_serve))
                    stack.callback(helpers[-1].kill)
                work, helper = work_for(batch), min(helpers, key=owed, default=None)
                if helper and owed(helper) < _HELD and number > 1:
                    helper.send(work)
                    turns.append(_Turn(batch, work, helper))
                else:
                    turns.append(_Turn(batch, work, None, work()))
                yield from finished(2 * _HELD * (len(helpers) + 1))
        except ConceptreeError:
            yield from finished(0)  # what came before the damage
            raise
        yield from finished(0)


def _serve() -> None:
    parent = ParentProcess()
    while True:
        parent.tell("done", parent.messages.get()())
