"""A recipe's steps, placed in the video: which of them occur, in what order, and where."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.special import expit, logit

from conceptree.boundaries import lattice, narration
from conceptree.boundaries.from_actions import Moments, told_scores
from conceptree.boundaries.from_picture import SpanScores, settled, span_scores
from conceptree.boundaries.lattice import Floats
from conceptree.boundaries.segmenter import LONGEST, Segmenter
from conceptree.boundaries.step_evidence import StepEvidence
from conceptree.features.observed_video import ObservedVideo, Seconds
from conceptree.observations import grid

_SHOWN = 0.8  # of its own recipe's steps, by a video
_DECISIVE = 3.0  # no step's presence counts for more towards the whole recipe's
_ANOTHER_DISH = -1.0  # the whole recipe's presence
# A step is in doubt at this presence, plus a share of its recipe's median one.
_DOUBTFUL, _PEERS = -2.3, 0.5
_PRESENCE_WEIGHT = 4.0  # beside a path's log weight
_MOVE_PENALTY = 6.0  # what a step must gain, in log weight, to leave the recipe's order
_LEVELLED = 0.75
_MOST_MOVES, _TRIED = 12, 4


class Placed(NamedTuple):
    steps: list[int]  # those that were found, in the video's order
    spans: Seconds
    confidence: Floats
    checked: bool  # false if some step could be compared with neither picture nor speech


NOT_PLACED = Placed([], np.zeros((0, 2)), np.zeros(0), True)


class Lengths(NamedTuple):
    """How long a recipe's steps are expected to be."""

    shares: Floats  # (steps,) in proportion to each other
    covered: float  # of the video, by all that occur
    spread: float  # of a step's log length


def recipe_span_scores(
    observed: ObservedVideo, model: Segmenter, told: Moments, steps: int
) -> SpanScores:
    """On a grid with room for every step."""
    scored = span_scores(observed, model, max(grid.cell_count(observed.length), 4 * steps))
    return scored._replace(
        scores=scored.scores + told_scores(scored.cells, told, not observed.moves)
    )


def open_to_other_work(scored: SpanScores) -> SpanScores:
    """The picture rewards a span for covering any work, but a recipe may leave some of it out.

    So most of an average cell's reward is taken off, lest a step be drawn away from its evidence.
    """
    usual = lattice.marginals(scored.scores)[0] / len(scored.cells)
    return scored._replace(scores=scored.scores - _LEVELLED * usual * np.arange(1, LONGEST + 1))


def place_recipe(
    observed: ObservedVideo, scored: SpanScores, sources: Sequence[StepEvidence], lengths: Lengths
) -> Placed:
    count, cells = len(lengths.shares), len(scored.cells)
    presence = sum((source.presence for source in sources), np.zeros(count))
    evidence = sum((source.cells for source in sources), np.zeros((count, cells)))
    if np.log1p(_SHOWN * np.expm1(presence.clip(max=_DECISIVE))).sum() < _ANOTHER_DISH:
        return NOT_PLACED

    def guide(order: list[int]) -> lattice.Steps:
        medians = lengths.covered * cells * lengths.shares[order] / lengths.shares[order].sum()
        astray = any(x.narrated for x in sources) * narration.astray(len(order), cells)
        prior = lattice.length_prior(medians, lengths.spread, LONGEST)
        return lattice.Steps(evidence[order] - astray, prior)

    order = _in_order([*range(count)], scored.scores, evidence, guide)
    # A doubtful step is kept if the video has a place for it, and dropped if it must take one.
    omission = -_PRESENCE_WEIGHT * (presence[order] - _DOUBTFUL - _PEERS * np.median(presence))
    found = [order[n] for n in lattice.steps_shown(scored.scores, guide(order), omission)]
    if not found:
        return NOT_PLACED
    cuts, agreement = lattice.guided_consensus(scored.scores, guide(found))
    confidence = agreement * expit(presence[found] + logit(_SHOWN))
    return Placed(found, settled(observed, scored.seconds(cuts)), confidence, bool(presence.all()))


def _in_order(
    order: list[int], scores: Floats, evidence: Floats, guide: Callable[[list[int]], lattice.Steps]
) -> list[int]:
    """The recipe's order, except that a step moves to where it is far plainer."""
    smooth = gaussian_filter1d(evidence, evidence.shape[1] / len(order) / 6, axis=1)
    for _ in range(_MOST_MOVES):
        cuts = lattice.guided_consensus(scores, guide(order))[0]
        peaks = smooth[order].max(1)
        here = np.array([smooth[n, a:b].max() for n, (a, b) in zip(order, cuts, strict=True)])
        best, needed = order, lattice.log_total(scores, guide(order)) + _MOVE_PENALTY
        # A step that is plain in its own place stays, though the opening shows the finished dish.
        for at in [n for n in np.argsort(here - peaks) if here[n] < peaks[n] / 2][:_TRIED]:
            to = max(0, int((cuts[:, 0] <= smooth[order[at]].argmax()).sum()) - 1)
            for moved in _rearranged(order, at, to):
                if (total := lattice.log_total(scores, guide(moved))) > needed:
                    best, needed = moved, total
        if best is order:
            break
        order = best
    return order


def _rearranged(order: list[int], at: int, to: int) -> list[list[int]]:
    """With the step `at` just before the one at `to`, just after it, and in exchange for it."""
    rest = [*order[:at], *order[at + 1 :]]
    before = to - (at < to)
    exchanged = [order[{at: to, to: at}.get(n, n)] for n in range(len(order))]
    return [*([*rest[:n], order[at], *rest[n:]] for n in (before, before + 1)), exchanged]
