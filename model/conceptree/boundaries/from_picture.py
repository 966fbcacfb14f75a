"""Where a video's steps lie, and the actions within each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptree.boundaries import lattice
from conceptree.boundaries.lattice import Floats
from conceptree.boundaries.segmenter import LONGEST, Segmenter, view_of
from conceptree.boundaries.similarity import cohesion
from conceptree.features.observed_video import ObservedVideo, Seconds
from conceptree.observations import grid


class Thresholds(NamedTuple):
    # The IoU with the true span that one must expect, to be kept.
    least_iou: float = 0.24  # about half the score, so keeping a step breaks even
    least_iou_by_speech: float = 0.3  # speech alone expects more than it gets
    least_iou_of_action: float = 0.15  # lower, since actions must tile their step
    # The grid.
    finer: float = 3.0  # low concepts are found as high ones are, on a grid this much finer
    most_cells: int = 3000  # bounds the lattice's time and memory
    cells_per_frame: float = 1.7  # with more, each frame would look like a concept of its own
    # In 1 - cosine between mean SigLIP frames, at detail 1: neighbours that differ less are one.
    same_step: float = 0.045
    same_action: float = 0.03
    # Seconds.
    shortest: float = 0.75  # a briefer action or gap cannot be watched by itself
    long_talk: float = 5.0  # a briefer gap is part of the work, though someone talks
    # Shares.
    narrated: float = 0.3  # of full narration, from which speech may part steps that look the same
    mostly_off_task: float = 0.8  # of a span's frames, for it to be a title and no step
    idle_gap: float = 0.5  # of a gap, that must be off the task or talk for it to stay open
    speech_thaws: float = 0.8  # of `frozen_penalty`, which full narration lifts
    # Log weights. A title card is so steady that it takes a heavy penalty to make it a gap.
    work_bonus: float = 0.15  # for each cell of a span, since most of a video is work
    off_task_penalty: float = 1.5  # for each cell, times its share of titles and talking heads
    title_penalty: float = 5.0  # for each cell that is mostly those
    frozen_penalty: float = 6.0  # for a boundary at which the picture does not change
    tiling_bonus: float = 2.0  # for each cell of an action, so that none is left out
    sparse_weight: float = 4.0  # of cohesion, for each factor of e by which frames are too few
    steady_weight: float = 4.0  # of cohesion, under a steady camera, where each change says more
    usual_cohesion: float = 1.5  # is taken off, lest that weight favour many short spans
    # The cosines between neighbouring cells, between which that weight grows from nothing.
    shaky: float = 0.65
    steady: float = 0.9


THRESHOLDS = Thresholds()


class SpanScores(NamedTuple):
    """The model's opinion of every span on one grid."""

    cells: Seconds
    scores: Floats

    def seconds(self, cuts: lattice.Cuts) -> Seconds:
        return np.stack([self.cells[cuts[:, 0], 0], self.cells[cuts[:, 1] - 1, 1]], axis=1)


def span_scores(observed: ObservedVideo, model: Segmenter, count: int) -> SpanScores:
    """With no picture that moves, every span is as good as another."""
    cells = grid.even_spans(0, observed.length, min(count, THRESHOLDS.most_cells))
    if not observed.moves:
        return SpanScores(cells, np.zeros((len(cells) + 1, LONGEST)))
    seen = observed.cells(cells)
    scores = model.scores(view_of(seen, model.device)) + _steady_scores(seen, len(observed.frames))
    if observed.has_siglip_frames:
        off_task = observed.off_task(cells).astype(np.float64)
        frozen = _frozen(observed, cells) * (1 - THRESHOLDS.speech_thaws * observed.narration)
        titles = off_task > THRESHOLDS.mostly_off_task
        inside = THRESHOLDS.work_bonus - THRESHOLDS.off_task_penalty * off_task
        inside -= THRESHOLDS.title_penalty * titles
        scores += lattice.span_totals(inside, -THRESHOLDS.frozen_penalty * frozen, LONGEST)
    return SpanScores(cells, scores)


def _cell_count(observed: ObservedVideo, detail: float, finer: float = 1.0) -> int:
    """On a grid much finer than the frames, each frame would look like a concept of its own."""
    count = grid.cell_count(observed.length, detail * finer)
    if observed.moves and observed.narration < THRESHOLDS.narrated:
        per_frame = THRESHOLDS.cells_per_frame * finer**0.5
        return max(1, min(count, round(per_frame * detail * len(observed.frames))))
    return count


def _sparse_scores(observed: ObservedVideo, cells: Seconds, detail: float) -> Floats | float:
    """The network expects a step every 20 cells, so on a grid that few frames have made coarse
    it finds too few. The coarser, the more a span gains by how well it explains its frames.
    """
    wanted = min(grid.cell_count(observed.length, detail), THRESHOLDS.most_cells)
    if len(cells) >= wanted:
        return 0.0
    explained = cohesion(observed.cells(cells), LONGEST) / (THRESHOLDS.cells_per_frame * detail)
    return THRESHOLDS.sparse_weight * float(np.log(wanted / len(cells))) * explained


def _steady_scores(seen: grid.Vectors, frames: int) -> Floats:
    """The network learned from head cameras. Under a steady one, each change says more."""
    lag = max(1, round(len(seen) / frames))  # cells that share a frame are alike under any camera
    steadiness = (seen[lag:] * seen[:-lag]).sum() / max(len(seen) - lag, 1)
    ramp = (THRESHOLDS.shaky, THRESHOLDS.steady), (0, THRESHOLDS.steady_weight)
    return float(np.interp(steadiness, *ramp)) * (
        cohesion(seen, LONGEST) - THRESHOLDS.usual_cohesion
    )


def find_steps(observed: ObservedVideo, model: Segmenter, detail: float) -> Seconds:
    scored = span_scores(observed, model, _cell_count(observed, detail))
    if not scored.scores.any():
        return np.array([[0, observed.length]])
    scored.scores[:] += _sparse_scores(observed, scored.cells, detail)
    least = THRESHOLDS.least_iou if observed.moves else THRESHOLDS.least_iou_by_speech
    steps = settled(observed, scored.seconds(lattice.free_consensus(scored.scores, least)[0]))
    working = observed.off_task(steps) < THRESHOLDS.mostly_off_task
    # A parting shot of under a second is no step.
    working[-1] &= steps[-1, 1] - steps[-1, 0] >= min(1.0, observed.length / 20)
    if working.any():
        steps = steps[working]
    return _headed(observed, _distinct(observed, steps, THRESHOLDS.same_step / detail))


def find_actions(
    observed: ObservedVideo, model: Segmenter, steps: Seconds, detail: float
) -> list[Seconds]:
    """Each step, tiled."""
    scored = span_scores(observed, model, _cell_count(observed, detail, THRESHOLDS.finer))
    size = observed.length / len(scored.cells)
    scores = scored.scores + THRESHOLDS.tiling_bonus * np.arange(1, LONGEST + 1)
    actions = []
    for start, end in steps:
        first, last = round(start / size), round(end / size)
        edges = [start]
        if last - first > 1 and scored.scores.any():
            within = scores[first : last + 1]
            cuts, _ = lattice.free_consensus(within, THRESHOLDS.least_iou_of_action)
            inner = (first + (cuts[1:, 0] + cuts[:-1, 1]) / 2) * size
            for edge in snapped(observed, inner):
                if min(edge - edges[-1], end - edge) >= THRESHOLDS.shortest:
                    edges.append(edge)
        tiles = np.array([edges, [*edges[1:], end]]).T
        actions.append(_distinct(observed, tiles, THRESHOLDS.same_action / detail))
    return actions


def settled(observed: ObservedVideo, steps: Seconds) -> Seconds:
    """Close the gaps in which the work goes on, and move each boundary to a cut that is near."""
    edges = np.concatenate([[0], steps.ravel(), [observed.length]])
    gaps = edges.reshape(-1, 2)  # before, between and after the steps: a view
    closed = np.diff(gaps)[:, 0] < THRESHOLDS.shortest
    if observed.has_siglip_frames and observed.moves:
        closed |= (observed.off_task(gaps) < THRESHOLDS.idle_gap) & ~_chatter(observed, gaps)
    for index in np.flatnonzero(closed):
        if index in (0, len(steps)):
            gaps[index] = gaps[index, 0 if index == 0 else 1]
        else:
            gaps[index] = _best_split(observed, steps[index - 1], steps[index])
    moved = snapped(observed, edges[1:-1]).reshape(-1, 2)
    # Two boundaries may have met at one cut, and no step may vanish.
    collapsed = np.diff(moved)[:, 0] < np.diff(edges[1:-1].reshape(-1, 2))[:, 0] / 2
    stay = np.isin(moved, moved[collapsed])
    return np.where(stay, edges[1:-1].reshape(-1, 2), moved)


def _chatter(observed: ObservedVideo, gaps: Seconds) -> NDArray[np.bool_]:
    """Whether each gap is a long stretch of talk."""
    if observed.narration < THRESHOLDS.narrated:
        return np.zeros(len(gaps), bool)
    talked = np.array([observed.spoken_share(*gap) for gap in gaps]) > THRESHOLDS.idle_gap
    return np.asarray(talked & (np.diff(gaps)[:, 0] > THRESHOLDS.long_talk))


def _best_split(observed: ObservedVideo, before: Floats, after: Floats) -> float:
    """The moment in the gap between two steps that gives each the frames that resemble it."""
    if after[0] - before[1] < 1e-6 or not observed.moves:
        return float(before[1] + after[0]) / 2
    slices = grid.even_spans(before[1], after[0], 24)
    first, second = observed.pictures(np.array([before, after]))
    leaning = np.pad((observed.pictures(slices) @ (first - second)).cumsum(), (1, 0))
    return float(np.append(slices[:, 0], after[0])[leaning.argmax()])


def snapped(observed: ObservedVideo, times: Floats) -> Floats:
    cuts = np.array([0, *observed.observations.cuts, observed.length])
    reach = max(THRESHOLDS.shortest, observed.length / grid.cell_count(observed.length))
    nearest = cuts[np.abs(times[:, None] - cuts).argmin(1)]
    return np.where(np.abs(nearest - times) <= reach, nearest, times)


def _frozen(observed: ObservedVideo, cells: Seconds) -> Floats:
    """At each cell's edge, from 0 to 1: the picture is the same on both sides."""
    edges, reach = cells[1:, :1], max(1.0, cells[0, 1])
    before, after = (
        observed.pictures((edges + side).clip(0, observed.length))
        for side in ([-reach, 0], [0, reach])
    )
    return np.pad(np.exp(-((1 - (before * after).sum(1)) / observed.same_picture)), 1).astype(
        np.float64
    )


def _headed(observed: ObservedVideo, steps: Seconds) -> Seconds:
    """A card that gives an instruction is the heading of the footage that follows it."""
    cards = observed.is_card(steps)
    joined = np.flatnonzero(cards[:-1] & ~cards[1:] & (steps[:-1, 1] == steps[1:, 0]))
    return np.stack([np.delete(steps[:, 0], joined + 1), np.delete(steps[:, 1], joined)], axis=1)


def _distinct(observed: ObservedVideo, spans: Seconds, least_change: float) -> Seconds:
    """Join neighbours that look the same, unless speech may be what tells them apart."""
    if not observed.moves or observed.narration > THRESHOLDS.narrated:
        return spans
    while len(spans) > 1:
        pictures = observed.pictures(spans)
        change = 1 - (pictures[1:] * pictures[:-1]).sum(1)
        change[spans[1:, 0] > spans[:-1, 1]] = np.inf
        index = change.argmin()
        if change[index] >= (least_change if observed.has_siglip_frames else observed.same_picture):
            break
        joined = [spans[index, 0], spans[index + 1, 1]]
        spans = np.vstack([spans[:index], joined, spans[index + 2 :]])
    return spans
