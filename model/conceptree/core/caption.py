"""A concept's name, with its source and its evidence."""

from typing import NamedTuple

from conceptree.core.hierarchy import CaptionSource, Evidence


class Caption(NamedTuple):
    text: str
    source: CaptionSource
    confidence: float
    concept_type: str = ""
    evidence: tuple[Evidence, ...] = ()


def evidence_of(*captions: Caption) -> tuple[Evidence, ...]:
    """In order, and each piece once."""
    found: list[Evidence] = []
    for caption in captions:
        found += [x for x in caption.evidence if x not in found]
    return tuple(found)


def unnamed(concept_type: str = "") -> Caption:
    """The tree builder numbers it: "Part 3"."""
    return Caption("", "none", 0.0, concept_type)


def is_learned(caption: Caption) -> bool:
    """Whether it comes from a checkpoint's own commentary, and not from one picture."""
    return bool(caption.text) and not caption.evidence
