"""Steps and actions that agree with the moments at which actions are told."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from conceptree.boundaries.lattice import Floats
from conceptree.boundaries.steps import snapped
from conceptree.core.hierarchy import TimedText
from conceptree.language.english import words
from conceptree.language.kitchen import VERBS
from conceptree.language.pantry import foods_in
from conceptree.observations import grid
from conceptree.observations.footage import Footage, Seconds

_FEWEST_TOLD = 3  # actions, for the speech to be a guide to what is no step
_TALK = 0.5  # of a span's time
_SHORTEST_ACTION = 0.5  # seconds
_UNSEEN = 18.0  # seconds: the least for a step that is neither told nor shown
# In cells of the video's grid, so that they grow with its length: a cell is 0.6 s of a minute's
# video, and 1.7 s of five minutes'.
_REACH = 6  # from a step, within which an action joins it
_BRIEF = 10  # a step of one action, or of none, that is shorter joins its neighbour
_WORK_BEFORE_WORDS, _WORK_AFTER_WORDS = 8, 12  # how far a step may reach beyond its words


def around_told(footage: Footage, steps: Seconds, told: Seconds, detail: float) -> Seconds:
    """The steps, moved so that each holds whole actions. Mere talk becomes a gap.

    `told` has a row for each action: the start and end of the sentence that tells it.
    """
    if not len(told) or not footage.speech:
        return steps
    cell = footage.length / grid.cell_count(footage.length)
    told = told.clip(*_working(footage.speech.phrases, told))
    middles = told.mean(1, keepdims=True)
    distance = np.maximum(steps[:, 0] - middles, middles - steps[:, 1]).clip(min=0)
    homes = np.where(distance.min(1) <= _REACH * cell, distance.argmin(1), -1)
    apart = np.pad((told[1:, 0] - told[:-1, 1] > _REACH * cell).cumsum(), (1, 0))
    homes = np.where(homes < 0, -1 - apart, homes)

    # A greeting or a goodbye names no food.
    idle = [x for x in footage.speech.phrases if not any(foods_in(x.text))]
    opening = max((x.end for x in idle if x.end <= told[0, 0]), default=0.0)
    closing = min((x.start for x in idle if x.start >= told[-1, 1]), default=footage.length)

    found = []  # start, end, and the count of its actions
    for home, run in groupby(range(len(told)), homes.__getitem__):
        own = told[list(run)]
        latest = min(own[-1, 1] + _WORK_AFTER_WORDS * cell, closing)
        end = max(own[-1, 1], min(steps[home, 1], latest)) if home >= 0 else latest
        last_told = told[told[:, 1] <= own[0, 0], 1].max(initial=opening)
        earliest = max(own[0, 0] - _WORK_BEFORE_WORDS * cell, last_told)
        start = min(own[0, 0], max(steps[home, 0], earliest)) if home >= 0 else own[0, 0]
        found.append([start, min(end, footage.length), len(own)])
    talk = footage.speech.cover(steps).sum(1) > _TALK
    for number, (start, end) in enumerate(steps):
        # Between told actions, work goes on unmentioned. Around them, talk is a greeting or a
        # tasting.
        chatter = (
            talk[number]
            and len(told) >= _FEWEST_TOLD
            and not told[0, 0] < start < told[-1, 1] - cell
        )
        if number not in homes and not chatter and (footage.moves or end - start >= _UNSEEN):
            found.append([start, end, 0])
    return _tidied(footage, sorted(found), _BRIEF * cell / detail)


def _working(phrases: Sequence[TimedText], told: Seconds) -> tuple[float, float]:
    """Without full stops, the first sentence may run on from the greeting, and the last into the
    goodbye. Those lines name no food and no act.
    """
    lines = [x for x in phrases if any(foods_in(x.text)) or VERBS & {*words(x.text)}]
    first, last = ([x for x in lines if x.start < b and a < x.end] for a, b in told[[0, -1]])
    return first[0].start if first else told[0, 0], last[-1].end if last else told[-1, 1]


def _tidied(footage: Footage, found: list[list[float]], brief: float) -> Seconds:
    """In order and apart, with brief steps joined, brief gaps closed, and edges at cuts."""
    steps: list[list[float]] = []
    for start, end, count in found:
        if not steps or start - steps[-1][1] > brief / 2:
            steps.append([start, end, count])
            continue
        before = steps[-1]
        start = start if count else max(start, min(before[1], end))
        lone = before[2] <= 1 and start - before[0] < brief and (before[2] or not count)
        if lone or start - before[0] < _SHORTEST_ACTION or (not count and end - start < brief):
            before[1:] = max(end, before[1]), before[2] + count
        else:
            before[1] = start
            steps.append([start, end, count])
    spans = np.array(steps)[:, :2]
    spans = spans[spans[:, 1] > spans[:, 0]]
    moved = snapped(footage, spans.ravel()).reshape(-1, 2)
    return moved if (np.diff(moved) >= np.diff(spans) / 2).all() else spans


def step_of_each(steps: Seconds, told: Seconds, reach: float) -> list[int]:
    """The step in which most of each action is told, else one that follows within `reach`."""
    shared = np.minimum(told[:, 1:], steps[:, 1]) - np.maximum(told[:, :1], steps[:, 0])
    return list(np.where(shared.max(1) >= -reach, shared.argmax(1), -1))


def tiled(footage: Footage, start: float, end: float, starts: Floats) -> Seconds:
    """A step's actions, each from about its first word to the next one's."""
    least = min(_SHORTEST_ACTION, (end - start) / len(starts)) * np.arange(1, len(starts) + 1)
    inner = (snapped(footage, starts[1:]) - least[:-1]).clip(start, end - least[-1])
    edges = np.concatenate([[start], np.maximum.accumulate(inner) + least[:-1], [end]])
    return np.stack([edges[:-1], edges[1:]], axis=1)
