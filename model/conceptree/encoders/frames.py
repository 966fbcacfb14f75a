"""SigLIP on video frames, in the fastest way that the device has, and on texts about them."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptree.core.cache import write_atomically
from conceptree.core.cores import cores
from conceptree.core.once import once
from conceptree.core.settings import Settings
from conceptree.encoders import siglip
from conceptree.runtime.conversion import checksum
from conceptree.runtime.loading import on_gpu
from conceptree.runtime.residency import unloadable
from conceptree.runtime.sessions import cpu_session

_GPU_BATCH = 64
_PICTURES, _TEXTS = "siglip-base-int8-1", "siglip-base-text-int8-1"


def _session(name: str) -> Any:
    path = Settings().cache_dir / "models" / f"{name}.onnx"
    crc = path.with_suffix(".crc32")  # damaged weights may load, and give wrong vectors
    if not (path.exists() and crc.exists() and crc.read_bytes() == checksum(path)):
        from conceptree.encoders import siglip_int8

        build = siglip_int8.build if name == _PICTURES else siglip_int8.build_text
        write_atomically(path, build(siglip.folder() / "model.safetensors"))
        write_atomically(crc, checksum(path))
    return cpu_session(path)


_picture_session, _text_session = once(_session), unloadable(_session)


def batch_size() -> int:
    """How many frames keep the device busy for a moment."""
    return _GPU_BATCH if on_gpu() else 4 * cores()


def embed_frames(squares: NDArray[np.uint8]) -> NDArray[np.float32]:
    """(frames, SIDE, SIDE, 3) in RGB -> unit vectors (frames, DIMENSION)."""
    if on_gpu():
        return siglip.embed_squares(squares)
    return _each(_picture_session(_PICTURES), "pixels", squares)


def embed_texts(texts: Sequence[str]) -> NDArray[np.float32]:
    """Unit vectors (texts, DIMENSION), in the frames' space.

    Always on the CPU: to ask for a GPU is to import PyTorch, which a search has no other use for.
    """
    return _each(_text_session(_TEXTS), "tokens", siglip.tokens(texts)[:, None])


def _each(session: Any, name: str, inputs: NDArray[Any]) -> NDArray[np.float32]:
    with ThreadPoolExecutor(cores()) as pool:
        results = pool.map(lambda one: session.run(None, {name: one})[0], inputs)
        vectors = np.stack(list(results)).reshape(len(inputs), siglip.DIMENSION)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)
