"""How well found spans match true ones. Every score is out of 100."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from conceptree.unhcle.alignment import warping_path

Span = tuple[float, float]
_THRESHOLDS = np.array([0.3, 0.5, 0.7, 0.9])


def overlaps(found: Sequence[Span], true: Sequence[Span]) -> NDArray[np.float64]:
    """(found, true): intersection over union."""
    a = np.array(found, np.float64).reshape(-1, 1, 2)
    b = np.array(true, np.float64).reshape(1, -1, 2)
    shared = np.minimum(a[..., 1], b[..., 1]) - np.maximum(a[..., 0], b[..., 0])
    whole = np.maximum(a[..., 1], b[..., 1]) - np.minimum(a[..., 0], b[..., 0])
    return np.asarray(shared.clip(min=0) / whole.clip(min=1e-9), np.float64)


def ordered_matching(gains: NDArray[np.float64]) -> list[tuple[int, int]]:
    """The order-keeping one-to-one matching of rows to columns with the greatest total gain."""
    best = np.zeros((gains.shape[0] + 1, gains.shape[1] + 1))
    for i, row in enumerate(gains):
        best[i + 1, 1:] = np.maximum.accumulate(np.maximum(best[i, 1:], best[i, :-1] + row))
    pairs = []
    i, j = gains.shape
    while i and j:
        if best[i, j] == best[i - 1, j]:
            i -= 1
        elif best[i, j] == best[i, j - 1]:
            j -= 1
        else:
            i, j = i - 1, j - 1
            pairs.append((i, j))
    return pairs[::-1]


def soda_d(found: Sequence[Span], true: Sequence[Span]) -> float:
    """One video's SODA_d, which punishes both too many spans and too few."""
    iou = overlaps(sorted(found), sorted(true))
    total = sum(float(iou[pair]) for pair in ordered_matching(iou))
    return 200 * total / max(len(found) + len(true), 1)


def precision_and_recall(found: Sequence[Span], true: Sequence[Span]) -> tuple[float, float]:
    """One video's shares of matched spans, each averaged over four IoU thresholds."""
    if not found or not true:
        return 0.0, 0.0
    matched = overlaps(found, true)[..., None] > _THRESHOLDS
    return 100 * float(matched.any(1).mean()), 100 * float(matched.any(0).mean())


def localisation_f1(videos: Sequence[tuple[Sequence[Span], Sequence[Span]]]) -> float:
    """The harmonic mean of the videos' mean precision and mean recall. Each is (found, true)."""
    precision, recall = np.mean([precision_and_recall(*video) for video in videos], axis=0)
    return harmonic_mean(precision, recall)


def harmonic_mean(precision: float, recall: float) -> float:
    return float(2 * precision * recall / max(precision + recall, 1e-9))


def tw_iou(found: Sequence[Span], true: Sequence[Span]) -> float:
    """Time-warped IoU as the paper's equation 3 has it, averaged over the events."""
    scores = []
    for event, concepts in _warped(found, true):
        whole = max(event[1], concepts[-1][1]) - min(event[0], concepts[0][0])
        scores.append(_shared(event, concepts) / max(whole, 1e-9))
    return 100 * float(np.mean(scores))


def tw_iou_authors(found: Sequence[Span], true: Sequence[Span]) -> float:
    """As the authors compute it: summed overlap over summed union with each first match."""
    matches = _warped(found, true)
    shared = sum(_shared(event, concepts) for event, concepts in matches)
    whole = sum(max(event[1], first[1]) - min(event[0], first[0]) for event, (first, *_) in matches)
    return 100 * shared / max(whole, 1e-9)


def _warped(found: Sequence[Span], true: Sequence[Span]) -> list[tuple[Span, list[Span]]]:
    """Each event with the concepts whose ends warp onto its own. As in the paper, only ends count.

    Each span therefore starts where the one before it ends.
    """

    def tiled(spans: Sequence[Span]) -> list[Span]:
        ends = sorted(end for _, end in spans)
        return list(zip([0.0, *ends], ends, strict=False))

    concepts, events = tiled(found), tiled(true)
    path = warping_path(np.abs(np.array(concepts)[:, 1:] - np.array(events)[:, 1]))
    return [
        (event, [concepts[i] for i, j in path if j == index]) for index, event in enumerate(events)
    ]


def _shared(event: Span, concepts: Sequence[Span]) -> float:
    return sum(max(0.0, min(event[1], end) - max(event[0], start)) for start, end in concepts)
