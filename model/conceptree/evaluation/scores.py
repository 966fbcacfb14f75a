"""One method's spans on many videos, as figures with intervals."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from conceptree.evaluation import segments
from conceptree.evaluation.intervals import Estimate, difference, estimate
from conceptree.evaluation.segments import Span

Table = NDArray[np.float64]  # (videos, 6): spans, SODA_d, precision, recall and both TW-IoUs


class Scores(BaseModel):
    soda_d: Estimate
    localisation_f1: Estimate
    tw_iou: Estimate
    tw_iou_authors: Estimate


def measure(found: Sequence[Sequence[Span]], true: Sequence[Sequence[Span]]) -> Table:
    """A video for which nothing was found scores 0."""
    return np.array([_row(*video) for video in zip(found, true, strict=True)])


def scores(table: Table) -> Scores:
    return Scores(
        soda_d=estimate(table[:, 1]),
        localisation_f1=estimate(table[:, 2:4], _f1),
        tw_iou=estimate(table[:, 4]),
        tw_iou_authors=estimate(table[:, 5]),
    )


def lead(table: Table, other: Table) -> Scores:
    """By how much the first method is ahead, with paired intervals."""
    return Scores(
        soda_d=difference(table[:, 1], other[:, 1]),
        localisation_f1=difference(table[:, 2:4], other[:, 2:4], _f1),
        tw_iou=difference(table[:, 4], other[:, 4]),
        tw_iou_authors=difference(table[:, 5], other[:, 5]),
    )


def mean_count(table: Table) -> float:
    return float(table[:, 0].mean())


def _row(found: Sequence[Span], true: Sequence[Span]) -> list[float]:
    if not found:
        return [0.0] * 6
    return [
        len(found),
        segments.soda_d(found, true),
        *segments.precision_and_recall(found, true),
        segments.tw_iou(found, true),
        segments.tw_iou_authors(found, true),
    ]


def _f1(rows: Table) -> float:
    return segments.harmonic_mean(*rows.mean(0))
