"""RapidOCR: the text in a picture. Its models come with the package."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptree.core.once import once


class Printed(NamedTuple):
    """One line of text. Its box is in fractions of the picture's width and height."""

    text: str
    confidence: float
    left: float
    top: float
    right: float
    bottom: float


@once
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "error",
            "Global.use_cls": False,  # captions are never upside down
            "Det.limit_side_len": 32,  # by default, small pictures are enlarged at great cost
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        }
    )


def read_picture(picture: NDArray[np.uint8]) -> list[Printed]:
    """The lines in a (height, width, 3) RGB picture, in reading order."""
    found = _engine()(np.ascontiguousarray(picture[..., ::-1]))
    if not getattr(found, "txts", None):
        return []
    boxes = np.asarray(found.boxes) / picture.shape[1::-1]
    return [
        Printed(text.strip(), float(score), *box.min(axis=0).tolist(), *box.max(axis=0).tolist())
        for text, score, box in zip(found.txts, found.scores, boxes, strict=True)
    ]
