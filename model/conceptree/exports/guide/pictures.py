"""The pictures of a document: which frame each concept has, and whether two show the same."""

from base64 import b64encode
from collections.abc import Iterable

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Concept
from conceptree.exports.exportable import Exportable

COVER_SIDE = 960
_POINTING = 0.75  # of the way through a sentence, by when the hand has reached what it names
# Pictures are compared square by square, since on a screen one small switch is the whole news.
_SQUARE = 16  # pixels
_CHANGED = 10  # a square's mean difference, of 255: more than compression makes
_FEWEST_SQUARES = 3  # a blinking caret touches two


def moment_of(concept: Concept, while_told: bool = False) -> float | None:
    """The second of its picture. None if a person took that away.

    A guide wants an action's picture from `while_told`: once "close the tab" has been said, the
    tab is gone.
    """
    if concept.picture is not None:
        return None if concept.picture == "none" else concept.picture
    at = (concept.start + concept.end) / 2 if concept.key_frame is None else concept.key_frame
    said = [each for each in concept.evidence or () if each.kind == "speech"]
    if while_told and said and not concept.children:
        start, end = max(said[0].start, concept.start), min(said[-1].end, concept.end)
        if start < end:
            return round(start + _POINTING * (end - start), 3)
    return at


def cover_moment(steps: list[Concept]) -> float | None:
    """The last step that has a picture stands for the finished dish."""
    return next((at for at in map(moment_of, reversed(steps)) if at is not None), None)


def web_cover(item: Exportable) -> str | None:
    """The site's picture is public, as ours may not be. But a person's choice comes first."""
    chosen = any(step.picture is not None for step in item.analysis.concepts[-1:])
    return item.cover if chosen else item.video.cover or item.cover


def frames_at(item: Exportable, seconds: Iterable[float | None], side: int) -> dict[float, bytes]:
    """A JPEG for each second, at most `side` pixels either way. None without a video's picture."""
    from conceptree.media.probe import probe
    from conceptree.media.thumbnails import thumbnails

    wanted = sorted({second for second in seconds if second is not None})
    try:
        if not (picture := probe(item.required_media()).picture):
            return {}
        width = max(round(picture.width * min(side / max(picture.width, picture.height), 1)), 1)
        return dict(zip(wanted, thumbnails(item.required_media(), wanted, width), strict=True))
    except ConceptreeError:
        return {}


def differ(one: bytes, other: bytes) -> bool:
    """Of two JPEGs of one video."""
    import cv2
    import numpy as np

    first, second = (
        np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
        for jpeg in (one, other)
    )
    change = cv2.absdiff(first, second).max(axis=2)
    squares = [-(-size // _SQUARE) for size in change.shape[::-1]]
    means = cv2.resize(change, squares, interpolation=cv2.INTER_AREA)
    return bool((means > _CHANGED).sum() >= _FEWEST_SQUARES)


def data_address(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
