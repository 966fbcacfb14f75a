"""The results of a file's costly stages, kept under the hash of its content."""

import hashlib
import io
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import numpy as np
from pydantic import TypeAdapter

from conceptree.core.cache import Cache
from conceptree.core.text import unreadable
from conceptree.observations.watch import Seen

Result = TypeVar("Result")

# Raise it when a stage would give another result, or stores it in another form.
_VERSION = 2


class Stages:
    """One file's entries in a cache. An entry that cannot be read is made again."""

    def __init__(self, cache: Cache, path: Path) -> None:
        self._cache = cache
        try:
            with path.open("rb") as file:
                self._folder = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise unreadable(path, error) from error

    def record(
        self, name: str, inputs: object, form: TypeAdapter[Result], make: Callable[[], Result]
    ) -> Result:
        """A result that fits in JSON. `inputs` is all that it depends on, besides the file."""
        if (result := self.recall(name, inputs, form)) is None:
            result = make()
            self._cache.put(self._key(name, inputs, "json"), form.dump_json(result))
        return result

    def recall(self, name: str, inputs: object, form: TypeAdapter[Result]) -> Result | None:
        """What `record` would give, if that is in the cache."""
        if (stored := self._cache.get(self._key(name, inputs, "json"))) is not None:
            with suppress(ValueError):
                return form.validate_json(stored)
        return None

    def seen(self, encoder: str, make: Callable[[], Seen]) -> Seen:
        """The embeddings, in half precision whether they are new or stored, so that both agree."""
        if known := self.seen_before(encoder):
            return known
        seen, packed = make(), io.BytesIO()
        halves = seen.embeddings.astype(np.float16)
        np.savez(packed, times=seen.times, embeddings=halves, cuts=seen.cuts, errors=seen.errors)
        self._cache.put(self._key("frames", encoder, "npz"), packed.getvalue())
        return _unpacked(packed.getvalue())

    def seen_before(self, encoder: str) -> Seen | None:
        if (stored := self._cache.get(self._key("frames", encoder, "npz"))) is not None:
            with suppress(ValueError, KeyError, EOFError, zipfile.BadZipFile):
                return _unpacked(stored)
        return None

    def _key(self, name: str, inputs: object, suffix: str) -> str:
        digest = hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]
        return f"{self._folder}/{name}-v{_VERSION}-{digest}.{suffix}"


def _unpacked(packed: bytes) -> Seen:
    with np.load(io.BytesIO(packed)) as arrays:
        embeddings = arrays["embeddings"].astype(np.float32)
        return Seen(arrays["times"], embeddings, arrays["cuts"].tolist(), int(arrays["errors"]))
