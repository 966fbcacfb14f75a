"""Where a video shows the steps that were taught: in any order, repeated or skipped."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from conceptree.boundaries import lattice, named
from conceptree.boundaries.lattice import Floats
from conceptree.boundaries.segmenter import LONGEST
from conceptree.features.observed_video import Seconds
from conceptree.video.taught.model import GAP, UNNAMED, Recognition, TaskConfig, places_of


class Balance(NamedTuple):
    """What each cue adds to a span's log weight. benchmarks/teaching.py scores a choice of them."""

    segmenter: float = 1.1  # the shipped checkpoint's score for the span
    look: float = 0.35  # for each cell and standard deviation by which it is more this than a gap
    copy: float = 5.0  # for each cell that is a lesson's own footage of it, and against any other
    edge: float = 8.0
    cell: float = 0.05
    span: float = -1.0
    length: float = 1.0
    order: float = 0.8
    place: float = 0.03
    unknown: float = 0.3  # standard deviations: how much any cell looks like a step never taught
    unknown_span: float = -3.0
    least_iou: float = 0.26
    unlike: float = 0.3  # of a video's median cosine with its steps' names: less gets no name


BALANCE = Balance()
_RECUT, _CUT_OUT = (0.06, 0.15), 15.0  # a video's share of copied cells; log weight
_ANY_ORDER = 0.15  # the chance that the next step owes nothing to the lessons' order
_SKIPPED, _SWAPPED = 0.3, 0.15  # what a lesson counts for an order with one such change
_LENGTH_SPREAD = 0.7  # of a step's log length
_PLACE_SPREAD, _ANYWHERE = 0.15, 0.1
# A chain cannot count, so a name that is drawn more often than it was taught loses weight.
# None gains any, or a skipped step would be found somewhere.
_ROUNDS, _PUSH = 3, 1.5


class Found(NamedTuple):
    steps: Seconds
    chances: Floats  # (cells, names + 1): of each name of the task, and of a step never taught
    least_cosine: float  # with its name's centre, for a span to keep that name


def find_taught(video: Recognition, segmenter: Floats) -> Found:
    """`segmenter` has the shipped checkpoint's scores for the spans of the video's grid."""
    task, count = video.task.config, len(video.cells)
    known = len(task.names)
    at_cells = np.pad(video.cells @ video.task.edges.cpu().numpy().T, ((1, 1), (0, 0)))
    starts, ends = (at_cells[1:] + at_cells[:-1]).T / 2
    edge = np.arange(count + 1)[:, None]
    at_edges = starts[(edge - np.arange(1, LONGEST + 1)).clip(min=0)] + ends[edge]
    scores = BALANCE.segmenter * segmenter + BALANCE.edge * at_edges + BALANCE.span

    names = named.Names(_evidence(video), _lengths(task, count) - _cut_out(video), _follows(task))
    taught = np.array(
        [np.bincount([x.name for x in each], minlength=known) for each in task.lessons]
    )
    usual, moved = taught.sum(0) / (taught > 0).sum(0), np.zeros((known + 1, 1))
    for _ in range(_ROUNDS):
        drawn = named.draw(scores, names._replace(lengths=names.lengths + moved))
        lacking = usual - np.bincount(drawn[:, 3], minlength=known)[:known] / lattice.SAMPLES
        moved[:known, 0] = (moved[:known, 0] + _PUSH * lacking.clip(-1.5, 1)).clip(max=0)

    changes = np.zeros((count + 1, known + 1))
    np.add.at(changes, (drawn[:, 1], drawn[:, 3]), 1)
    np.add.at(changes, (drawn[:, 2], drawn[:, 3]), -1)
    chances = changes.cumsum(0)[:-1] / lattice.SAMPLES
    # A caller's span may lie where no step was drawn, and then its look decides.
    chances += 1e-3 * (names.evidence == names.evidence.max(0)).T
    cuts, _ = lattice.consensus(drawn[:, :3].copy(), count, BALANCE.least_iou)
    # A span that is like no step is a step never taught, unless it looks like the lessons' gaps.
    steps = _seconds(video, cuts)
    likeliest = np.array([chances[start:end].sum(0) for start, end in cuts]).argmax(1)
    cosines = video.fits(steps, likeliest)
    least = BALANCE.unlike * max(float(np.median(cosines.repeat(np.diff(cuts)[:, 0]))), 0)
    looks = video.pooled(video.cells, steps) @ video.task.looks.cpu().numpy().T
    gaps = (cosines <= least) & (looks[:, -1] > looks[:, :-1].std())
    cuts = _whole(cuts if gaps.all() else cuts[~gaps], chances, task)
    return Found(_seconds(video, cuts), chances, least)


def _seconds(video: Recognition, cuts: lattice.Cuts) -> Seconds:
    return np.stack([video.spans[cuts[:, 0], 0], video.spans[cuts[:, 1] - 1, 1]], axis=1)


def _whole(cuts: lattice.Cuts, chances: Floats, task: TaskConfig) -> lattice.Cuts:
    """Neighbours of one name are one step, unless a lesson has it twice running."""
    twice = {a.name for each in task.lessons for a, b in pairwise(each) if a.name == b.name}
    once = [name for name in range(len(task.names)) if name not in twice]
    best = np.array([chances[start:end].sum(0).argmax() for start, end in cuts])
    joined = np.flatnonzero(
        (best[1:] == best[:-1]) & np.isin(best[1:], once) & (cuts[1:, 0] - cuts[:-1, 1] <= 1)
    )
    return np.stack([np.delete(cuts[:, 0], joined + 1), np.delete(cuts[:, 1], joined)], axis=1)


def _evidence(video: Recognition) -> Floats:
    looks = video.task.looks.double().cpu().numpy() @ video.cells.T
    looks /= looks[:-1].std() + 1e-9
    gap, places = looks[-1].copy(), places_of(video.cells)
    looks[-1] = BALANCE.unknown
    near = [
        np.exp(-(((places - middles) / _PLACE_SPREAD) ** 2) / 2).mean(1)
        for middles in video.task.config.middles()
    ]
    placed = np.log(_ANYWHERE + np.array([*near, np.mean(near, axis=0)]))
    sure = video.copies**2
    copied = BALANCE.copy * (2 * sure[:, :GAP].T - sure.sum(1))
    return np.asarray(BALANCE.look * (looks - gap) + copied + BALANCE.place * placed + BALANCE.cell)


def _cut_out(video: Recognition) -> Floats:
    """(names + 1, 1): in a re-cut lesson, a step of which no footage is left was cut out."""
    named_copies = video.copies[:, :UNNAMED]
    recut = np.interp(named_copies.sum(1).mean(), _RECUT, (0, _CUT_OUT))
    return np.append(recut * (named_copies.max(0) == 0), 0)[:, None]


def _lengths(task: TaskConfig, cells: int) -> Floats:
    """Each name's usual share of a video, drawn towards that of any step."""
    steps = [step for lesson in task.lessons for step in lesson]
    logs = np.log([(step.end - step.start) * cells for step in steps])
    usual = [
        np.mean([logs.mean(), *logs[[step.name == name for step in steps]]])
        for name in range(len(task.names) + 1)
    ]
    sizes = np.log(np.arange(1, LONGEST + 1))
    lengths = -BALANCE.length * ((sizes - np.array(usual)[:, None]) / _LENGTH_SPREAD) ** 2 / 2
    lengths[-1] += BALANCE.unknown_span
    return np.asarray(lengths)


def _follows(task: TaskConfig) -> Floats:
    """Rows and columns are the names, a step never taught, and the video's start or end."""
    size = len(task.names) + 2
    counts = np.zeros((size, size))
    for lesson in task.lessons:
        order = [-1, *(step.name for step in lesson), -1]
        for skipped in range(3):
            np.add.at(counts, (order[: -1 - skipped], order[1 + skipped :]), _SKIPPED**skipped)
        np.add.at(counts, (order[2:-1], order[1:-2]), _SWAPPED)
    counts[-2] = 1
    odds = (1 - _ANY_ORDER) * size * counts / counts.sum(1, keepdims=True) + _ANY_ORDER
    return np.asarray(BALANCE.order * np.log(odds))
