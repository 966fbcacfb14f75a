"""Which models are in memory. Each loads again in half a second or less."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, wraps
from typing import TypeVar, TypeVarTuple

from conceptree.core.memory import give_back_memory
from conceptree.core.once import loading

Model = TypeVar("Model")
Arguments = TypeVarTuple("Arguments")

_KEPT = 2  # by each loader, which may be asked for other checkpoints
_unloaders: list[Callable[[], None]] = []
_changed = threading.Condition()
_resident, _users = "", 0


def unload_models() -> None:
    """This process's. A thread that is using one keeps it until it is done."""
    for unload in _unloaders:
        unload()
    give_back_memory()


@contextmanager
def turn_of(model: str) -> Iterator[None]:
    """Threads may use one model at once. Another model waits for them, and then unloads it."""
    global _resident, _users
    with _changed:
        _changed.wait_for(lambda: _resident == model or not _users)
        if _resident != model:
            unload_models()
        _resident, _users = model, _users + 1
    try:
        yield
    finally:
        with _changed:
            _users -= 1
            _changed.notify_all()


def unloadable(load: Callable[[*Arguments], Model]) -> Callable[[*Arguments], Model]:
    """Keep what `load` returns, until `unload_models`."""
    kept = lru_cache(_KEPT)(load)
    _unloaders.append(kept.cache_clear)

    @wraps(load)
    def loaded(*arguments: *Arguments) -> Model:
        with loading:
            return kept(*arguments)  # type: ignore[arg-type, unused-ignore]

    return loaded
