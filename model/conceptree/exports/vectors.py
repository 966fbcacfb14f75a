"""Every concept as a vector, for clustering or search elsewhere."""

import io
from typing import IO

import numpy as np
from PIL import Image

from conceptree.exports.exportable import Exportable

_WIDTH = 448  # pixels, of a key frame before it is embedded
_AT_ONCE = 64  # key frames


def write_vectors(item: Exportable, out: IO[bytes]) -> None:
    """A row is UNHCLE's concept of its words, then SigLIP's vector of its key frame.

    Each part has length 1, or is zeros if there are no words or no picture.
    """
    from conceptree.encoders import frames, siglip
    from conceptree.media.thumbnails import thumbnails
    from conceptree.observations.grid import unit
    from conceptree.video.regeneration import vectors_of

    steps = item.video.concepts
    concepts = [concept for step in steps for concept in (step, *step.children)]
    seconds = {n: x.key_frame for n, x in enumerate(concepts) if x.key_frame is not None}
    pictures = np.zeros((len(concepts), siglip.DIMENSION), np.float32)
    for start in range(0, len(seconds) * item.has_media, _AT_ONCE):
        rows = [*seconds][start : start + _AT_ONCE]
        if jpegs := thumbnails(item.required_media(), [seconds[n] for n in rows], _WIDTH):
            squares = [siglip.square(Image.open(io.BytesIO(jpeg))) for jpeg in jpegs]
            pictures[rows] = frames.embed_frames(np.array(squares))
    words = np.vstack([vectors_of(step) for step in steps])
    whole = io.BytesIO()  # a zip needs to seek, and standard output cannot
    ids = np.array([concept.id for concept in concepts])
    np.savez(whole, ids=ids, vectors=np.hstack([unit(words), unit(pictures)]).astype(np.float32))
    out.write(whole.getvalue())
