"""A stretch in which nothing new is seen, written or told joins its neighbour."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from conceptree.captions.captioned_step import CaptionedStep
from conceptree.cooking.kitchen import things
from conceptree.core.caption import Caption, evidence_of, is_learned
from conceptree.language.english import stems
from conceptree.reading.instructions import ToldAction
from conceptree.reading.records import GET

_ANYTHING = stems("food")


class Thresholds(NamedTuple):
    flicker: float = 1.0  # seconds: what the picture seems to show for less is not said
    long_video: float = 120.0  # seconds, from which a video is told more coarsely
    # Words of actions that are joined: a longer caption is not read at a glance.
    most_words: int = 14
    most_in_a_long_video: int = 20


THRESHOLDS = Thresholds()


def by_sentence(told: Sequence[ToldAction], length: float, detail: float) -> list[ToldAction]:
    """An action joins the one before it in its sentence, unless it brings a new food.

    A long video is told more coarsely, so there it joins even then. Labels on screen make a list.
    """
    long = length > THRESHOLDS.long_video * detail
    most = (THRESHOLDS.most_in_a_long_video if long else THRESHOLDS.most_words) / detail
    found = list(told[:1])
    for action in told[1:]:
        before, caption = found[-1].caption, action.caption
        text = f"{before.text}, {caption.text}"
        if before.source == caption.source == "generated":
            listing = re.search(r",| and ", f"{before.text} {caption.text}")
            text = (", then " if listing else " and ").join([before.text, caption.text])
            follows = stems(" ".join(action.names)) <= stems(before.text)
            fits = (long or follows) and before.evidence[-1] == caption.evidence[0]
            fits &= not caption.text.startswith(GET) and not before.text.startswith(GET)
        else:
            fits = before.source == caption.source == "screen" and bool(action.names)
        if fits and len(text.split()) <= most:
            evidence = evidence_of(before, caption)
            confidence = min(before.confidence, caption.confidence)
            both = before._replace(text=text, confidence=confidence, evidence=evidence)
            found[-1] = found[-1]._replace(end=action.end, caption=both)
        else:
            found.append(action)
    return found


def continues(before: CaptionedStep, after: CaptionedStep, brief: float) -> bool:
    """Whether two steps show the same, or one has only its picture and lasts less than `brief`."""
    pair = before, after
    kinds = {x.kind for step in pair for x in step.caption.evidence}
    if before.actions[-1, 1] != after.actions[0, 0] or not kinds <= {"picture", "screen"}:
        return False
    if any(is_learned(step.caption) for step in pair):
        return False
    slight = (x.caption.source != "screen" and np.ptp(x.actions) < brief for x in pair)
    return any(slight) or (len(kinds) == 1 and before.caption.text == after.caption.text)


def joined(before: CaptionedStep, after: CaptionedStep) -> CaptionedStep:
    caption = max(before.caption, after.caption, key=_standing)
    spans = np.vstack([before.actions, after.actions])
    return without_repeats(CaptionedStep(caption, spans, before.children + after.children))


def without_repeats(step: CaptionedStep) -> CaptionedStep:
    """Under a recipe's line or a summary, the picture may not bring in a thing of its own."""
    parent, spans, children = step
    if not children:
        return step
    worded = any(x.kind in ("recipe", "speech") for x in parent.evidence)
    firsts: list[int] = []
    for number, (child, (start, end)) in enumerate(zip(children, spans, strict=True)):
        doubtful = child.source == "generated" and (
            end - start < THRESHOLDS.flicker or (worded and things(child.text) - stems(parent.text))
        )
        new = not firsts or stems(child.text) - _ANYTHING - stems(children[firsts[-1]].text)
        if child.text and new and not doubtful:
            firsts.append(number)
    edges = [spans[0, 0], *spans[firsts[1:], 0], spans[-1, 1]]
    named = [children[first] for first in firsts] or [parent._replace(concept_type="")]
    parent = parent if parent.text else max(named, key=_standing)
    return CaptionedStep(parent, np.array(list(pairwise(edges))), named)


def _standing(caption: Caption) -> tuple[bool, float]:
    return caption.source == "screen", caption.confidence
