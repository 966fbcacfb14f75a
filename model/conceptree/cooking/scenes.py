"""Which frames show cooking, and which are titles, cards and talking heads."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from conceptree.cooking.kitchen import instructs, names_a_dish
from conceptree.features.observed_video import ObservedVideo, Scenes
from conceptree.language.word_lists import lists_beside
from conceptree.observations.grid import Vectors

_LISTS = lists_beside(__file__)
OFF_TASK = tuple(_LISTS["off_task"])
ON_TASK = tuple(_LISTS["on_task"])
_SIGLIP_SCALE = 100  # turns its cosines into logits


class Thresholds(NamedTuple):
    clearly_off_task: float = 0.75  # a frame's probability: a shot with a doubt may be the work
    least_cooking: float = 1 / 8  # of a video's length, for it to count as a cooking video
    cutaway_seconds: float = 8.0  # a briefer look at a face does not end a step


THRESHOLDS = Thresholds()


def kitchen_scenes(observed: ObservedVideo, descriptions: Vectors) -> Scenes | None:
    """None unless the video shows cooking. `descriptions` are OFF_TASK + ON_TASK in SigLIP."""
    if not observed.has_siglip_frames:
        return None
    seen, edges = observed.observations, observed.edges
    shares = softmax(seen.embeddings @ descriptions.T * _SIGLIP_SCALE, axis=1)
    shows_none = shares[:, : len(OFF_TASK)].sum(1)
    cooking = (shows_none < THRESHOLDS.clearly_off_task) @ np.diff(edges)
    if cooking <= THRESHOLDS.least_cooking * observed.length:
        return None
    instructed = np.zeros(len(seen.times), bool)
    for line in seen.screen_text:
        instructed |= (line.start <= seen.times) & (seen.times < line.end) & instructs(line.text)
    off_task = np.maximum(shows_none * ~instructed, seen.times < _title_end(observed))
    stand_ins = np.arange(len(seen.times))
    for before, after in pairwise(np.flatnonzero(off_task < 0.5)):
        if edges[after] - edges[before + 1] <= min(THRESHOLDS.cutaway_seconds, observed.length / 6):
            stand_ins[before + 1 : after] = before
    return Scenes(off_task[stand_ins], shows_none * instructed, stand_ins)


def _title_end(observed: ObservedVideo) -> float:
    """A name that is on screen from the start, and soon gone, is the video's title."""
    for line in observed.observations.screen_text[:1]:
        brief = line.start < 1 and line.end <= min(THRESHOLDS.cutaway_seconds, observed.length / 10)
        if brief and names_a_dish(line.text):
            return line.end
    return 0.0
