"""Small upright pictures of chosen moments."""

import io
from collections.abc import Sequence

from PIL import Image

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
        jpeg = io.BytesIO()
        Image.fromarray(pixels).save(jpeg, "JPEG", quality=82)
        found[second] = jpeg.getvalue()
    if missing := [second for second in inside if second not in found]:
        raise ConceptreeError("decode_failed", f"No picture decodes at {missing[0]:g} seconds.")
    return [found[second] for second in inside]
