"""Vectors of training texts and stills, each computed once and kept in the cache."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from conceptree.core.cache import FolderCache
from conceptree.core.progress import Progress, silent
from conceptree.core.settings import Settings
from conceptree.encoders import frames, minilm, siglip

Input = TypeVar("Input")


def text_vectors(texts: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
    """In SigLIP's space."""
    keys = [_key(siglip.NAME, text.encode()) for text in texts]
    return _cached(texts, keys, siglip.embed_texts, 16, "embedding captions", progress)


def sentence_vectors(texts: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
    """In MiniLM's space."""
    keys = [_key(minilm.NAME, text.encode()) for text in texts]
    return _cached(texts, keys, minilm.embed_sentences, 1024, "embedding sentences", progress)


def still_vectors(paths: Sequence[Path], progress: Progress = silent) -> NDArray[np.float32]:
    """By the encoder that a video's frames go through."""

    def embed(batch: Sequence[Path]) -> NDArray[np.float32]:
        return frames.embed_frames(np.array([siglip.square(Image.open(path)) for path in batch]))

    keys = [_key(siglip.NAME, path.read_bytes()) for path in paths]
    return _cached(paths, keys, embed, 16, "embedding stills", progress)


def _key(encoder: str, content: bytes) -> str:
    return f"{encoder}/{hashlib.sha256(content).hexdigest()}"


def _cached(
    inputs: Sequence[Input],
    keys: Sequence[str],
    embed: Callable[[Sequence[Input]], NDArray[np.float32]],
    batch_size: int,
    stage: str,
    progress: Progress,
) -> NDArray[np.float32]:
    cache = FolderCache(Settings().cache_dir / "training")
    stored = {key: cache.get(key) for key in keys}
    missing = list(
        {key: each for key, each in zip(keys, inputs, strict=True) if not stored[key]}.items()
    )
    for start in range(0, len(missing), batch_size):
        batch = dict(missing[start : start + batch_size])
        for key, vector in zip(batch, embed(list(batch.values())), strict=True):
            stored[key] = vector.tobytes()
            cache.put(key, vector.tobytes())
        progress(stage, (start + len(batch)) / len(missing))
    return np.array([np.frombuffer(stored[key] or b"", np.float32) for key in keys], np.float32)
