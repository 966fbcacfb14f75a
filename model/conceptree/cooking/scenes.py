"""Which frames show cooking, and which are titles, cards and talking heads."""

from itertools import pairwise

import numpy as np
from scipy.special import softmax

from conceptree.cooking.kitchen import instructs, names_a_dish
from conceptree.features.observed_video import ObservedVideo, Scenes
from conceptree.observations.grid import Vectors

# What a video shows while no step is under way, and what it shows during one.
OFF_TASK = (
    "a close-up of a person's face talking to the camera",
    "a presenter talking in a studio",
    "a title card with large text",
    "a recipe's title written over an empty table",
    "a person biting into food with an open mouth",
    "a logo on a plain background",
    "a plain solid color",
    "a black screen",
    "a test pattern",
    "a screenshot of a computer screen",
    "a cartoon",
    "a street with buildings and cars",
    "a landscape",
    "an animal",
    "people playing sports",
    "people in an office or a classroom",
    "a person lying on the floor",
    "a musician on a stage",
    "a machine or a vehicle",
    "a person using tools in a workshop",
    "a living room",
)
ON_TASK = (
    "a person cooking in a kitchen",
    "hands preparing food",
    "food in a pan on a stove",
    "ingredients in a bowl",
    "food on a cutting board",
    "a plate of food",
    "a kitchen counter with a sink",
    "an open fridge or cupboard",
    "an oven",
)
_SIGLIP_SCALE = 100  # turns its cosines into logits
_CLEARLY_OFF_TASK = 0.75
_LEAST_COOKING = 1 / 8  # of a video's length, for it to count as a cooking video
_CUTAWAY_SECONDS = 8.0


def kitchen_scenes(observed: ObservedVideo, descriptions: Vectors) -> Scenes | None:
    """None unless the video shows cooking. `descriptions` are OFF_TASK + ON_TASK in SigLIP."""
    if not observed.has_siglip_frames:
        return None
    seen, edges = observed.observations, observed.edges
    shares = softmax(seen.embeddings @ descriptions.T * _SIGLIP_SCALE, axis=1)
    shows_none = shares[:, : len(OFF_TASK)].sum(1)
    if (shows_none < _CLEARLY_OFF_TASK) @ np.diff(edges) <= _LEAST_COOKING * observed.length:
        return None
    instructed = np.zeros(len(seen.times), bool)
    for line in seen.screen_text:
        instructed |= (line.start <= seen.times) & (seen.times < line.end) & instructs(line.text)
    off_task = np.maximum(shows_none * ~instructed, seen.times < _title_end(observed))
    stand_ins = np.arange(len(seen.times))
    for before, after in pairwise(np.flatnonzero(off_task < 0.5)):
        if edges[after] - edges[before + 1] <= min(_CUTAWAY_SECONDS, observed.length / 6):
            stand_ins[before + 1 : after] = before
    return Scenes(off_task[stand_ins], shows_none * instructed, stand_ins)


def _title_end(observed: ObservedVideo) -> float:
    """A name that is on screen from the start, and soon gone, is the video's title."""
    for line in observed.observations.screen_text[:1]:
        brief = line.start < 1 and line.end <= min(_CUTAWAY_SECONDS, observed.length / 10)
        if brief and names_a_dish(line.text):
            return line.end
    return 0.0
