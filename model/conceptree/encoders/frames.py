"""SigLIP on many video frames, in the fastest way that the device has."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptree.core.cache import write_atomically
from conceptree.core.cores import cores
from conceptree.core.once import once
from conceptree.core.settings import Settings
from conceptree.encoders import siglip
from conceptree.encoders.converted import checksum
from conceptree.encoders.loading import on_gpu

_GPU_BATCH = 64


@once
def _session() -> Any:
    import onnxruntime

    path = Settings().cache_dir / "models" / "siglip-base-int8-1.onnx"
    crc = path.with_suffix(".crc32")  # damaged weights may load, and give wrong vectors
    if not (path.exists() and crc.exists() and crc.read_bytes() == checksum(path)):
        from conceptree.encoders.siglip_int8 import build

        write_atomically(path, build(siglip.folder() / "model.safetensors"))
        write_atomically(crc, checksum(path))
    options = onnxruntime.SessionOptions()
    # A frame to each core scales better than all cores on one frame, and never spins idle.
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def batch_size() -> int:
    """How many frames keep the device busy for a moment."""
    return _GPU_BATCH if on_gpu() else 4 * cores()


def embed_frames(squares: NDArray[np.uint8]) -> NDArray[np.float32]:
    """(frames, SIDE, SIDE, 3) in RGB -> unit vectors (frames, DIMENSION)."""
    if on_gpu():
        return siglip.embed_squares(squares)
    session = _session()
    with ThreadPoolExecutor(cores()) as pool:
        results = pool.map(lambda square: session.run(None, {"pixels": square})[0], squares)
        vectors = np.stack(list(results)).reshape(len(squares), siglip.DIMENSION)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)
