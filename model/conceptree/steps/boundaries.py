"""Where a video's steps lie, and the actions within each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptree.steps import grid, lattice, narration
from conceptree.steps.footage import Footage, Seconds
from conceptree.steps.lattice import Floats
from conceptree.steps.segmenter import LONGEST, view_of
from conceptree.steps.similarity import cohesion

_PRICE = 0.24  # a span must expect this IoU: about half the score, which is where it pays
_SPEECH_PRICE = 0.3  # speech alone expects more than it gets
_FINER = 3.0  # low concepts are found as high ones are, on a grid this much finer
_MOST_CELLS = 3000
_SAME_STEP = 0.045  # in 1 - cosine between two spans' mean SigLIP frames, at detail 1
_SHORTEST = 0.75  # seconds


class Field(NamedTuple):
    """The model's opinion of every span on one grid."""

    cells: Seconds
    scores: Floats

    def seconds(self, cuts: lattice.Cuts) -> Seconds:
        return np.stack([self.cells[cuts[:, 0], 0], self.cells[cuts[:, 1] - 1, 1]], axis=1)


def field_of(footage: Footage, count: int) -> Field:
    """Picture and speech each give an opinion, and the two are averaged."""
    model, speech = footage.model, footage.speech
    cells = grid.even_spans(0, footage.length, min(count, _MOST_CELLS))
    opinions, weights = [], []
    if footage.moves:
        seen, frames = footage.cells(cells), len(footage.frames)
        opinions.append(
            model.picture.scores(view_of(seen, model.device)) + _steady_scores(seen, frames)
        )
        weights.append(1.0)
    if speech and footage.narration:
        content = speech.cover(cells) @ narration.phrase_content(speech, model.captioner.bridge)
        view = view_of(narration.speech_cells(speech, cells), model.device, content)
        opinions.append(model.speech.scores(view))
        weights.append(0.6 * footage.narration)
    if not opinions:
        return Field(cells, np.zeros((len(cells) + 1, LONGEST)))
    scores = np.average(opinions, axis=0, weights=weights)
    if footage.moves and footage.legible:
        off_task = footage.off_task(cells).astype(np.float64)
        frozen = _frozen(footage, cells) * (1 - 0.8 * footage.narration)
        # A title card is so steady that it takes a heavy cost to make it a gap.
        scores += lattice.span_totals(
            0.15 - 1.5 * off_task - 5 * (off_task > 0.8), -6 * frozen, LONGEST
        )
    return Field(cells, scores)


def _cell_count(footage: Footage, detail: float, finer: float = 1.0) -> int:
    """On a grid much finer than the frames, each frame would look like a concept of its own.

    That is as it should be for a first draft's steps, which have about one frame each.
    """
    count = grid.cell_count(footage.length, detail * finer)
    if footage.moves and footage.narration < 0.3:
        per_frame = 4.0 if footage.draft else 1.7 * finer**0.5
        return max(1, min(count, round(per_frame * detail * len(footage.frames))))
    return count


def _steady_scores(seen: grid.Vectors, frames: int) -> Floats:
    """The network learned from head cameras. Under a steady one, each change says more."""
    lag = max(1, round(len(seen) / frames))  # cells that share a frame are alike under any camera
    steadiness = (seen[lag:] * seen[:-lag]).sum() / max(len(seen) - lag, 1)
    return float(np.interp(steadiness, (0.65, 0.9), (0, 4))) * (cohesion(seen, LONGEST) - 1.5)


def find_steps(footage: Footage, detail: float) -> Seconds:
    field = field_of(footage, _cell_count(footage, detail))
    if not field.scores.any():
        return np.array([[0, footage.length]])
    price = _PRICE if footage.moves else _SPEECH_PRICE
    steps = settled(footage, field.seconds(lattice.free_consensus(field.scores, price)[0]))
    working = footage.off_task(steps) < 0.8
    # A parting shot of under a second is no step.
    working[-1] &= steps[-1, 1] - steps[-1, 0] >= min(1.0, footage.length / 20)
    if working.any():
        steps = steps[working]
    return _headed(footage, _distinct(footage, steps, _SAME_STEP / detail))


def find_actions(footage: Footage, steps: Seconds, detail: float) -> list[Seconds]:
    """Each step, tiled."""
    field = field_of(footage, _cell_count(footage, detail, _FINER))
    size = footage.length / len(field.cells)
    scores = field.scores + 2.0 * np.arange(1, LONGEST + 1)  # no cell is left out
    actions = []
    for start, end in steps:
        first, last = round(start / size), round(end / size)
        edges = [start]
        if last - first > 1 and field.scores.any():
            cuts, _ = lattice.free_consensus(scores[first : last + 1], 0.15)
            inner = (first + (cuts[1:, 0] + cuts[:-1, 1]) / 2) * size
            for edge in _snapped(footage, inner):
                if min(edge - edges[-1], end - edge) >= _SHORTEST:
                    edges.append(edge)
        tiles = np.array([edges, [*edges[1:], end]]).T
        actions.append(_distinct(footage, tiles, _SAME_STEP / detail / 1.5))
    return actions


def settled(footage: Footage, steps: Seconds) -> Seconds:
    """Close the gaps in which the work goes on, and move each boundary to a cut that is near."""
    edges = np.concatenate([[0], steps.ravel(), [footage.length]])
    gaps = edges.reshape(-1, 2)  # before, between and after the steps: a view
    closed = np.diff(gaps)[:, 0] < _SHORTEST
    if footage.legible and footage.moves:
        closed |= (footage.off_task(gaps) < 0.5) & ~_chatter(footage, gaps)
    for index in np.flatnonzero(closed):
        if index in (0, len(steps)):
            gaps[index] = gaps[index, 0 if index == 0 else 1]
        else:
            gaps[index] = _best_split(footage, steps[index - 1], steps[index])
    moved = _snapped(footage, edges[1:-1]).reshape(-1, 2)
    # Two boundaries may have met at one cut, and no step may vanish.
    collapsed = np.diff(moved)[:, 0] < np.diff(edges[1:-1].reshape(-1, 2))[:, 0] / 2
    stay = np.isin(moved, moved[collapsed])
    return np.where(stay, edges[1:-1].reshape(-1, 2), moved)


def _chatter(footage: Footage, gaps: Seconds) -> NDArray[np.bool_]:
    """Whether each gap is a long stretch of talk."""
    if footage.speech is None or footage.narration < 0.3:
        return np.zeros(len(gaps), bool)
    return np.asarray((footage.speech.cover(gaps).sum(1) > 0.5) & (np.diff(gaps)[:, 0] > 5))


def _best_split(footage: Footage, before: Floats, after: Floats) -> float:
    """The moment in the gap between two steps that gives each the frames that resemble it."""
    if after[0] - before[1] < 1e-6 or not footage.moves:
        return float(before[1] + after[0]) / 2
    slices = grid.even_spans(before[1], after[0], 24)
    first, second = footage.pictures(np.array([before, after]))
    leaning = np.pad((footage.pictures(slices) @ (first - second)).cumsum(), (1, 0))
    return float(np.append(slices[:, 0], after[0])[leaning.argmax()])


def _snapped(footage: Footage, times: Floats) -> Floats:
    cuts = np.array([0, *footage.observations.cuts, footage.length])
    reach = max(0.75, footage.length / grid.cell_count(footage.length))
    nearest = cuts[np.abs(times[:, None] - cuts).argmin(1)]
    return np.where(np.abs(nearest - times) <= reach, nearest, times)


def _frozen(footage: Footage, cells: Seconds) -> Floats:
    """At each cell's edge, from 0 to 1: the picture is the same on both sides."""
    edges, reach = cells[1:, :1], max(1.0, cells[0, 1])
    before, after = (
        footage.pictures((edges + side).clip(0, footage.length))
        for side in ([-reach, 0], [0, reach])
    )
    return np.pad(np.exp(-((1 - (before * after).sum(1)) / footage.same_picture)), 1).astype(
        np.float64
    )


def _headed(footage: Footage, steps: Seconds) -> Seconds:
    """A card that gives an instruction is the heading of the footage that follows it."""
    if not footage.legible:
        return steps
    cards = footage.is_card(steps)
    joined = np.flatnonzero(cards[:-1] & ~cards[1:] & (steps[:-1, 1] == steps[1:, 0]))
    return np.stack([np.delete(steps[:, 0], joined + 1), np.delete(steps[:, 1], joined)], axis=1)


def _distinct(footage: Footage, spans: Seconds, least_change: float) -> Seconds:
    """Join neighbours that look the same, unless speech may be what tells them apart."""
    if not footage.moves or footage.narration > 0.3:
        return spans
    while len(spans) > 1:
        pictures = footage.pictures(spans)
        change = 1 - (pictures[1:] * pictures[:-1]).sum(1)
        change[spans[1:, 0] > spans[:-1, 1]] = np.inf
        index = change.argmin()
        if change[index] >= (least_change if footage.legible else footage.same_picture):
            break
        joined = [spans[index, 0], spans[index + 1, 1]]
        spans = np.vstack([spans[:index], joined, spans[index + 2 :]])
    return spans
