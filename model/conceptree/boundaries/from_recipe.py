"""A recipe's steps, placed in the video: which of them occur, in what order, and where."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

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
from conceptree.language.terms import terms
from conceptree.observations import grid


class Thresholds(NamedTuple):
    """A presence is the log likelihood ratio that a step, or a whole recipe, is in the video."""

    shown: float = 0.8  # the share of its own recipe's steps that a video shows
    decisive: float = 3.0  # no step counts for more, since two dishes may well share one
    another_dish: float = -1.0  # a recipe with less presence is refused
    doubtful: float = -2.3  # a step with less presence must have a place of its own
    peers: float = 0.5  # of the median presence, is added: among plain steps a faint one is odd
    presence_weight: float = 4.0  # beside a path's log weight
    move_penalty: float = 9.0  # what a step must gain, in log weight, to leave the recipe's order
    levelled: float = 0.75  # of an average cell's reward, is taken off: a recipe omits some work
    covered: float = 0.9  # of a video with a moving picture, by a recipe's steps
    length_spread: float = 0.8  # of a step's log length
    # Where no picture shows how long the work takes, a step's wording must.
    covered_by_speech: float = 0.57  # much of the video is talk
    spread_by_speech: float = 0.45
    wordiness: float = 0.6  # a step's length grows as this power of its count of terms
    cells_per_step: int = 4  # at least, so that every step has room
    # Each try solves the lattice again, so these bound the time.
    most_moves: int = 12
    tried: int = 4  # steps, for each move


THRESHOLDS = Thresholds()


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

    @classmethod
    def of(cls, steps: Sequence[str], moves: bool) -> Self:
        if moves:
            return cls(np.ones(len(steps)), THRESHOLDS.covered, THRESHOLDS.length_spread)
        shares = np.array([len(terms(step)) or 1 for step in steps]) ** THRESHOLDS.wordiness
        return cls(shares, THRESHOLDS.covered_by_speech, THRESHOLDS.spread_by_speech)


def recipe_span_scores(
    observed: ObservedVideo, model: Segmenter, told: Moments, steps: int
) -> SpanScores:
    """On a grid with room for every step."""
    count = max(grid.cell_count(observed.length), THRESHOLDS.cells_per_step * steps)
    scored = span_scores(observed, model, count)
    return scored._replace(
        scores=scored.scores + told_scores(scored.cells, told, not observed.moves)
    )


def open_to_other_work(scored: SpanScores) -> SpanScores:
    """The picture rewards a span for covering any work, but a recipe may leave some of it out.

    So most of an average cell's reward is taken off, lest a step be drawn away from its evidence.
    """
    usual = lattice.marginals(scored.scores)[0] / len(scored.cells)
    levelling = THRESHOLDS.levelled * usual * np.arange(1, LONGEST + 1)
    return scored._replace(scores=scored.scores - levelling)


def place_recipe(
    observed: ObservedVideo, scored: SpanScores, sources: Sequence[StepEvidence], lengths: Lengths
) -> Placed:
    count, cells = len(lengths.shares), len(scored.cells)
    presence = sum((source.presence for source in sources), np.zeros(count))
    evidence = sum((source.cells for source in sources), np.zeros((count, cells)))
    whole = np.log1p(THRESHOLDS.shown * np.expm1(presence.clip(max=THRESHOLDS.decisive))).sum()
    if whole < THRESHOLDS.another_dish:
        return NOT_PLACED

    def guide(order: list[int]) -> lattice.Steps:
        medians = lengths.covered * cells * lengths.shares[order] / lengths.shares[order].sum()
        astray = any(x.narrated for x in sources) * narration.astray(len(order), cells)
        prior = lattice.length_prior(medians, lengths.spread, LONGEST)
        return lattice.Steps(evidence[order] - astray, prior)

    order = _in_order([*range(count)], scored.scores, evidence, guide)
    # A doubtful step is kept if the video has a place for it, and dropped if it must take one.
    margin = presence[order] - THRESHOLDS.doubtful - THRESHOLDS.peers * np.median(presence)
    omission = -THRESHOLDS.presence_weight * margin
    found = [order[n] for n in lattice.steps_shown(scored.scores, guide(order), omission)]
    if not found:
        return NOT_PLACED
    cuts, agreement = lattice.guided_consensus(scored.scores, guide(found))
    confidence = agreement * expit(presence[found] + logit(THRESHOLDS.shown))
    return Placed(found, settled(observed, scored.seconds(cuts)), confidence, bool(presence.all()))


def _in_order(
    order: list[int], scores: Floats, evidence: Floats, guide: Callable[[list[int]], lattice.Steps]
) -> list[int]:
    """The recipe's order, except that a step moves to where it is far plainer."""
    smooth = gaussian_filter1d(evidence, evidence.shape[1] / len(order) / 6, axis=1)
    for _ in range(THRESHOLDS.most_moves):
        cuts = lattice.guided_consensus(scores, guide(order))[0]
        peaks = smooth[order].max(1)
        here = np.array([smooth[n, a:b].max() for n, (a, b) in zip(order, cuts, strict=True)])
        best, needed = order, lattice.log_total(scores, guide(order)) + THRESHOLDS.move_penalty
        # A step that is plain in its own place stays, though the opening shows the finished dish.
        misplaced = [n for n in np.argsort(here - peaks) if here[n] < peaks[n] / 2]
        for at in misplaced[: THRESHOLDS.tried]:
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
