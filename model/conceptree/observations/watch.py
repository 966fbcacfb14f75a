"""The picture of a video, as embeddings and cuts."""

from array import array
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from conceptree.core.errors import ConceptreeError
from conceptree.core.progress import Progress
from conceptree.encoders import frames
from conceptree.encoders.siglip import DIMENSION, SIDE
from conceptree.media.cuts import find_cuts
from conceptree.media.isolation import in_child
from conceptree.media.scan import Glance, scan
from conceptree.media.stills import key_stills
from conceptree.media.tracks import Media
from conceptree.observations.sampling import Vectors, choose, plan_for, windows

_DRAFT_FROM_SECONDS = 40.0
_DRAFT_FRAMES = 16
_FEWEST_DRAFT_FRAMES = 4


@dataclass(frozen=True)
class Seen:
    """Frames at uneven times. `errors` counts the packets that would not decode."""

    times: NDArray[np.float64]
    embeddings: Vectors
    cuts: list[float]
    errors: int = 0


NOTHING_SEEN = Seen(np.zeros(0), np.zeros((0, DIMENSION), np.float32), [])


def watch(
    path: Path, media: Media, progress: Progress, on_draft: Callable[[Seen], None] | None
) -> Seen:
    """Embed the frames worth embedding. Drafts span the video, and never alter the result."""
    progress("frames", 0.0)
    skimmed = _skim(path, media) if on_draft else None
    if on_draft and skimmed:
        on_draft(skimmed)

    plan = plan_for(media.length)
    moments = plan.moments(media.length)
    with closing(in_child(scan, path, media, moments, SIDE)) as glances:
        film = _Film(moments, glances, progress)
        for window in windows(len(moments)):
            film.advance(window)
            choose(window, plan, film.embed, film.shots(window))
            halfway = window.start < len(moments) / 2 <= window[-1]
            if on_draft and skimmed and halfway and window.stop < len(moments):
                on_draft(_followed_by(film.seen(), skimmed))
        next(glances, None)  # lets the decoder end by itself
    progress("frames", 1.0)
    return film.seen()


def _skim(path: Path, media: Media) -> Seen | None:
    if media.length < _DRAFT_FROM_SECONDS:
        return None
    stills = list(in_child(key_stills, path, media, _DRAFT_FRAMES, SIDE))
    if len(stills) < _FEWEST_DRAFT_FRAMES:
        return None
    times, squares = zip(*stills, strict=True)
    return Seen(np.array(times), frames.embed_frames(np.stack(squares)), [])


def _followed_by(seen: Seen, skimmed: Seen) -> Seen:
    later = skimmed.times > seen.times[-1]
    return Seen(
        np.concatenate([seen.times, skimmed.times[later]]),
        np.concatenate([seen.embeddings, skimmed.embeddings[later]]),
        seen.cuts,
    )


class _Film:
    """The pictures of one window of moments, and the embeddings of all moments so far.

    Neighbouring moments that look alike share an original, which is embedded only once.
    """

    def __init__(
        self, moments: NDArray[np.float64], glances: Iterator[Glance], progress: Progress
    ) -> None:
        self.moments, self.glances, self.progress = moments, glances, progress
        self.originals: list[int] = []
        self.squares: dict[int, NDArray[np.uint8]] = {}
        self.vectors: dict[int, Vectors] = {}
        self.frame_times, self.changes = array("d"), array("f")
        self.first_in_window = 0
        self.errors = 0
        self.reached = 0

    def advance(self, window: range) -> None:
        self.squares.clear()  # the moment that two windows share was embedded in the first
        self.first_in_window = len(self.changes)
        for glance in islice(self.glances, window.stop - len(self.originals)):
            if glance.square is None:
                self.originals.append(self.originals[-1])
            else:
                self.squares[len(self.originals)] = glance.square
                self.originals.append(len(self.originals))
            self.frame_times.extend(time for time, _ in glance.changes)
            self.changes.extend(change for _, change in glance.changes)
            self.errors = glance.errors
            self._report()
        if len(self.originals) < window.stop:
            raise ConceptreeError("decode_failed", "None of the video's frames could be decoded.")

    def shots(self, window: range) -> list[range]:
        cuts = find_cuts(
            self.frame_times[self.first_in_window :], self.changes[self.first_in_window :]
        )
        edges = np.clip(np.searchsorted(self.moments, cuts), window.start, window.stop)
        return [range(start, stop) for start, stop in pairwise(edges.tolist())]

    def embed(self, chosen: list[int]) -> Vectors:
        originals = [self.originals[moment] for moment in chosen]
        new = sorted(set(originals) - self.vectors.keys())
        for start in range(0, len(new), frames.batch_size()):
            batch = new[start : start + frames.batch_size()]
            vectors = frames.embed_frames(np.stack([self.squares[moment] for moment in batch]))
            self.vectors.update(zip(batch, vectors, strict=True))
            self.reached = max(self.reached, batch[-1])
            self._report()
        self.reached = max(self.reached, *chosen)
        return np.stack([self.vectors[original] for original in originals])

    def _report(self) -> None:
        self.progress("frames", self.reached / len(self.moments))

    def seen(self) -> Seen:
        known = [i for i, original in enumerate(self.originals) if original in self.vectors]
        return Seen(
            self.moments[known],
            np.stack([self.vectors[self.originals[moment]] for moment in known]),
            find_cuts(self.frame_times, self.changes),
            self.errors,
        )
