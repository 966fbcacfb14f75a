"""Steps in speech on any subject: each begins with a sentence that turns to something new."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from conceptree.boundaries.grouping import least_squares, runs_of, usual_lengths
from conceptree.boundaries.lattice import Floats
from conceptree.language import signposts
from conceptree.observations import grid
from conceptree.observations.footage import Footage, Seconds
from conceptree.observations.talk import Talk


class Priors(NamedTuple):
    length: float = 0.56  # a step's usual seconds: this, times the video's to a power
    power: float = 0.79
    spread: float = 0.35  # of its log length
    least_iou: float = 0.4  # that a step is expected to have with the true one
    # The probabilities of greeting and of parting above which a sentence counts as such.
    intro: float = 0.35
    outro: float = 0.4
    # The rest are log weights.
    penalty: float = 6.0  # for each step
    cohesion: float = 3.0
    role: float = 1.0  # the sentence turns to something, or instructs
    signpost: float = 2.0
    numbered: float = 4.0
    pause: float = 1.0
    picture: float = 2.0
    title: float = 4.0
    frame_cue: float = 0.2  # of the above, for the end of the intro


PRIORS = Priors()
_LONGEST = 400  # parts in one step
_GLANCE = 5.0  # seconds on either side of a boundary, whose pictures are compared
_MOST_FRAME = 0.3  # of a video, that its intro or its outro may take
_SHORTEST_FRAME = 15.0  # seconds: a briefer one joins its neighbour
_HOW_TO = 0.3  # a sentence's mean probability of being an instruction
_LEAD_IN = 8.0  # seconds of silence before a sentence, in which its step's title may be shown


def topic_steps(footage: Footage, talk: Talk, detail: float, count: int | None) -> Seconds:
    """A how-to's intro and outro are no steps. In a review or a lecture they are parts like any."""
    cues = _cues(footage, talk)
    edges = np.append(_starts(footage, talk), footage.length)
    is_how_to = talk.roles.instruction.mean() > _HOW_TO
    first, last = _body(talk, cues)
    if edges[first] < _SHORTEST_FRAME and not is_how_to:
        first = 0
    if footage.length - edges[last] < _SHORTEST_FRAME and not is_how_to:
        last = len(talk)
    if count and last - first < count:
        first, last = 0, len(talk)
    edges[0] = 0
    usual = PRIORS.length * footage.length**PRIORS.power / detail
    vectors = grid.centred(talk.vectors)[first:last]
    steps = split(edges[first : last + 1], vectors, cues[first:last], usual, count)
    if is_how_to or count:
        return steps
    return np.array(list(pairwise(np.union1d(steps, [0, footage.length]))))


def split(
    edges: Floats, vectors: grid.Vectors, cues: Floats, usual: float, count: int | None
) -> Seconds:
    """Parts grouped into steps: of like `vectors`, starting where `cues` are high."""
    parts = len(vectors)
    count = count and min(count, parts)
    usual = (edges[-1] - edges[0]) / count if count else usual
    longest = min(parts, max(_LONGEST, 2 * parts // count if count else 0))
    scores = PRIORS.cohesion * least_squares(vectors, longest) + cues[:, None] - PRIORS.penalty
    scores += usual_lengths(edges, longest, usual, PRIORS.spread)
    return np.array(list(pairwise(edges[runs_of(scores, PRIORS.least_iou, count)])))


def _cues(footage: Footage, talk: Talk) -> Floats:
    """How much speaks for a step that starts with each sentence, its neighbours' meaning aside."""
    pauses = np.pad(talk.spans[1:, 0] - talk.spans[:-1, 1], (1, 0)).clip(min=0)
    longer = np.log1p(pauses) - np.log1p(np.median(pauses))
    cues = (
        PRIORS.signpost * np.array([signposts.turns(x.text, talk.language) for x in talk.sentences])
        + PRIORS.numbered * np.array([signposts.is_numbered(x.text) for x in talk.sentences])
        + PRIORS.role * (talk.roles.turn + talk.roles.instruction)
        + PRIORS.pause * longer.clip(0, 2)
        + PRIORS.title * (_headings(footage, talk) >= 0)
    )
    if footage.moves:
        at = talk.spans[:, :1]
        before, after = (
            footage.pictures((at + side).clip(0, footage.length))
            for side in ([-_GLANCE, 0], [0, _GLANCE])
        )
        change = 1 - (before * after).sum(1)
        change[0] = np.median(change)
        unusual = (change - np.median(change)) / max(change.std(), footage.same_picture)
        cues += PRIORS.picture * unusual.clip(0, 2)
    return np.asarray(cues, np.float64)


def _headings(footage: Footage, talk: Talk) -> Floats:
    """For each sentence, when text came on screen in the silence before it; else -1."""
    shown = np.full(len(talk.spans), -1.0)
    for line in footage.observations.screen_text:
        n = int(np.searchsorted(talk.spans[:, 0], line.start))
        if 0 < n < len(shown) and talk.spans[n, 0] - line.start <= _LEAD_IN and shown[n] < 0:
            shown[n] = max(line.start, talk.spans[n - 1, 1])
    return shown


def _starts(footage: Footage, talk: Talk) -> Floats:
    headings = _headings(footage, talk)
    return np.where(headings >= 0, headings, talk.spans[:, 0])


def _body(talk: Talk, cues: Floats) -> tuple[int, int]:
    """The first sentence after the intro, and the first of the outro."""
    opens = np.pad((talk.roles.opening - PRIORS.intro).cumsum(), (1, 0))[:-1]
    allowed = talk.spans[:, 0] - talk.spans[0, 0] <= _MOST_FRAME * talk.length
    first = int(np.where(allowed & (opens > 0), opens + PRIORS.frame_cue * cues, 0).argmax())
    closes = (talk.roles.closing - PRIORS.outro)[::-1].cumsum()[::-1]
    allowed = talk.spans[-1, 1] - talk.spans[:, 0] <= _MOST_FRAME * talk.length
    allowed[: first + 1] = False
    return first, int(np.append(np.where(allowed, closes, -1), 0).argmax())
