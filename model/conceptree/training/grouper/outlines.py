"""What the grouper learns from: actions in order, and runs of them with what each is called."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from conceptree.boundaries import lattice
from conceptree.language.terms import terms
from conceptree.training.reader.labels import Lessons, Outlined, without_brackets
from conceptree.training.video.embeddings import sentence_vectors

LONGEST = 8  # actions in a step
_LIKE = 0.75  # the cosine plus the share of a step's terms, from which an action belongs to it
_SHARPNESS = 12.0  # of the alignment
_BORNE_OUT = 0.5  # the share of a step's terms that its run must have


class Outline(NamedTuple):
    actions: list[str]
    steps: dict[range, str]  # they need not cover the actions


def labelled_outline(outlined: Outlined) -> Outline:
    steps = outlined.steps
    ends = accumulate(len(labels) for _, labels in steps)
    runs = {
        range(end - len(labels), end): title
        for (title, labels), end in zip(steps, ends, strict=True)
        if title and len(labels) <= LONGEST
    }
    return Outline([without_brackets(x) for _, labels in steps for x in labels], runs)


def aligned_outline(actions: list[str], commentary: Sequence[str]) -> Outline:
    """The commentary's steps have no times, so each is placed on the actions that are like it."""
    if not 0 < len(commentary) <= len(actions):
        return Outline(actions, {})
    wanted = [terms(step) for step in commentary]
    shared = np.array([[len(x & terms(y)) / max(len(x), 1) for y in actions] for x in wanted])
    likeness = sentence_vectors(commentary) @ sentence_vectors(actions).T + shared
    guide = lattice.Steps(_SHARPNESS * (likeness - _LIKE), np.zeros((len(commentary), LONGEST)))
    cuts, _ = lattice.guided_consensus(np.zeros((len(actions) + 1, LONGEST)), guide)
    steps = {
        range(first, last): text
        for (first, last), text, own in zip(cuts.tolist(), commentary, wanted, strict=True)
        if len(own & terms(" ".join(actions[first:last]))) >= _BORNE_OUT * len(own)
    }
    return Outline(actions, steps)


def outlines_of(lessons: Lessons) -> list[Outline]:
    """Those that are labelled or invented, and the one that each video's commentary gives."""
    found = list(map(labelled_outline, lessons.outlines()))
    told = {text for outline in found for text in outline.actions}
    sentence_vectors([*told, *(x for each in lessons.labelled for x in each.commentary)])
    found += [
        aligned_outline(outline.actions, transcript.commentary)
        for outline, transcript in zip(found, lessons.labelled, strict=False)
    ]
    return [outline for outline in found if outline.steps]
