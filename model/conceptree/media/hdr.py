"""High dynamic range, brought to ordinary colours. Left alone, it looks grey and washed out.

FFmpeg's scaler can do this too, but takes seconds to start and clips the highlights.
"""

from functools import cache

import numpy as np
from av.video.reformatter import ColorTrc
from numpy.typing import NDArray
from PIL import Image, ImageFilter

TRANSFERS = (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)

_WHITE_NITS = 203.0  # ITU-R BT.2408's reference white
_KNEE = 0.5  # of white: brighter light is compressed, and darker is kept as it is
_LUMA_2020 = np.array([0.2627, 0.6780, 0.0593])
_2020_TO_709 = np.array(
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
)
_GRID = 33


def tone_mapped(pixels: NDArray[np.uint8], transfer: int) -> NDArray[np.uint8]:
    """(height, width, 3) RGB in BT.2020 under one of TRANSFERS -> the same in BT.709."""
    return np.asarray(Image.fromarray(pixels).filter(_table(transfer)))


@cache
def _table(transfer: int) -> ImageFilter.Color3DLUT:
    levels = np.linspace(0, 1, _GRID)
    blue, green, red = np.meshgrid(levels, levels, levels, indexing="ij")
    signal = np.stack([red, green, blue], axis=-1)
    nits = _pq_nits(signal) if transfer == ColorTrc.SMPTE2084 else _hlg_nits(signal)
    light = np.maximum(nits @ _2020_TO_709.T / _WHITE_NITS, 0)
    # Scaling all channels by the brightest keeps the hue.
    peak = np.maximum(light.max(axis=-1, keepdims=True), _KNEE)
    over = (peak - _KNEE) / (1 - _KNEE)
    light *= (_KNEE + (1 - _KNEE) * over / (1 + over)) / peak
    return ImageFilter.Color3DLUT(_GRID, (light ** (1 / 2.4)).ravel().tolist())


def _pq_nits(signal: NDArray[np.float64]) -> NDArray[np.float64]:
    """ITU-R BT.2100, table 4."""
    root = signal ** (1 / 78.84375)
    ratio = np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)
    return np.asarray(10_000 * ratio ** (1 / 0.1593017578125))


def _hlg_nits(signal: NDArray[np.float64]) -> NDArray[np.float64]:
    """ITU-R BT.2100, table 5, on a display of 1000 nits."""
    bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    scene = np.where(signal <= 0.5, signal**2 / 3, bright)
    return np.asarray(1000 * scene * (scene @ _LUMA_2020)[..., None] ** 0.2)
