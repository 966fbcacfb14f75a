"""A file's sound as an unbroken run of samples on the video's clock."""

from collections.abc import Iterator
from typing import Any, BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

from conceptree.media.reader import Reader
from conceptree.media.tracks import Media

Samples = NDArray[np.float32]

RATE = 16_000  # what the recognisers hear
_SLIP = 0.06  # seconds that sound may stray from its timestamps before it is put back
_PIECE = 5 * RATE
_CANCELLED = 4.0  # the channels' difference has this many times the energy of their sum


class Track:
    """Resamples frames, with silence where the track starts late or has a hole."""

    def __init__(self, stream: Any, rate: int, layout: str, length: float) -> None:
        self.tick = float(stream.time_base)
        self.rate, self.layout, self.end = rate, layout, round(length * rate)
        self.position = 0
        self._resampler: Any = None
        self._form: object = None

    def samples(self, frame: Any) -> Iterator[Samples]:
        """The (channels, samples) arrays that follow all that came before."""
        start = self.position if frame.pts is None else round(frame.pts * self.tick * self.rate)
        slip = start - self.position if abs(start - self.position) > _SLIP * self.rate else 0
        if self._form != (form := (frame.format.name, frame.layout.name, frame.sample_rate)):
            self._form, self._resampler = form, av.AudioResampler("fltp", self.layout, self.rate)
        frame.pts = None
        for resampled in self._resampler.resample(frame):
            samples = resampled.to_ndarray()
            while slip > 0 and self.position < self.end:
                silence = np.zeros((len(samples), min(slip, self.rate)), np.float32)
                slip -= silence.shape[1]
                yield from self._within_length(silence)
            yield from self._within_length(samples[:, max(0, -slip) :])

    def _within_length(self, samples: Samples) -> Iterator[Samples]:
        samples = samples[:, : self.end - self.position]
        self.position += samples.shape[1]
        if samples.size:
            yield np.nan_to_num(samples, posinf=0, neginf=0)


def mono_pieces(file: BinaryIO, media: Media, sound: int) -> Iterator[Samples]:
    """The track `sound` at RATE, from second 0, a few seconds at a time."""
    with Reader(file, media.largest_side, media.origin) as reader:
        track = Track(reader.stream(sound), RATE, "stereo", media.length)
        held: list[Samples] = []
        sent = 0
        for _, frame in reader.frames(sound):
            for samples in track.samples(frame):
                held.append(samples)
                if track.position - sent >= _PIECE:
                    yield _mixed(*np.hstack(held))
                    held, sent = [], track.position
        if held:
            yield _mixed(*np.hstack(held))


def _mixed(left: Samples, right: Samples) -> Samples:
    """As FFmpeg mixes them, unless a miswired microphone has made one the other's negative."""
    both, apart = left + right, left - right
    return (apart if apart @ apart > _CANCELLED * (both @ both) else both) * np.float32(0.5**0.5)
