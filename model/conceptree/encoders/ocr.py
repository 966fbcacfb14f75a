"""RapidOCR: the text in a picture. Its models come with the package."""

from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from conceptree.runtime.residency import unloadable

_MOST_TILT = 0.02  # rise over run. What an editor lays over the picture is level.
Pixel = TypeVar("Pixel", bound=np.generic)


class Box(NamedTuple):
    """In pixels."""

    left: int
    top: int
    right: int
    bottom: int

    def of(self, picture: NDArray[Pixel]) -> NDArray[Pixel]:
        return picture[self.top : self.bottom, self.left : self.right]

    def grown(self, by: int) -> "Box":
        return Box(max(self.left - by, 0), max(self.top - by, 0), self.right + by, self.bottom + by)

    def overlaps(self, other: "Box") -> bool:
        """Whether they are on one line, and share some of it."""
        middle = (other.top + other.bottom) / 2
        return (
            self.top < middle < self.bottom and self.left < other.right and other.left < self.right
        )


@unloadable
def _half(detects: bool) -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "error",
            "Global.use_det": detects,
            "Global.use_cls": False,  # captions are never upside down
            "Global.use_rec": not detects,
            # By default, small and narrow pictures are enlarged and padded, at great cost.
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "Det.limit_side_len": 32,
            "Rec.rec_img_shape": [3, 48, 64],
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        }
    )


def level_rows(picture: NDArray[np.uint8]) -> list[Box]:
    """Where the level rows of text are, in a (height, width, 3) RGB picture."""
    # The detector would otherwise stretch it to multiples of 32.
    padding = [*((0, -side % 32) for side in picture.shape[:2]), (0, 0)]
    found = getattr(_half(True)(np.pad(picture[..., ::-1], padding, "edge")), "boxes", None)
    boxes = []
    for corners in [] if found is None else np.asarray(found).clip(0, picture.shape[1::-1]):
        box = Box(*map(int, (*corners.min(0), *corners.max(0))))
        (run, rise), (_, height) = corners[1] - corners[0], corners[3] - corners[0]
        # The tails of its letters tip the box of a short word.
        if abs(rise) <= height / 4 + _MOST_TILT * run and run > height / 2 >= 1:
            boxes.append(box)
    return boxes


def read_row(picture: NDArray[np.uint8]) -> tuple[str, float]:
    """The text in a picture of one row, and the reading's confidence."""
    found = _half(False)(np.ascontiguousarray(picture[..., ::-1]))
    return (found.txts[0].strip(), float(found.scores[0])) if found.txts else ("", 0.0)
