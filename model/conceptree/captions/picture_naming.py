"""Captions from the picture alone. They name only what is clearly seen, and else say less."""

from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np
import torch

from conceptree.captions.captioned_step import CaptionedStep, spans_of
from conceptree.captions.picture_classifier import Kind, PictureClassifier
from conceptree.cooking.foods import FOODS, PLACES, UTENSILS
from conceptree.cooking.pantry import foods_in
from conceptree.core.caption import Caption, unnamed
from conceptree.core.hierarchy import Evidence
from conceptree.features.observed_video import ObservedVideo, Seconds
from conceptree.language.english import stems
from conceptree.observations.record import Observations

_THINGS = {*FOODS, *UTENSILS}


class Thresholds(NamedTuple):
    # The probability that a step's commentary would have the name, from which it is said. A thing
    # is often in view without being named there, so these are lower than the chance of being right.
    thing: float = 0.45
    place: float = 0.3
    act: float = 0.62
    # Common things such as water and flour are fairly probable in any bowl. So a less probable
    # thing is said only if it is also among those that SigLIP finds most like the picture.
    plausible: float = 0.2
    most_alike: int = 8
    second_thing: float = 0.25  # a caption is wrong if either food is, so the second needs more
    many_foods: int = 3  # a video that names so many is taken to name all that are not clearly seen


THRESHOLDS = Thresholds()


class Seen(NamedTuple):
    chance: float
    kind: Kind
    name: str


def seen_step(
    observed: ObservedVideo, classifier: PictureClassifier, actions: Seconds, doubted: set[str]
) -> CaptionedStep:
    spans = np.vstack([spans_of([actions]), actions])
    shown = torch.from_numpy(observed.pictures(spans)).to(classifier.mean.device)
    rows = zip(classifier(shown).tolist(), classifier.likeness(shown).tolist(), spans, strict=True)
    parent, *children = (
        _caption(classifier, _clearly_seen(classifier, p, z, doubted), span) for p, z, span in rows
    )
    return CaptionedStep(parent, actions, children)


def unmentioned(seen: Observations) -> set[str]:
    """The foods that a video leaves out while it names others, in its speech or on screen."""
    text = ". ".join(line.text for line in [*seen.transcript, *seen.screen_text])
    if len({food.head for food in foods_in(text)}) < THRESHOLDS.many_foods:
        return set()
    named = stems(text)
    return {food for food in FOODS if not stems(food) <= named}


def _clearly_seen(
    classifier: PictureClassifier, chances: list[float], likeness: list[float], doubted: set[str]
) -> list[Seen]:
    """At most two foods or one utensil, one vessel and one verb."""
    every = [Seen(p, *name) for p, name in zip(chances, classifier.config.names, strict=True)]
    things = [pair for pair in zip(likeness, every, strict=True) if pair[1].name in _THINGS]
    every = [x for x in every if x.kind != "thing" or x.name in _THINGS]
    alike = (each for _, each in nlargest(THRESHOLDS.most_alike, things))
    plausible = (x for x in alike if x.chance >= THRESHOLDS.plausible and x.name not in doubted)
    least = {"thing": THRESHOLDS.thing, "place": THRESHOLDS.place, "act": THRESHOLDS.act}
    clear = sorted({*plausible, *(x for x in every if x.chance >= least[x.kind])}, reverse=True)
    found = [x for kind in least for x in [x for x in clear if x.kind == kind][:1]]
    foods = [x for x in clear if x.kind == "thing" and x.name in FOODS][:2]
    if len(foods) == 2 and foods[0] in found and foods[1].chance >= THRESHOLDS.second_thing:
        found.append(foods[1])
    return found


def _caption(classifier: PictureClassifier, seen: list[Seen], span: Sequence[float]) -> Caption:
    """ "cut the onion", "chicken and rice in the pan", "mix", or nothing."""
    things = [x.name for x in seen if x.kind == "thing"]
    act, place = ("".join(x.name for x in seen if x.kind == kind) for kind in ("act", "place"))
    if act and not {*things} <= {*classifier.config.objects[act]}:
        act = ""  # "cut the water" is nonsense, however likely each word is
    if not {*things} <= {*FOODS}:
        place = ""
    if not things and act in ("add", "open", "read"):
        act = ""  # these say nothing without an object
    if not (said := [x for x in seen if x.name in (*things, act, place)]):
        return unnamed()
    thing = " and ".join(things)
    text = f"{act} the {thing}" if act and thing else act or thing
    if place:
        text = f"{text or 'food'} {'to' if act == 'add' else PLACES.get(place, 'in')} the {place}"
    names = ", ".join(x.name for x in said)
    evidence = Evidence(kind="picture", start=round(span[0], 3), end=round(span[1], 3), text=names)
    return Caption(text, "generated", min(x.chance for x in said), evidence=(evidence,))
