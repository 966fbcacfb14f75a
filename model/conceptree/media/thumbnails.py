"""Small upright pictures of chosen moments."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from conceptree.core.errors import ConceptreeError
from conceptree.media.isolation import Source, in_child
from conceptree.media.probe import probe
from conceptree.media.stills import stills_at


def thumbnails(source: Source, seconds: Sequence[float], width: int) -> list[bytes]:
    """A JPEG for each second, in the order asked. Sound with no picture gives an empty list."""
    media = probe(source)
    if not media.picture or not seconds:
        return []
    height = min(max(1, round(width * media.picture.height / media.picture.width)), 4 * width)
    inside = [min(max(float(second), 0.0), media.length) for second in seconds]
    found = {}
    for second, pixels in in_child(stills_at, source, media, sorted(set(inside)), width, height):
        bgr = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
        found[second] = cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, 82])[1].tobytes()
    if missing := [second for second in inside if second not in found]:
        raise ConceptreeError("decode_failed", f"No picture decodes at {missing[0]:g} seconds.")
    return [found[second] for second in inside]


def contact_sheet(jpegs: Sequence[bytes], width: int, columns: int) -> bytes:
    """One JPEG of them all, row by row, each `width` wide and in the first one's shape."""
    pictures = [
        np.asarray(cv2.imdecode(np.frombuffer(x, np.uint8), cv2.IMREAD_COLOR)) for x in jpegs
    ]
    # A video may be narrower than a tile, change its size, or be far taller than it is wide.
    height = max(1, min(round(pictures[0].shape[0] * width / pictures[0].shape[1]), 4 * width))
    sheet = np.zeros((math.ceil(len(jpegs) / columns), height, columns, width, 3), np.uint8)
    for index, picture in enumerate(pictures):
        sheet[index // columns, :, index % columns] = cv2.resize(picture, (width, height))
    pixels = sheet.reshape(-1, columns * width, 3)
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
