"""Acts and things that are near each other: by another name, or as a kind and its sorts."""

import tomllib
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from conceptree.activities.tagger import shipped_tagger
from conceptree.core.once import once

_FEW_MEANINGS = 3


@once
def _kinds() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name("kinds.toml").read_text(encoding="utf-8"))


@once
def _wordings() -> dict[str, list[str]]:
    found, lexicon = defaultdict(list), shipped_tagger().lexicon
    for own, names in lexicon.things.items():
        for name in names if own not in lexicon.acts else ():  # "mash" is seldom the potatoes
            found[name].append(own)
    return dict(found)


def wordings_of(thing: str) -> list[str]:
    """Its name, and what else the tagger may read as it: "stock" and "broth"."""
    return [thing, *_wordings().get(thing, ())]


@lru_cache(maxsize=2**12)
def sorts_of(thing: str) -> frozenset[str]:
    """The other things that are this one too: bacon is pork, and so it is meat."""
    found, fresh = set[str](), {thing}
    while fresh := {sort for kind in fresh for sort in _kinds().get(kind, ())} - found:
        found |= fresh
    return frozenset(found - {thing})


@lru_cache(maxsize=2**12)
def kinds_of(thing: str) -> frozenset[str]:
    return frozenset(kind for kind in _kinds() if thing in sorts_of(kind))


def says_nothing_alone(act: str) -> bool:
    return act in shipped_tagger().lexicon.need_a_thing


def is_plain_act(act: str) -> bool:
    """Whether it is one that the labels know, and that has few other meanings or none."""
    known = act in _usual_acts()
    return known and not says_nothing_alone(act) and len(acts_of(act)) <= _FEW_MEANINGS


@once
def _usual_acts() -> frozenset[str]:
    return frozenset(map(usual_act, shipped_tagger().lexicon.acts))


def acts_of(verb: str) -> frozenset[str]:
    """What a verb can tell: "cook" may be to fry, to boil or to bake."""
    told = shipped_tagger().lexicon.acts.get(verb, ())
    return frozenset({verb, *(act.partition(": ")[0] for act in told)})


def usual_act(verb: str) -> str:
    """What a verb most often tells."""
    return shipped_tagger().lexicon.acts.get(verb, [verb])[0].partition(": ")[0]


def covers(act: str, other: str) -> bool:
    """Whether an act is a word for the `other` too: "cook" for "fry", and "boil" for "simmer".

    One that says nothing alone must be so both ways: to add carrots is not to boil them.
    """
    vague = says_nothing_alone(act) or says_nothing_alone(other)
    return other in acts_of(act) and (not vague or act in acts_of(other))
