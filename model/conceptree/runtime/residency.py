"""The models that hear and those that read take turns in memory, as no video needs both at once.

Either kind loads again in about half a second.
"""

import threading
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Literal, TypeVar, TypeVarTuple

from conceptree.core.memory import give_back_memory

Task = Literal["hearing", "reading"]
Model = TypeVar("Model")
Arguments = TypeVarTuple("Arguments")

_KEPT = 2  # by each loader, which may be asked for other checkpoints
_loading = threading.RLock()
_unloaders: list[tuple[Task, Callable[[], None]]] = []


def kept_for(
    task: Task,
) -> Callable[[Callable[[*Arguments], Model]], Callable[[*Arguments], Model]]:
    """Keep what a loader returns, until a model for the other task is loaded."""

    def decorate(load: Callable[[*Arguments], Model]) -> Callable[[*Arguments], Model]:
        @lru_cache(_KEPT)
        def kept(*arguments: *Arguments) -> Model:
            for other, unload in _unloaders:
                if other != task:
                    unload()
            give_back_memory()
            return load(*arguments)

        @wraps(load)
        def loaded(*arguments: *Arguments) -> Model:
            with _loading:
                return kept(*arguments)

        _unloaders.append((task, kept.cache_clear))
        return loaded

    return decorate
