"""A decoded frame as a player shows it: upright, scaled, and in ordinary colours."""

from typing import Any

import av
import numpy as np
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc, VideoReformatter
from numpy.typing import NDArray


class Painter:
    """Paints the frames of one track. Keep one for each size: it holds that size's tables."""

    def __init__(self, first: av.VideoFrame) -> None:
        self._scaler = VideoReformatter()
        self._toner = VideoReformatter()
        self.hdr = first.color_trc in (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)
        # The display matrix takes the stored (x, y) to (ax + cy, bx + dy).
        a, b, c, d = 1, 0, 0, 1
        if (matrix := first.side_data.get("DISPLAYMATRIX")) is not None:
            a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist()
        self.sideways = abs(b) > abs(a)
        self.mirrored = a * d - b * c < 0
        across, down = (c, b) if self.sideways else (a, d)
        self._across, self._down = -1 if across < 0 else 1, -1 if down < 0 else 1

    def rgb(self, frame: av.VideoFrame, width: int, height: int) -> NDArray[np.uint8]:
        """(height, width, 3)."""
        pixels = self._scaled(frame, width, height, "rgb24").to_ndarray()
        return np.ascontiguousarray(self._upright(pixels), np.uint8)

    def yuv(self, frame: av.VideoFrame, width: int, height: int) -> av.VideoFrame:
        """A frame to encode, in BT.709. Both sides must be even."""
        colours = {"dst_colorspace": Colorspace.ITU709, "dst_color_range": ColorRange.MPEG}
        scaled = self._scaled(frame, width, height, "yuv420p", **colours)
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
        scale: dict[str, Any] = {"interpolation": "BICUBIC", "threads": 1}
        if not self.hdr:
            return self._scaler.reformat(frame, width, height, format, **scale, **colours)
        # Mapping tones is slow, so the picture is made small first.
        small = self._scaler.reformat(frame, width, height, **scale)
        colours |= {"dst_color_trc": ColorTrc.BT709, "dst_color_primaries": ColorPrimaries.BT709}
        return self._toner.reformat(small, format=format, threads=1, **colours)

    def _upright(self, pixels: NDArray[Any]) -> NDArray[Any]:
        return (pixels.swapaxes(0, 1) if self.sideways else pixels)[:: self._down, :: self._across]
