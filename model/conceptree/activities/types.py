"""A concept's type: its caption's acts and things, and nothing else."""

import hashlib
import re
from functools import lru_cache

from conceptree.activities.names import is_placeholder
from conceptree.activities.tagger import shipped_tagger
from conceptree.core.hierarchy import Level
from conceptree.language.tokens import tokens

_LONGEST_TYPE = 120


def type_of(caption: str, level: Level, *, stated: bool = False) -> str:
    """Such as "h:cut-bread", or "l:add-pepper,soy.sauce_turn.off-heat".

    A name that a person `stated` has a type whatever its words are.
    """
    if is_placeholder(caption):
        return ""
    text = _told(caption)
    if stated and not text:
        text = f"={'-'.join(tokens(caption)) or caption.encode(errors='replace').hex()}"
    if len(text) > _LONGEST_TYPE:
        text = f"{text[:_LONGEST_TYPE]}~{hashlib.sha256(text.encode()).hexdigest()[:8]}"
    return text and f"{level[0]}:{text}"


def is_worded(concept_type: str) -> bool:
    """Whether `type_of` made it. Such a type means the same under every checkpoint."""
    return concept_type[1:2] == ":"


def type_name(concept_type: str) -> str:
    """Such as "Add pepper and salt". Empty for a type that is not made of acts and things."""
    phrases = []
    for act, things in _activities(concept_type):
        listed = " and ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))
        phrases.append(f"{act} {listed}".strip())
    name = re.sub("~.*", "…", "; ".join(phrases).replace(".", " "))
    return name[:1].upper() + name[1:]


@lru_cache(maxsize=2**16)
def acts_on_things(concept_type: str) -> frozenset[tuple[str, str]]:
    """Each of a type's acts with each of its things. An act with no thing has ""."""
    told = _activities(concept_type)
    return frozenset((act, thing) for act, things in told for thing in things or [""])


def shared_activity(concept_type: str, other: str) -> float:
    """From 0 to 1: how much of both types is the same act, done to the same thing."""
    ours, theirs = acts_on_things(concept_type), acts_on_things(other)
    return 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)


@lru_cache(maxsize=2**14)
def _told(caption: str) -> str:
    return "_".join(
        "-".join(filter(None, [_dotted(act), ",".join(map(_dotted, things))]))
        for act, things in shipped_tagger().activities(caption)
    )


def _dotted(name: str) -> str:
    return ".".join(tokens(name.replace("'", "")))


def _activities(concept_type: str) -> list[tuple[str, list[str]]]:
    if not is_worded(concept_type) or concept_type[2:3] == "=":
        return []
    parts = (activity.partition("-") for activity in concept_type[2:].split("_"))
    return [(act, things.split(",") if things else []) for act, _, things in parts]
