"""Every row of text that holds still on screen, with the time for which it does.

Reading a picture costs many times as much as finding its edges. So only those bands of a
picture are read in which dense edges have newly come to rest, and a row is then followed by its
edges alone. Print on something that moves is never read.
"""

import math
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from conceptree.core.cores import cores
from conceptree.core.progress import Progress
from conceptree.encoders import ocr
from conceptree.media.isolation import in_child
from conceptree.media.stills import Still, stills_at
from conceptree.media.tracks import Media

Edges = NDArray[np.int8]  # (height, width): 1 where it gets brighter to the right, -1 darker
_Reading = tuple[ocr.Box, str, float]  # with its confidence

_PIXELS = 640 * 360
_STEP, _STEP_IF_LONG, _LONG = 0.2, 0.4, 200.0  # seconds
_SHARP, _FAINT = 32, 14  # levels of 255, across two pixels
_WINDOW = 32, 12  # pixels across and down: about a short word
_DENSE = 0.055  # of a window, for edges of each sign
_BAND = 32  # pixels, by which the detector's input grows
# Pictures' worth of bands that may be searched in a second, and saved up.
_ALLOWANCE, _ALLOWANCE_IF_LONG, _SAVINGS = 1.5, 0.3, 12.0
_SMALLEST_PRINT = 0.028  # of the shorter side: below it are labels on packets, and credits
_MOST_ROWS = 12  # in a band: of a whole page of print, only the largest are read
_AT_REST, _STILL_THERE, _GONE = 0.4, 0.6, 0.4  # of a row's edges
_SAME_SCENE, _NEW_SCENE, _AROUND = 0.75, 0.2, 48  # of the edges within so many pixels of it
_PLAIN = 0.6
_BATCH = 32


@dataclass(eq=False)
class Row:
    """Its box is in fractions of the picture's width and height."""

    text: str
    confidence: float
    start: float
    end: float
    left: float
    top: float
    right: float
    bottom: float
    laid_over: bool  # it was seen to be no part of the scene, or to be on a plain card

    @property
    def height(self) -> float:
        return self.bottom - self.top


class _Glimpse(NamedTuple):
    second: float
    picture: NDArray[np.uint8]
    edges: Edges
    sharp: Edges
    resting: Edges  # the sharp ones that were there a moment ago
    fresh: NDArray[np.bool_]  # the middles of the windows that are worth reading
    bands: list[tuple[int, int]]


def read_rows(path: Path, media: Media, progress: Progress) -> list[Row]:
    assert media.picture
    width, height = media.picture.width, media.picture.height
    scale = min(1.0, (_PIXELS / (width * height)) ** 0.5)
    width, height = (min(max(32, round(side * scale)), 1280) for side in (width, height))
    long = media.length > _LONG
    count = max(2, round(media.length / (_STEP_IF_LONG if long else _STEP)))
    step = media.length / count
    seconds = ((np.arange(count) + 0.5) * step).tolist()
    allowance = step * (_ALLOWANCE_IF_LONG if long else _ALLOWANCE)
    follower = _Follower(step)
    progress("screen", 0.0)
    with (
        closing(in_child(stills_at, path, media, seconds, width, height, skim=long)) as stills,
        ThreadPoolExecutor(cores()) as pool,
    ):
        glimpses = _glimpses(stills, allowance)
        while batch := list(islice(glimpses, _BATCH)):
            for glimpse, found in zip(batch, pool.map(_read, batch), strict=True):
                follower.see(glimpse, found)
            progress("screen", batch[-1].second / media.length)
    progress("screen", 1.0)
    return follower.rows


def _edges(picture: NDArray[np.uint8]) -> list[Edges]:
    """The sharp ones, by which text is found, and the faint ones too, by which it is followed."""
    slope = cv2.Sobel(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.CV_16S, 1, 0, ksize=1)
    return [(slope > x).view(np.int8) - (slope < -x).view(np.int8) for x in (_SHARP, _FAINT)]


def _glimpses(stills: Iterable[Still], allowance: float) -> Iterator[_Glimpse]:
    last = known = np.zeros((), np.int8)  # `known` are the edges that have been read
    savings = _SAVINGS
    for second, picture in stills:
        sharp, edges = _edges(picture)
        resting = sharp * (sharp == last)
        last, known = sharp, known * (known == edges)
        new = resting * (resting != known)
        rising, falling = (cv2.blur((new == x).view(np.uint8) * 255, _WINDOW) for x in (1, -1))
        fresh = np.minimum(rising, falling) > 255 * _DENSE
        savings = min(savings + allowance, _SAVINGS)
        bands = _bands(fresh) if savings > 0 else []
        for top, bottom in bands:
            known[top:bottom] = edges[top:bottom]
            savings -= (bottom - top + _BAND) / len(edges)
        yield _Glimpse(second, picture, edges, sharp, resting, fresh, bands)


def _bands(fresh: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The runs of pixel rows around the fresh ones."""
    near = np.convolve(fresh.any(axis=1), np.ones(_BAND), "same") > 0
    ends = np.flatnonzero(np.diff(near, prepend=False, append=False)).reshape(-1, 2)
    return [(top, bottom) for top, bottom in ends.tolist()]


def _read(glimpse: _Glimpse) -> list[_Reading]:
    found = []
    for top, bottom in glimpse.bands:
        boxes = ocr.level_rows(glimpse.picture[top:bottom])
        for box in sorted(boxes, key=lambda box: box.top - box.bottom)[:_MOST_ROWS]:
            box = box._replace(top=box.top + top, bottom=box.bottom + top)
            large = box.bottom - box.top >= _SMALLEST_PRINT * min(glimpse.edges.shape)
            still = _kept(box.of(glimpse.sharp), box.of(glimpse.resting)) >= _AT_REST
            if large and still and box.of(glimpse.fresh).any():
                found.append((box, *ocr.read_row(box.of(glimpse.picture))))
    return found


def _kept(before: Edges, after: Edges) -> float:
    """The share of the edges before that are still there."""
    kept = np.count_nonzero((before == after) & (before != 0))
    return int(kept) / max(int(np.count_nonzero(before)), 1)


def _scene_kept(box: ocr.Box, before: _Glimpse, after: _Glimpse) -> float:
    """The same for the scene around a row. NaN if there is too little there to tell."""
    around = np.zeros_like(before.edges)
    near = box.grown(_AROUND)
    near.of(around)[:] = near.of(before.edges)
    box.of(around)[:] = 0
    return _kept(around, after.edges) if np.count_nonzero(around) >= _AROUND else math.nan


def _on_a_card(box: ocr.Box, picture: NDArray[np.uint8]) -> bool:
    """Whether most of what is around it has one shade, as nothing in front of a camera has."""
    shades = box.grown(box.bottom - box.top).of(picture)[..., 1]
    return bool(np.mean(np.abs(shades - np.median(shades)) <= 2) >= _PLAIN)


class _Follower:
    """Each row lasts for as long as its edges do."""

    def __init__(self, step: float) -> None:
        self.rows: list[Row] = []
        self._step = step
        self._showing: list[tuple[Row, ocr.Box, Edges]] = []
        self._recent: list[_Glimpse] = []

    def see(self, now: _Glimpse, found: list[_Reading]) -> None:
        showing, replaced = [], []
        for row, box, edges in self._showing:
            there = _kept(edges, box.of(now.edges))
            scene = _scene_kept(box, self._recent[-1], now)
            if there < _STILL_THERE:
                row.laid_over |= there < _GONE and scene >= _SAME_SCENE
            elif any(box.overlaps(other) for other, _, _ in found):  # a digit may have changed
                row.end = round(now.second - 1.5 * self._step, 2)
                replaced.append(box)
            else:
                row.end = round(now.second + self._step / 2, 2)
                row.laid_over |= scene <= _NEW_SCENE
                showing.append((row, box, edges))
        for box, text, confidence in found:
            edges = box.of(now.resting).copy()
            # Its reading may have had to wait.
            recent = self._recent[-1:] if any(map(box.overlaps, replaced)) else self._recent
            first, laid_over = now, _on_a_card(box, now.picture)
            for earlier in reversed(recent):
                if (there := _kept(edges, box.of(earlier.edges))) < _STILL_THERE:
                    laid_over |= there < _GONE and _scene_kept(box, earlier, first) >= _SAME_SCENE
                    break
                first = earlier
            start, end = max(first.second - self._step / 2, 0), now.second + self._step / 2
            left, top, right, bottom = np.divide(box, now.edges.shape[::-1] * 2).round(3).tolist()
            times = round(start, 2), round(end, 2)
            self.rows.append(Row(text, confidence, *times, left, top, right, bottom, laid_over))
            showing.append((self.rows[-1], box, edges))
        self._showing, self._recent = showing, [*self._recent[-3:], now]
