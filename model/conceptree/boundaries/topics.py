"""Steps in speech on any subject: each begins with a sentence that turns to something new."""

from typing import NamedTuple

import numpy as np

from conceptree.boundaries.lattice import Floats
from conceptree.observations import grid
from conceptree.observations.footage import Footage, Seconds
from conceptree.observations.talk import Talk


class Priors(NamedTuple):
    """All but the first two are log weights."""

    length: float = 2.4  # a step's usual seconds, over the square root of the video's
    spread: float = 0.6  # of its log length
    cohesion: float = 1.5
    price: float = 2.0
    turn: float = 2.0
    signpost: float = 1.0
    pause: float = 0.5
    intro: float = 0.35
    outro: float = 0.35
    frame_cue: float = 0.2


PRIORS = Priors()
_LONGEST = 400  # parts in one step
_PICTURE, _TITLE = 1.0, 2.0
_GLANCE = 5.0  # seconds on either side of a boundary, whose pictures are compared
_MOST_FRAME = 0.3  # of a video, that its intro or its outro may take
_LEAD_IN = 8.0  # seconds of silence before a sentence, in which its step's title may be shown


def topic_steps(footage: Footage, talk: Talk, detail: float, count: int | None) -> Seconds:
    """The intro and the outro are gaps."""
    cues = _cues(footage, talk)
    first, last = _body(talk, cues)
    if count and last - first < count:
        first, last = 0, len(cues)
    starts = _starts(footage, talk)
    edges = np.append(starts, footage.length)[first : last + 1]
    if first == 0:
        edges[0] = 0
    usual = PRIORS.length * footage.length**0.5 / detail
    vectors = grid.centred(talk.vectors)[first:last]
    return split(edges, vectors, cues[first:last], usual, count)


def split(
    edges: Floats, vectors: grid.Vectors, cues: Floats, usual: float, count: int | None
) -> Seconds:
    """The best way to group parts into steps: of like `vectors`, starting where `cues` are high."""
    parts = len(vectors)
    count = count and min(count, parts)
    usual = (edges[-1] - edges[0]) / count if count else usual
    longest = min(parts, max(_LONGEST, 2 * parts // count if count else 0))
    sums = np.pad(vectors.cumsum(0, dtype=np.float64), ((1, 0), (0, 0)))
    # Row k holds the best ways with k steps. With a free count, every way shares one row.
    best = np.full((count + 1 if count else 1, parts + 1), -np.inf)
    best[0, 0] = 0
    links = np.zeros(best.shape, int)
    before, after = (slice(-1), slice(1, None)) if count else (slice(1), slice(1))
    for end in range(1, parts + 1):
        starts = np.arange(max(0, end - longest), end)
        alike = ((sums[end] - sums[starts]) ** 2).sum(1) / (end - starts)
        stretch = np.log((edges[end] - edges[starts]).clip(min=1e-3) / usual) / PRIORS.spread
        gains = PRIORS.cohesion * alike + cues[starts] - stretch**2 / 2 - PRIORS.price
        ways = best[before][:, starts] + gains
        best[after, end], links[after, end] = ways.max(1), starts[ways.argmax(1)]
    cuts, row = [parts], count or 0
    while cuts[0]:
        cuts.insert(0, links[row, cuts[0]])
        row = max(row - 1, 0)
    return np.stack([edges[cuts[:-1]], edges[cuts[1:]]], axis=1)


def _cues(footage: Footage, talk: Talk) -> Floats:
    """How much speaks for a step that starts with each sentence, its neighbours' meaning aside."""
    pauses = np.pad(talk.spans[1:, 0] - talk.spans[:-1, 1], (1, 0)).clip(min=0)
    longer = np.log1p(pauses) - np.log1p(np.median(pauses))
    cues = PRIORS.turn * talk.roles.turn + PRIORS.signpost * talk.signposted
    cues = cues + PRIORS.pause * longer.clip(0, 2) + _TITLE * (_headings(footage, talk) >= 0)
    if footage.moves:
        at = talk.spans[:, :1]
        before, after = (
            footage.pictures((at + side).clip(0, footage.length))
            for side in ([-_GLANCE, 0], [0, _GLANCE])
        )
        change = 1 - (before * after).sum(1)
        change[0] = np.median(change)
        unusual = (change - np.median(change)) / max(change.std(), footage.same_picture)
        cues += _PICTURE * unusual.clip(0, 2)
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
