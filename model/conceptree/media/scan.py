"""The one pass through a video's frames: a square picture for each step of time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, BinaryIO

import cv2
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from conceptree.media.painter import Painter
from conceptree.media.reader import Reader, skip_unneeded_frames
from conceptree.media.tracks import Media

_BLOCK = 8
_ALIKE = 3.0  # levels of 255, in the block that differs most
_SKIM_FROM_SECONDS = 100.0


@dataclass(frozen=True)
class Glance:
    """What is on show at one moment, and what happened since the moment before."""

    square: NDArray[np.uint8] | None  # None if it looks just like the last square that was sent
    changes: list[tuple[float, float]]  # each frame's second, and its difference from the last
    errors: int  # packets so far that would not decode


def scan(file: BinaryIO, media: Media, moments: NDArray[np.float64], side: int) -> Iterator[Glance]:
    """A Glance for each of the moments, which must be in order."""
    assert media.picture
    with Reader(file, media.largest_side, media.origin) as reader:
        stream = reader.stream(media.picture.track)
        if media.length > _SKIM_FROM_SECONDS:
            skip_unneeded_frames(stream)  # a cut is found a few frames late at worst
        squares, differences = _Squares(side), _Differences()
        changes: list[tuple[float, float]] = []
        shown, done = None, 0
        for time, frame in chain(reader.frames(stream.index), [(np.inf, None)]):
            shown = shown or frame
            while shown and done < len(moments) and moments[done] < time:
                last = done == len(moments) - 1
                if last and time < media.length:
                    break  # the last Glance also carries the changes after its moment
                yield Glance(squares.unless_alike(shown), changes, reader.errors)
                changes, done = [], done + 1
            if done == len(moments) or frame is None:
                return
            changes.append((time, differences.from_last(frame)))
            if time <= moments[done]:
                shown = frame


class _Squares:
    def __init__(self, side: int) -> None:
        self.side = side
        self.painter: Painter | None = None
        self.frame: Any = None
        self.sent: NDArray[Any] | None = None

    def unless_alike(self, frame: Any) -> NDArray[np.uint8] | None:
        if frame is self.frame:
            return None
        self.frame, self.painter = frame, self.painter or Painter(frame)
        square = self.painter.rgb(frame, self.side, self.side)
        across = self.side // _BLOCK
        blocks = cv2.resize(
            square.astype(np.float32), (across, across), interpolation=cv2.INTER_AREA
        )
        # Against the last one sent, not the last one seen, so that a slow change adds up.
        if self.sent is not None and np.abs(blocks - self.sent).max() < _ALIKE:
            return None
        self.sent = blocks
        return square


class _Differences:
    def __init__(self) -> None:
        self.scaler = VideoReformatter()
        self.last: NDArray[Any] | None = None

    def from_last(self, frame: Any) -> float:
        tiny = self.scaler.reformat(frame, 64, 36, "rgb24", interpolation="POINT", threads=1)
        last, self.last = self.last, tiny.to_ndarray()
        return 0.0 if last is None else cv2.norm(self.last, last, cv2.NORM_L1) / last.size
