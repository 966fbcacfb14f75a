"""Every concept as a vector, for clustering or search elsewhere."""

import io
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from conceptree.core.cache import FolderCache
from conceptree.exports.exportable import Exportable

_WIDTH = 448  # pixels, of a key frame before it is embedded
_AT_ONCE = 64  # key frames


def write_vectors(item: Exportable, out: IO[bytes]) -> None:
    """A row is UNHCLE's concept of its words, then SigLIP's vector of its key frame.

    Each part has length 1, or is zeros if there are no words or no picture.
    """
    from conceptree.encoders import siglip
    from conceptree.observations.grid import unit
    from conceptree.video.regeneration import vectors_of

    steps = item.video.concepts
    concepts = [concept for step in steps for concept in (step, *step.children)]
    seconds = {x.key_frame for x in concepts if x.key_frame is not None}
    known = _pictures(item, seconds) if seconds and item.has_media else {}
    pictures = np.zeros((len(concepts), siglip.DIMENSION), np.float32)
    for row, concept in enumerate(concepts):
        if concept.key_frame in known:
            pictures[row] = known[concept.key_frame]
    words = np.vstack([vectors_of(step) for step in steps])
    whole = io.BytesIO()  # a zip needs to seek, and standard output cannot
    ids = np.array([concept.id for concept in concepts])
    np.savez(whole, ids=ids, vectors=np.hstack([unit(words), unit(pictures)]).astype(np.float32))
    out.write(whole.getvalue())


def _pictures(item: Exportable, seconds: set[float]) -> dict[float, NDArray[np.float32]]:
    """Most key frames were embedded when the video was analysed, and only the rest are now."""
    from conceptree.encoders import frames, siglip
    from conceptree.media.thumbnails import thumbnails
    from conceptree.observations.stages import Stages

    media, known = item.required_media(), {}
    if seen := Stages(item.cache or FolderCache(), media).seen_before(siglip.NAME):
        known = {round(float(at), 3): x for at, x in zip(seen.times, seen.embeddings, strict=True)}
    rest = sorted(seconds - known.keys())
    for start in range(0, len(rest), _AT_ONCE):
        part = rest[start : start + _AT_ONCE]
        if jpegs := thumbnails(media, part, _WIDTH):
            squares = [siglip.square(Image.open(io.BytesIO(jpeg))) for jpeg in jpegs]
            known |= zip(part, frames.embed_frames(np.array(squares)), strict=True)
    return known
