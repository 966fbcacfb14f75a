"""Every way to cut a row of cells into spans and gaps, as a semi-Markov random field.

`scores[end, n - 1]` is the log weight of the span of n cells that stops at `end`; a gap weighs 0.
Free, a path holds any number of spans. Guided by `Steps`, it holds one for each step, in order.
"""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Cuts = NDArray[np.int64]  # (spans, 2): start and end, in cells

SAMPLES = 200


class Steps(NamedTuple):
    """What each step of a commentary adds to a span's score."""

    evidence: Floats  # (steps, cells), summed over the span
    lengths: Floats  # (steps, longest span)


def log_normal(values: Floats, usual: float | Floats, spread: float) -> Floats:
    """Log weights, which are 0 at the usual value."""
    return np.asarray(-((np.log(values / usual) / spread) ** 2) / 2)


def length_prior(medians: Floats, spread: float, longest: int) -> Floats:
    """(steps, longest): a log-normal density over each step's length in cells."""
    sizes = np.arange(1.0, longest + 1)
    return np.asarray(log_normal(sizes, medians[:, None], spread) - np.log(sizes))


def marginals(scores: Floats) -> tuple[float, Floats]:
    """The log of all free paths' total weight, and its gradient: each span's probability."""
    sums, lengths = _layers(scores, None)
    forward = _forward(scores, sums, lengths, 0)
    return float(forward[1, -1]), _flow(scores, forward[1])


def free_consensus(scores: Floats, least_iou: float) -> tuple[Cuts, Floats]:
    """The spans that agree best with paths drawn from the field, and each one's expected IoU.

    The likeliest single path is a poor guess where boundaries are uncertain. A span is kept if
    its expected IoU with the nearest drawn span is over `least_iou`; at least one is.
    """
    return consensus(_draw(scores, None), len(scores) - 1, least_iou)


def consensus(drawn: NDArray[np.int64], cells: int, least_iou: float) -> tuple[Cuts, Floats]:
    """The same, of SAMPLES paths that are given as rows of (path, start, end)."""
    if not len(drawn):
        return np.array([[0, cells]]), np.zeros(1)
    spans = np.unique(drawn[:, 1:], axis=0)
    spans = spans[np.argsort(spans[:, 1], kind="stable")]
    agreement = _agreement(spans, drawn) / SAMPLES
    earlier = np.searchsorted(spans[:, 1], spans[:, 0], side="right")
    best = np.zeros(len(spans) + 1)
    for index in range(len(spans)):
        best[index + 1] = max(best[index], best[earlier[index]] + agreement[index] - least_iou)
    chosen, count = [], len(spans)
    while count:
        if best[count] > best[count - 1]:
            chosen.append(count - 1)
            count = earlier[count - 1]
        else:
            count -= 1
    chosen = chosen[::-1] or [int(agreement.argmax())]
    return spans[chosen], agreement[chosen]


def guided_consensus(scores: Floats, steps: Steps) -> tuple[Cuts, Floats]:
    """One span for each step, chosen likewise. There must be a cell for each."""
    drawn = _draw(scores, steps)[:, 1:].reshape(SAMPLES, -1, 2)[:, ::-1].swapaxes(0, 1).copy()
    paths = np.arange(SAMPLES)[:, None]
    agreement = np.array([_agreement(spans, np.hstack([paths, spans])) for spans in drawn])
    agreement /= SAMPLES  # (steps, samples)
    best, links = agreement[0], []
    for before, spans, gain in zip(drawn, drawn[1:], agreement[1:], strict=False):
        reachable = np.where(before[:, 1] <= spans[:, :1], best, -np.inf)
        links.append(reachable.argmax(1))
        best = reachable.max(1) + gain
    chosen = [int(best.argmax())]
    for link in reversed(links):
        chosen.insert(0, link[chosen[0]])
    each = np.arange(len(drawn))
    return drawn[each, chosen], agreement[each, chosen]


def steps_shown(scores: Floats, steps: Steps, omission: Floats) -> list[int]:
    """The steps on the best path, where leaving a step out scores its `omission`."""
    sums, lengths = _layers(scores, steps)
    ends = np.arange(len(scores))
    starts = ends[:, None] - np.arange(1, scores.shape[1] + 1)
    best = np.zeros(len(scores))
    history = []
    for evidence, length, omitted in zip(sums, lengths, omission, strict=True):
        ways = (
            np.where(starts >= 0, (best - evidence)[starts.clip(min=0)], -np.inf) + scores + length
        )
        ending = ways.max(1) + evidence
        placed = np.maximum.accumulate(ending)
        last_end = np.maximum.accumulate(np.where(ending == placed, ends, 0))
        start = starts[ends, ways.argmax(1)][last_end]
        history.append(np.where(placed > best + omitted, start, -1))
        best = np.maximum(placed, best + omitted)
    shown: list[int] = []
    end = len(scores) - 1
    for step in reversed(range(len(history))):
        if history[step][end] >= 0:
            shown.insert(0, step)
            end = history[step][end]
    return shown


def log_total(scores: Floats, steps: Steps) -> float:
    """The log of the total weight of all paths with one span for each step."""
    return float(_forward(scores, *_layers(scores, steps), 1)[-1, -1])


def span_totals(inside: Floats, at_edges: Floats, longest: int) -> Floats:
    """Scores made of what each cell in a span adds, and what each of its two edges adds."""
    sums = np.pad(inside.cumsum(), (1, 0))
    end = np.arange(len(sums))[:, None]
    start = (end - np.arange(1, longest + 1)).clip(min=0)
    return np.asarray(sums[end] - sums[start] + at_edges[end] + at_edges[start])


def _layers(scores: Floats, steps: Steps | None) -> tuple[Floats, Floats]:
    if steps is None:
        return np.zeros((1, len(scores))), np.zeros((1, scores.shape[1]))
    sums = np.pad(steps.evidence.cumsum(1, dtype=np.float64), ((0, 0), (1, 0)))
    return np.ascontiguousarray(sums), np.ascontiguousarray(steps.lengths, np.float64)


def _draw(scores: Floats, steps: Steps | None) -> NDArray[np.int64]:
    """Rows of (path, start, end), each path's last span first. Always the same for one input."""
    sums, lengths = _layers(scores, steps)
    advance = int(steps is not None)
    forward = _forward(scores, sums, lengths, advance)
    rows = _walk_back(scores, sums, lengths, advance, forward, np.random.default_rng(0))
    return np.array(rows, np.int64).reshape(-1, 3)


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _forward(scores: Floats, sums: Floats, lengths: Floats, advance: int) -> Floats:
    """forward[k, t]: the log weight of all ways to reach t in layer k. A span climbs `advance`."""
    forward = np.full((len(sums) + 1, len(scores)), -np.inf)
    forward[0] = 0.0
    forward[1 - advance, 0] = 0.0
    ways = np.empty(scores.shape[1])
    for k in range(1, len(forward)):
        for end in range(1, len(scores)):
            count = min(end, len(ways))
            top = forward[k, end - 1]
            for n in range(count):
                own = sums[k - 1, end] - sums[k - 1, end - n - 1] + lengths[k - 1, n]
                ways[n] = forward[k - advance, end - n - 1] + scores[end, n] + own
                top = max(top, ways[n])
            if top > -np.inf:
                total = np.exp(forward[k, end - 1] - top)
                for n in range(count):
                    if ways[n] > top - 20:
                        total += np.exp(ways[n] - top)
                forward[k, end] = top + np.log(total)
    return forward


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _flow(scores: Floats, forward: Floats) -> Floats:
    through = np.zeros(len(scores))
    through[-1] = 1.0
    probability = np.zeros_like(scores)
    for end in range(len(scores) - 1, 0, -1):
        through[end - 1] += through[end] * np.exp(forward[end - 1] - forward[end])
        for n in range(min(end, scores.shape[1])):
            share = forward[end - n - 1] + scores[end, n] - forward[end]
            if share > -20:
                probability[end, n] = through[end] * np.exp(share)
                through[end - n - 1] += probability[end, n]
    return probability


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _walk_back(
    scores: Floats,
    sums: Floats,
    lengths: Floats,
    advance: int,
    forward: Floats,
    random: np.random.Generator,
) -> list[tuple[int, int, int]]:
    rows = []
    for path in range(SAMPLES):
        k, end = len(sums), len(scores) - 1
        while k and end:
            left = random.random() - np.exp(forward[k, end - 1] - forward[k, end])
            start = end
            for n in range(min(end, scores.shape[1])):
                if left < 0:
                    break
                own = sums[k - 1, end] - sums[k - 1, end - n - 1] + lengths[k - 1, n]
                way = forward[k - advance, end - n - 1] + scores[end, n] + own
                if way > -np.inf:
                    left -= np.exp(way - forward[k, end])
                    start = end - n - 1
            if start == end:
                end -= 1
            else:
                rows.append((path, start, end))
                k, end = k - advance, start
    return rows


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _agreement(spans: Cuts, drawn: NDArray[np.int64]) -> Floats:
    """For each span, the sum over paths of its best IoU in that path."""
    total = np.zeros(len(spans))
    for index in range(len(spans)):
        best = np.zeros(SAMPLES)
        start, end = spans[index, 0], spans[index, 1]
        for row in range(len(drawn)):
            shared = min(end, drawn[row, 2]) - max(start, drawn[row, 1])
            if shared > 0:
                whole = max(end, drawn[row, 2]) - min(start, drawn[row, 1])
                best[drawn[row, 0]] = max(best[drawn[row, 0]], shared / whole)
        total[index] = best.sum()
    return total
