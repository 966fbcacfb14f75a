"""Steps in speech on any subject: each begins with a sentence that turns to something new."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from conceptree.boundaries.grouping import extents, least_squares, runs_of
from conceptree.boundaries.lattice import Floats, log_normal
from conceptree.features.observed_video import ObservedVideo, Seconds
from conceptree.features.spoken_sentences import SpokenSentences
from conceptree.language import signposts
from conceptree.observations import grid


class Priors(NamedTuple):
    length: float = 0.56  # a step's usual seconds: this, times the video's to a power
    power: float = 0.79
    spread: float = 0.3  # of its log length
    least_iou: float = 0.4  # that a step is expected to have with the true one
    # The probabilities of greeting and of parting above which a sentence counts as such.
    intro: float = 0.35
    outro: float = 0.4
    # Log weights.
    penalty: float = 6.0  # for each step
    cohesion: float = 3.0
    role: float = 1.0  # the sentence turns to something, or instructs
    turn: float = 1.5  # for the reader's log odds that a chapter starts, where it gives any
    beside_turns: float = 0.67  # of cohesion, which those odds make partly redundant
    signpost: float = 2.0
    numbered: float = 4.0
    pause: float = 1.0
    picture: float = 2.0
    title: float = 4.0
    frame_cue: float = 0.2  # of the above, for the end of the intro
    # Limits.
    longest: int = 400  # parts in one step, which bounds the lattice
    glance: float = 5.0  # seconds on either side of a boundary, whose pictures are compared
    most_frame: float = 0.3  # of a video, that its intro or its outro may take
    shortest_frame: float = 15.0  # seconds: a briefer one joins its neighbour
    how_to: float = 0.3  # a sentence's mean probability of being an instruction
    lead_in: float = 8.0  # seconds of silence before a sentence, in which its title may be shown


PRIORS = Priors()


def topic_steps(
    observed: ObservedVideo,
    spoken: SpokenSentences,
    turns: Sequence[float],
    detail: float,
    count: int | None,
) -> Seconds:
    """A how-to's intro and outro are no steps. In a review or a lecture they are parts like any."""
    cues = _cues(observed, spoken)
    if turns:
        odds = logit(np.clip(turns[: len(spoken)], 0.005, 0.98))
        cues += PRIORS.turn * (odds - np.median(odds))
    edges = np.append(_starts(observed, spoken), observed.length)
    is_how_to = spoken.roles.instruction.mean() > PRIORS.how_to
    first, last = _body(spoken, cues)
    if edges[first] < PRIORS.shortest_frame and not is_how_to:
        first = 0
    if observed.length - edges[last] < PRIORS.shortest_frame and not is_how_to:
        last = len(spoken)
    if count and last - first < count:
        first, last = 0, len(spoken)
    edges[0] = 0
    usual = PRIORS.length * observed.length**PRIORS.power / detail
    share = PRIORS.beside_turns if turns else 1.0
    vectors = grid.centred(spoken.vectors)[first:last] * np.float32(share**0.5)
    steps = split(edges[first : last + 1], vectors, cues[first:last], usual, count)
    if is_how_to or count:
        return steps
    return np.array(list(pairwise(np.union1d(steps, [0, observed.length]))))


def split(
    edges: Floats, vectors: grid.Vectors, cues: Floats, usual: float, count: int | None
) -> Seconds:
    """Parts grouped into steps: of like `vectors`, starting where `cues` are high."""
    parts = len(vectors)
    count = count and min(count, parts)
    usual = (edges[-1] - edges[0]) / count if count else usual
    longest = min(parts, max(PRIORS.longest, 2 * parts // count if count else 0))
    scores = PRIORS.cohesion * least_squares(vectors, longest) + cues[:, None] - PRIORS.penalty
    scores += log_normal(extents(edges[:-1], edges[1:], longest), usual, PRIORS.spread)
    return np.array(list(pairwise(edges[runs_of(scores, PRIORS.least_iou, count)])))


def _cues(observed: ObservedVideo, spoken: SpokenSentences) -> Floats:
    """How much speaks for a step that starts with each sentence, its neighbours' meaning aside."""
    pauses = np.pad(spoken.spans[1:, 0] - spoken.spans[:-1, 1], (1, 0)).clip(min=0)
    longer = np.log1p(pauses) - np.log1p(np.median(pauses))
    cues = (
        PRIORS.signpost
        * np.array([signposts.turns(x.text, spoken.language) for x in spoken.sentences])
        + PRIORS.numbered * np.array([signposts.is_numbered(x.text) for x in spoken.sentences])
        + PRIORS.role * (spoken.roles.turn + spoken.roles.instruction)
        + PRIORS.pause * longer.clip(0, 2)
        + PRIORS.title * (_headings(observed, spoken) >= 0)
    )
    if observed.moves:
        at = spoken.spans[:, :1]
        before, after = (
            observed.pictures((at + side).clip(0, observed.length))
            for side in ([-PRIORS.glance, 0], [0, PRIORS.glance])
        )
        change = 1 - (before * after).sum(1)
        change[0] = np.median(change)
        unusual = (change - np.median(change)) / max(change.std(), observed.same_picture)
        cues += PRIORS.picture * unusual.clip(0, 2)
    return np.asarray(cues, np.float64)


def _headings(observed: ObservedVideo, spoken: SpokenSentences) -> Floats:
    """For each sentence, when text came on screen in the silence before it; else -1."""
    shown = np.full(len(spoken.spans), -1.0)
    for line in observed.observations.screen_text:
        n = int(np.searchsorted(spoken.spans[:, 0], line.start))
        leads_in = 0 < n < len(shown) and spoken.spans[n, 0] - line.start <= PRIORS.lead_in
        if leads_in and shown[n] < 0:
            shown[n] = max(line.start, spoken.spans[n - 1, 1])
    return shown


def _starts(observed: ObservedVideo, spoken: SpokenSentences) -> Floats:
    headings = _headings(observed, spoken)
    return np.where(headings >= 0, headings, spoken.spans[:, 0])


def _body(spoken: SpokenSentences, cues: Floats) -> tuple[int, int]:
    """The first sentence after the intro, and the first of the outro."""
    opens = np.pad((spoken.roles.opening - PRIORS.intro).cumsum(), (1, 0))[:-1]
    allowed = spoken.spans[:, 0] - spoken.spans[0, 0] <= PRIORS.most_frame * spoken.length
    first = int(np.where(allowed & (opens > 0), opens + PRIORS.frame_cue * cues, 0).argmax())
    closes = (spoken.roles.closing - PRIORS.outro)[::-1].cumsum()[::-1]
    allowed = spoken.spans[-1, 1] - spoken.spans[:, 0] <= PRIORS.most_frame * spoken.length
    allowed[: first + 1] = False
    return first, int(np.append(np.where(allowed, closes, -1), 0).argmax())
