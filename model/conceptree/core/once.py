"""Models and tables that are loaded on first use, and then kept."""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Model = TypeVar("Model")
Arguments = TypeVarTuple("Arguments")

# One lock for all: transformers' lazy imports and its loading both change global state.
loading = threading.RLock()


def once(load: Callable[[*Arguments], Model]) -> Callable[[*Arguments], Model]:
    """Keep what `load` returns. Threads that ask at the same moment share one load."""
    kept: dict[Hashable, Model] = {}

    @wraps(load)
    def loaded(*arguments: *Arguments) -> Model:
        if arguments not in kept:
            with loading:
                if arguments not in kept:
                    kept[arguments] = load(*arguments)
        return kept[arguments]

    return loaded
