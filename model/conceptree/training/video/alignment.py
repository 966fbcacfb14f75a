"""Spans to learn from, with no true times: each video's commentary, aligned to its frames.

A step looks alike in all the videos that name it. So guess where each step lies, learn its look
from the other videos' guesses, place it again, and repeat.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from conceptree.boundaries.lattice import Cuts, Steps, guided_consensus, length_prior
from conceptree.boundaries.similarity import cohesion
from conceptree.core.progress import Progress, silent
from conceptree.observations.grid import Vectors, unit

_ROUNDS = 8
_COMPONENTS = 256
_COVERED = 0.8  # of a video, by its steps: only the first guess at their lengths
_GAP_EVIDENCE = 0.4  # in standard deviations: a cell that resembles no step more is a gap


class Looks(NamedTuple):
    """What the alignment learned: `cells @ directions.T` is how much a cell resembles each step."""

    texts: list[str]
    directions: Vectors  # (texts, dimension)
    log_lengths: NDArray[np.float64]  # (texts,) against the mean step of a video


def align_commentaries(
    videos: Sequence[Vectors], commentaries: Sequence[Sequence[str]], progress: Progress = silent
) -> tuple[list[Cuts], Looks]:
    """Each video is (cells, dimension), centred, with at least one cell for each of its steps."""
    texts = sorted({text for steps in commentaries for text in steps})
    number = {text: index for index, text in enumerate(texts)}
    named = [np.array([number[text] for text in steps]) for steps in commentaries]
    everything = np.concatenate(videos)
    variances, axes = np.linalg.eigh(everything.T @ everything / len(everything))
    whitening = axes[:, -_COMPONENTS:] / np.sqrt(variances[-_COMPONENTS:].clip(min=1e-8))
    white = [gaussian_filter1d(cells @ whitening, 0.7, axis=0) for cells in videos]
    claims = [_first_guess(len(cells), len(ids)) for cells, ids in zip(videos, named, strict=True)]
    log_lengths = np.zeros(len(texts))

    def totals(parts: Sequence[NDArray[np.floating]]) -> NDArray[np.float64]:
        total = np.zeros((len(texts), *parts[0].shape[1:]))
        np.add.at(total, np.concatenate(named), np.concatenate(parts))
        return total

    for done in range(_ROUNDS):
        sums = totals([claim @ x for claim, x in zip(claims, white, strict=True)])
        spans = []
        for index, (cells, x, ids) in enumerate(zip(videos, white, named, strict=True)):
            # Without the video's own guess, which would only confirm itself.
            others = sums[ids] - (ids[:, None] == ids) @ claims[index] @ x
            found, _ = place_steps(cells, others.round(6) @ x.T, log_lengths[ids])
            cell = np.arange(len(cells))
            claims[index] = (claims[index] + ((found[:, :1] <= cell) & (cell < found[:, 1:]))) / 2
            spans.append(found)
        sizes = [
            np.log(np.diff(found)[:, 0] * len(found) / len(cells))
            for found, cells in zip(spans, videos, strict=True)
        ]
        log_lengths = totals(sizes) / (totals([np.ones(len(ids)) for ids in named]) + 2)
        progress("aligning commentary", (done + 1) / _ROUNDS)
    return spans, Looks(texts, unit((sums @ whitening.T).astype(np.float32)), log_lengths)


def place_steps(
    cells: Vectors, likeness: NDArray[np.floating], log_lengths: NDArray[np.float64]
) -> tuple[Cuts, NDArray[np.float64]]:
    """One span for each row of `likeness` (steps, cells), and how sure each is."""
    spread = likeness.std(1, keepdims=True) + 1e-3
    evidence = (likeness - likeness.mean(1, keepdims=True)) / spread - _GAP_EVIDENCE
    shares = np.exp(log_lengths) / np.exp(log_lengths).sum()
    sizes = np.arange(1, len(cells) + 1)
    scores = 0.8 * (cohesion(unit(cells), len(sizes)) - 0.14 * sizes)
    lengths = length_prior(_COVERED * len(cells) * shares, 0.45, len(sizes))
    return guided_consensus(scores, Steps(evidence.astype(np.float64) / 4, lengths))


def _first_guess(cells: int, steps: int) -> NDArray[np.float64]:
    """(steps, cells): a blurred equal split."""
    place = (np.arange(cells) + 0.5) / cells * steps - 0.5
    nearness = np.exp(-((place - np.arange(steps)[:, None]) ** 2) / (2 * 1.5**2))
    return np.asarray(nearness / nearness.sum(0))
