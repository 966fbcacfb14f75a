"""A stretch in which nothing new is seen or written joins its neighbour."""

from itertools import pairwise

import numpy as np

from conceptree.captions.caption import Caption, Family, is_learned
from conceptree.language.english import topics
from conceptree.language.kitchen import things

_FLICKER = 1.0  # seconds: what the picture seems to show for less is not said
_ANYTHING = topics("food")


def continues(before: Family, after: Family, brief: float) -> bool:
    """Whether two steps show the same, or one has only its picture and lasts less than `brief`."""
    pair = before, after
    kinds = {x.kind for family in pair for x in family.caption.evidence}
    if before.actions[-1, 1] != after.actions[0, 0] or not kinds <= {"picture", "screen"}:
        return False
    if any(is_learned(family.caption) for family in pair):
        return False
    slight = (x.caption.source != "screen" and np.ptp(x.actions) < brief for x in pair)
    return any(slight) or (len(kinds) == 1 and before.caption.text == after.caption.text)


def joined(before: Family, after: Family) -> Family:
    caption = max(before.caption, after.caption, key=_standing)
    spans = np.vstack([before.actions, after.actions])
    return without_repeats(Family(caption, spans, before.children + after.children))


def without_repeats(family: Family) -> Family:
    """Under a recipe's line or a summary, the picture may not bring in a thing of its own."""
    parent, spans, children = family
    if not children:
        return family
    worded = any(x.kind in ("recipe", "speech") for x in parent.evidence)
    firsts: list[int] = []
    for number, (child, (start, end)) in enumerate(zip(children, spans, strict=True)):
        doubtful = child.source == "generated" and (
            end - start < _FLICKER or (worded and things(child.text) - topics(parent.text))
        )
        new = not firsts or topics(child.text) - _ANYTHING - topics(children[firsts[-1]].text)
        if child.text and new and not doubtful:
            firsts.append(number)
    edges = [spans[0, 0], *spans[firsts[1:], 0], spans[-1, 1]]
    named = [children[first] for first in firsts] or [parent._replace(concept_type="")]
    parent = parent if parent.text else max(named, key=_standing)
    return Family(parent, np.array(list(pairwise(edges))), named)


def _standing(caption: Caption) -> tuple[bool, float]:
    return caption.source == "screen", caption.confidence
