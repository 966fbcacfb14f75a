"""A video's frame embeddings, small enough to keep beside its analysis."""

import io
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from conceptree.observations.record import Observations

Vectors = NDArray[np.float32]

_VERSION = 1
# Frames of one still picture differ by less than this, and that difference is only noise.
_LEAST_CONTRAST = 0.05


def quantize(vectors: Vectors) -> NDArray[np.int8]:
    """A byte a number. Only each vector's direction is kept."""
    peak = np.abs(vectors).max(axis=-1, keepdims=True)
    return np.asarray(np.rint(127 * vectors / np.maximum(peak, 1e-12)), np.int8)


def unit(vectors: NDArray[np.int8] | Vectors) -> Vectors:
    floats = vectors.astype(np.float32)
    norms = np.linalg.norm(floats, axis=-1, keepdims=True)
    return np.asarray(floats / np.maximum(norms, 1e-12), np.float32)


@dataclass(frozen=True)
class Frames:
    """At least one frame: increasing seconds, and a unit vector for each."""

    times: NDArray[np.float64]
    vectors: Vectors

    @classmethod
    def of(cls, observations: Observations) -> Self | None:
        """None for sound with no picture."""
        if not len(observations.times):
            return None
        return cls(observations.times, unit(observations.embeddings))

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        with np.load(io.BytesIO(content)) as arrays:
            return cls(arrays["times"], unit(arrays["vectors"]))

    def to_bytes(self) -> bytes:
        content = io.BytesIO()
        np.savez(content, version=_VERSION, times=self.times, vectors=quantize(self.vectors))
        return content.getvalue()

    def within(self, start: float, end: float) -> slice:
        """The frames of a span; the nearest one, if the span falls between two."""
        first, last = (int(index) for index in np.searchsorted(self.times, [start, end]))
        if first == last:
            first = int(np.abs(self.times - (start + end) / 2).argmin())
        return slice(first, max(last, first + 1))

    def pooled(self, start: float, end: float) -> Vectors:
        """What a span looks like on the whole."""
        return unit(self.vectors[self.within(start, end)].mean(axis=0))

    def key_frame(self, start: float, end: float) -> float:
        """The second, inside the span, that is most like the span as a whole."""
        inside = self.within(start, end)
        best = float(self.times[inside][(self.vectors[inside] @ self.pooled(start, end)).argmax()])
        return round(best if start <= best < end else (start + end) / 2, 3)

    def self_similarity(self, length: float, size: int) -> NDArray[np.uint8]:
        """(size, size) over equal slices of time: 255 for alike, 0 for the most unlike."""
        edges = np.linspace(0, length, size + 1)
        cells = np.stack([self.pooled(edges[index], edges[index + 1]) for index in range(size)])
        distance = 1 - cells @ cells.T
        farthest = max(float(np.percentile(distance, 98)), _LEAST_CONTRAST)
        return np.asarray(np.rint(255 * np.clip(1 - distance / farthest, 0, 1)), np.uint8)
