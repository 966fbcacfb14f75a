"""Captions from the picture alone. They name only what is clearly seen, and else say less."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from conceptree.captions.caption import Caption, Family, spans_of, unnamed
from conceptree.captions.captioner import OBSERVATIONS_PER_LOW, Captioner
from conceptree.captions.sight import Kind, Sight
from conceptree.cooking.foods import ACTS, FOODS, PLACES
from conceptree.core.hierarchy import Evidence, Level
from conceptree.observations import grid
from conceptree.observations.footage import Footage, Seconds

# The probability that a step's commentary would have the name, from which it is said. A thing is
# often in view without being named there, so these are lower than the chance of being right.
_CLEAR: dict[Kind, float] = {"thing": 0.45, "place": 0.3, "act": 0.55}
_CIR_WEIGHT = 0.25  # of its verb, beside the Sight's


def seen_families(
    footage: Footage, captioner: Captioner, sight: Sight, actions: Sequence[Seconds]
) -> list[Family]:
    lows = np.concatenate(actions)

    def pictures(spans: Seconds) -> Tensor:
        return torch.from_numpy(footage.pictures(spans)).to(sight.mean.device)

    parts = np.concatenate([grid.even_spans(a, b, OBSERVATIONS_PER_LOW) for a, b in lows])
    concepts = captioner.concepts(pictures(parts), [len(each) for each in actions])

    def captions(spans: Seconds, vectors: Tensor, level: Level) -> list[Caption]:
        chances = sight(pictures(spans))
        acts = [n for n, (kind, _) in enumerate(sight.config.names) if kind == "act"]
        groups = [ACTS.get(name, []) for kind, name in sight.config.names if kind == "act"]
        chances[:, acts] = chances[:, acts].lerp(
            captioner.first_words(vectors, level, groups), _CIR_WEIGHT
        )
        return [_caption(sight, *pair) for pair in zip(chances.tolist(), spans, strict=True)]

    parents = captions(spans_of(actions), concepts.high.values[0], "high")
    children = iter(captions(lows, concepts.low.values[0], "low"))
    return [
        Family(parent, spans, [next(children) for _ in spans])
        for parent, spans in zip(parents, actions, strict=True)
    ]


def _caption(sight: Sight, chances: list[float], span: Sequence[float]) -> Caption:
    """ "cut the onion", "chicken in the pan", "mix", or nothing."""
    best: dict[Kind, tuple[str, float]] = {}
    for chance, (kind, name) in sorted(zip(chances, sight.config.names, strict=True)):
        if chance >= _CLEAR[kind]:
            best[kind] = name, chance
    if (
        "thing" in best
        and "act" in best
        and best["thing"][0] not in sight.config.objects[best["act"][0]]
    ):
        del best["act"]  # "cut the water" is nonsense, however likely each word is
    if "thing" in best and best["thing"][0] not in FOODS:
        best.pop("place", None)
    if "thing" not in best and best.get("act", ("",))[0] in ("add", "open", "read"):
        del best["act"]  # these say nothing without an object
    if not best:
        return unnamed()
    act, thing, place = (best.get(kind, ("",))[0] for kind in ("act", "thing", "place"))
    text = f"{act} the {thing}" if act and thing else act or thing
    if place:
        text = f"{text or 'food'} {'to' if act == 'add' else PLACES.get(place, 'in')} the {place}"
    seen = ", ".join(name for name, _ in best.values())
    evidence = Evidence(kind="picture", start=round(span[0], 3), end=round(span[1], 3), text=seen)
    return Caption(text, "generated", min(x for _, x in best.values()), evidence=(evidence,))
