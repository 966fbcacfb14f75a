"""A decoded frame as a player shows it: upright, scaled, and in ordinary colours."""

from typing import Any

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter
from numpy.typing import NDArray

from conceptree.media import hdr

_BT709: dict[str, Any] = {"dst_colorspace": Colorspace.ITU709, "dst_color_range": ColorRange.MPEG}


class Painter:
    """Paints the frames of one track. Keep one for each size: it holds that size's tables."""

    def __init__(self, first: av.VideoFrame) -> None:
        self._scaler = VideoReformatter()
        self._from_rgb = VideoReformatter()
        self._transfer = first.color_trc
        self.hdr = self._transfer in hdr.TRANSFERS
        # The display matrix takes the stored (x, y) to (ax + cy, bx + dy).
        a, b, c, d = 1, 0, 0, 1
        if (matrix := first.side_data.get("DISPLAYMATRIX")) is not None:
            a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist()
        self.sideways = abs(b) > abs(a)
        self.turned = self.sideways or a < 0
        self.mirrored = a * d - b * c < 0
        across, down = (c, b) if self.sideways else (a, d)
        self._across, self._down = -1 if across < 0 else 1, -1 if down < 0 else 1

    def rgb(self, frame: av.VideoFrame, width: int, height: int) -> NDArray[np.uint8]:
        """(height, width, 3)."""
        scaled = self._scaled(frame, width, height, "rgb24").to_ndarray()
        pixels = np.ascontiguousarray(self._upright(scaled), np.uint8)
        return hdr.tone_mapped(pixels, self._transfer) if self.hdr else pixels

    def yuv(self, frame: av.VideoFrame, width: int, height: int) -> av.VideoFrame:
        """A frame to encode, in BT.709. Both sides must be even."""
        if self.hdr:
            toned = av.VideoFrame.from_ndarray(self.rgb(frame, width, height), "rgb24")
            return self._from_rgb.reformat(toned, format="yuv420p", **_BT709)
        scaled: Any = self._scaled(frame, width, height, "yuv420p", **_BT709)
        planes = [
            np.frombuffer(plane, np.uint8).reshape(plane.height, -1)[:, : plane.width]
            for plane in scaled.planes
        ]
        pixels = np.concatenate([self._upright(plane).ravel() for plane in planes])
        return av.VideoFrame.from_ndarray(pixels.reshape(-1, width), "yuv420p")

    def _scaled(
        self, frame: av.VideoFrame, width: int, height: int, format: str, **colours: Any
    ) -> av.VideoFrame:
        if self.sideways:
            width, height = height, width
        return self._scaler.reformat(
            frame, width, height, format, interpolation="BICUBIC", threads=1, **colours
        )

    def _upright(self, pixels: NDArray[Any]) -> NDArray[Any]:
        return (pixels.swapaxes(0, 1) if self.sideways else pixels)[:: self._down, :: self._across]
