"""Steps as runs of told actions, and the times that those actions take."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from scipy.special import logit

from conceptree.boundaries.from_picture import snapped
from conceptree.boundaries.grouping import extents, runs_of
from conceptree.boundaries.lattice import Floats, log_normal, span_totals
from conceptree.boundaries.segmenter import LONGEST
from conceptree.core.options import Options
from conceptree.features.observed_video import ObservedVideo, Seconds
from conceptree.observations import grid
from conceptree.reading.instructions import ToldAction

Fits = Callable[[int], Floats]  # the grouper's scores for runs of up to so many actions


class Priors(NamedTuple):
    size: float = 3.0  # a step's usual count of actions
    spread: float = 0.55  # of its log count
    # A step mostly lasts between so many cells (see below), or up to so many seconds.
    lasts: tuple[float, float] = (12.0, 14.0)
    lasts_seconds: float = 25.0
    beyond: float = 0.3  # the spread of its log length outside of that
    least_iou: float = 0.3  # that a step is expected to have with the true one
    # Log weights.
    opens: float = 1.5  # for the reader's log odds that a step starts with an action
    fit: float = 1.2  # for the grouper's score of a run
    bonus: float = 3.6  # for each step
    alone: float = -0.3  # for a step of one action
    pause: float = 1.5  # for the log of the time since the last action
    inside: float = 0.4  # with a recipe: for each cell of a step in which an action is told
    span: float = -4.0  # for any step, so that one with nothing to show for it is left out
    edge: float = 1.6  # and for an edge at an action that is sure to start a step
    # In cells of the video's grid, so that they grow with its length: a cell is 0.6 s of a
    # minute's video, and 1.7 s of five minutes'.
    before: float = 2.0  # how far a step reaches beyond its words
    after: float = 6.0
    gap: float = 4.0  # a shorter one is closed
    rest: float = 5.0  # a shorter silence stays with the last thing said
    # Limits.
    longest: int = 12  # actions in one step, which bounds the lattice
    new_dish: float = 100.0  # a log weight so high that a dish always starts a step
    at_once: float = 50.0  # and against a step that starts at the same time as the last action
    detail: float = 2.0  # for each step, times the log of the detail
    fewest_told: int = 3  # actions, for the speech to be a guide to what is no step
    talk: float = 0.5  # of a span's time, from which it is talk and no silent work
    shortest_action: float = 0.5  # seconds: a briefer one cannot be played
    shortest_rest: float = 3.0  # seconds: a briefer silence is a breath, however short the video


PRIORS = Priors()


class Moments(NamedTuple):
    """What is known of each told action."""

    spans: Seconds  # of its words
    opens: Floats  # the probability that a step starts with it
    dishes: Floats  # which of the things that the video makes it belongs to

    @classmethod
    def of(cls, actions: Sequence[ToldAction]) -> Self:
        facts = np.array([(x.start, x.end, x.opens, x.dish) for x in actions]).reshape(-1, 4)
        return cls(facts[:, :2], *facts[:, 2:].T)


def told_steps(
    observed: ObservedVideo,
    told: Moments,
    fits: Fits | None,
    seen: Seconds,
    options: Options,
    priors: Priors | None = None,
) -> Seconds:
    """Mere talk is a gap. Of the steps that were `seen`, those stay in which nothing is told."""
    priors = priors or PRIORS
    cell = observed.length / grid.cell_count(observed.length)
    starts = np.maximum.accumulate(told.spans[:, 0])
    count = options.steps and min(options.steps, len(np.unique(starts)))
    detail = priors.size * count / len(starts) if count else options.detail
    briefest, longest = priors.lasts
    priors = priors._replace(lasts=(briefest, max(longest, priors.lasts_seconds / cell)))
    scores = run_scores(told._replace(spans=told.spans / cell), fits, detail, priors)
    earliest_ends = starts + priors.shortest_action
    steps = [
        [starts[first], max(told.spans[first:last, 1].max(), earliest_ends[first])]
        for first, last in pairwise(runs_of(scores, priors.least_iou, count))
    ]
    own = {start for start, _ in steps}
    least = _least_rest(observed, priors)
    for start, end in seen:
        for first, last in [*steps]:
            if first < end and start < last:
                start, end = (last + least, end) if last < end - least else (start, min(end, first))
        if end - start < least:
            continue
        if len(starts) < priors.fewest_told or observed.spoken_share(start, end) < priors.talk:
            steps.append([start, end])
    spans = np.array(sorted(steps))
    for before, step in pairwise([np.zeros(2), *spans]):
        if step[0] in own:
            step[0] = max(step[0] - priors.before * cell, min(before[1], step[0]))
    for step, limit in zip(spans, [*spans[1:, 0], observed.length], strict=True):
        end = step[1] + priors.after * cell
        step[1] = limit if limit - end < priors.gap * cell or _works(observed, end, limit) else end
    spans = spans[spans[:, 1] > spans[:, 0]]
    moved = snapped(observed, spans.ravel()).reshape(-1, 2)
    return moved if (np.diff(moved) >= np.diff(spans) / 2).all() else spans


def run_scores(told: Moments, fits: Fits | None, detail: float, priors: Priors) -> Floats:
    """(actions, sizes), for grouping.py. The actions' spans are in cells."""
    count = len(told.spans)
    longest = min(count, round(priors.longest / min(detail, 1)))
    pauses = np.pad(told.spans[1:, 0] - told.spans[:-1, 1], (1, 0)).clip(min=0)
    cues = priors.opens * logit(told.opens.clip(0.02, 0.98)) + priors.bonus
    cues += priors.pause * (np.log1p(pauses) - np.log1p(np.median(pauses)))
    cues += priors.new_dish * (np.diff(told.dishes, prepend=0) > 0)
    cues[1:] -= priors.at_once * (np.diff(told.spans[:, 0]) <= 0)
    cues += priors.detail * np.log(detail)
    sizes = log_normal(np.arange(1.0, longest + 1), priors.size / detail, priors.spread)
    sizes[0] += priors.alone
    starts = np.maximum.accumulate(told.spans[:, 0])
    ends = np.minimum(told.spans[:, 1] + priors.after, np.append(starts[1:], np.inf))
    lengths = extents(starts, ends, longest) * detail
    sizes = sizes + log_normal(lengths / lengths.clip(*priors.lasts), 1, priors.beyond)
    return np.asarray(cues[:, None] + sizes + (priors.fit * fits(longest) if fits else 0))


def told_scores(cells: Seconds, told: Moments, alone: bool) -> Floats:
    """For each span of a grid: it holds told actions, and its edges are where steps may start.

    They stand `alone` where the picture gives no scores.
    """
    size, count = cells[0, 1] - cells[0, 0], len(cells)
    first, last = (told.spans / size).round().astype(int).clip(0, count).T
    inside, edges = np.zeros(count), np.zeros(count + 1)
    for start, end in zip(first, last, strict=True):
        inside[start : end + round(PRIORS.after)] = PRIORS.inside
    np.maximum.at(edges, first, PRIORS.edge * told.opens)
    return span_totals(inside - inside.mean(), edges, LONGEST) + PRIORS.span * alone


def _works(observed: ObservedVideo, start: float, end: float) -> bool:
    """Whether the picture shows the work going on, with nobody talking."""
    quiet = observed.moves and observed.spoken_share(start, end) < PRIORS.talk
    return bool(quiet and observed.off_task(np.array([[start, end]]))[0] < PRIORS.talk)


def _least_rest(observed: ObservedVideo, priors: Priors) -> float:
    rest = priors.rest * observed.length / grid.cell_count(observed.length)
    return max(priors.shortest_rest, rest)


def is_all_told(observed: ObservedVideo, told: Moments, start: float, end: float) -> bool:
    """Whether an action is told in a step and the voice never rests, so its picture adds none."""
    said = [x for x in observed.observations.transcript if start < x.end and x.start < end]
    silences = np.subtract([*(x.start for x in said), end], [start, *(x.end for x in said)])
    inside = (start <= told.spans[:, 0]) & (told.spans[:, 1] <= end)
    longest = _least_rest(observed, PRIORS) - PRIORS.shortest_action
    return bool(inside.any() and silences.max() < longest)


def rests(observed: ObservedVideo, spans: Seconds) -> Seconds:
    """For each told action's span, the part in which the voice has long been at rest, if any."""
    least = _least_rest(observed, PRIORS)
    said = np.array([(x.start, x.end) for x in observed.observations.transcript])
    last = [said[said[:, 0] < end - PRIORS.shortest_action, 1].max(initial=a) for a, end in spans]
    starts = np.maximum(last, spans[:, 0]) + least / 2
    return np.stack(
        [np.where(spans[:, 1] - starts >= least / 2, starts, spans[:, 1]), spans[:, 1]], 1
    )


def step_of_each(steps: Seconds, told: Seconds, reach: float) -> list[int]:
    """The step in which most of each action is told, else one that follows within `reach`."""
    shared = np.minimum(told[:, 1:], steps[:, 1]) - np.maximum(told[:, :1], steps[:, 0])
    return list(np.where(shared.max(1) >= -reach, shared.argmax(1), -1))


def tiled(observed: ObservedVideo, start: float, end: float, starts: Floats) -> Seconds:
    """A step's actions, each from about its first word to the next one's."""
    least = min(PRIORS.shortest_action, (end - start) / len(starts)) * np.arange(1, len(starts) + 1)
    inner = (snapped(observed, starts[1:]) - least[:-1]).clip(start, end - least[-1])
    edges = np.concatenate([[start], np.maximum.accumulate(inner) + least[:-1], [end]])
    return np.stack([edges[:-1], edges[1:]], axis=1)
