"""SigLIP vectors of training texts and stills, each computed once and kept in the cache."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from conceptree.cache import FolderCache
from conceptree.encoders import siglip
from conceptree.progress import Progress, silent
from conceptree.settings import Settings

_BATCH = 16
Input = TypeVar("Input")


def text_vectors(texts: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
    keys = [_key(text.encode()) for text in texts]
    return _cached(texts, keys, siglip.embed_texts, "embedding captions", progress)


def still_vectors(paths: Sequence[Path], progress: Progress = silent) -> NDArray[np.float32]:
    def embed(batch: Sequence[Path]) -> NDArray[np.float32]:
        return siglip.embed_images([Image.open(path) for path in batch])

    keys = [_key(path.read_bytes()) for path in paths]
    return _cached(paths, keys, embed, "embedding stills", progress)


def _key(content: bytes) -> str:
    return f"{siglip.NAME}/{hashlib.sha256(content).hexdigest()}"


def _cached(
    inputs: Sequence[Input],
    keys: Sequence[str],
    embed: Callable[[Sequence[Input]], NDArray[np.float32]],
    stage: str,
    progress: Progress,
) -> NDArray[np.float32]:
    cache = FolderCache(Settings().cache_dir / "training")
    vectors = np.zeros((len(inputs), siglip.DIMENSION), np.float32)
    missing = []
    for index, key in enumerate(keys):
        if (stored := cache.get(key)) is None:
            missing.append(index)
        else:
            vectors[index] = np.frombuffer(stored, np.float32)
    for start in range(0, len(missing), _BATCH):
        batch = missing[start : start + _BATCH]
        vectors[batch] = embed([inputs[index] for index in batch])
        for index in batch:
            cache.put(keys[index], vectors[index].tobytes())
        progress(stage, (start + len(batch)) / len(missing))
    return vectors
