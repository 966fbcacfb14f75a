"""Which steps of several recordings are the same, though each cook words and divides them anew.

A step is known by the types of its title and of its actions. The recording with the fewest steps
starts the columns, and each other's steps join the likest one that keeps their order.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import hypot, log

from conceptree.activities.relations import covers, kinds_of, says_nothing_alone
from conceptree.activities.types import acts_on_things, type_of
from conceptree.core.hierarchy import Concept
from conceptree.language.english import stems
from conceptree.video.differences import Differences, texts_of

Profile = dict[tuple[str, str], float]  # the weight of each act, each thing, and each pair of them

_ACTION = 0.6  # what an action counts, beside its step's title
_LISTED = 0.3  # and a list of ingredients, which every other step has a part of
_RELATED = 0.5  # what "cook" counts for "fry", "cheese" for "cheddar", and "add" by itself
_WORD, _MERE_WORD = "word:", 0.35  # what a word counts that is in no type
_ALIKE = 0.17  # the least cosine of two profiles, less their distance
_A_PART = 0.2  # the least cosine of a step with its neighbour, of which it is a part
_DISTANCE = 0.25  # from a recording's start to its end
_ALIKE_OUT_OF_ORDER = 0.5
_SAME_TASK = 1 / 3  # of a recording's steps, which the others have too
_MOST_COLUMNS = 300  # that a step is compared with


@dataclass
class _Column:
    key: str
    named: bool  # by a person or a lesson, so that no other such name is the same step
    profile: Profile = field(default_factory=dict)
    places: list[float] = field(default_factory=list)  # from 0 to 1 in their recordings

    @property
    def place(self) -> float:
        return sum(self.places) / len(self.places)


def aligned(
    keys: Sequence[Sequence[str]], steps: Sequence[Sequence[Concept]], differences: Differences
) -> list[list[str]]:
    """Each recording's keys, where a step that is like another has that one's key."""
    if not any(is_told(step) for own in steps for step in own):
        return [list(own) for own in keys]
    profiles = _profiles(steps)
    columns: dict[str, _Column] = {}  # by each key that leads to them
    for number in sorted(range(len(steps)), key=lambda n: len(steps[n])):
        own = list(zip(keys[number], steps[number], profiles[number], strict=True))
        places = [(at + 0.5) / len(own) for at in range(len(own))]
        joined = {at: columns[key] for at, (key, _, _) in enumerate(own) if key in columns}
        known = list({id(column): column for column in columns.values()}.values())
        known = sorted(known, key=lambda column: -len(column.places))[:_MOST_COLUMNS]
        offers = [
            (likeness, at, column)
            for at, (key, step, profile) in enumerate(own)
            if key and at not in joined
            for likeness, column in _offers(step, profile, places[at], known)
        ]
        for likeness, at, column in sorted(offers, key=lambda offer: -offer[0]):
            # A person's steps are as many as they should be, so none is a part of another.
            taken = not is_told(own[at][1]) and any(x is column for x in joined.values())
            anywhere = likeness >= _ALIKE_OUT_OF_ORDER
            if at not in joined and not taken and _fits(at, column, joined, anywhere):
                joined[at] = column
        for at, (key, step, profile) in enumerate(own):
            if key:
                column = columns.setdefault(key, joined.get(at) or _Column(key, named=False))
                column.named |= not is_told(step)
                column.profile |= {x: w + column.profile.get(x, 0) for x, w in profile.items()}
                column.places.append(places[at])
    found = [[key and columns[key].key for key in own] for own in keys]
    holders = Counter(key for own in found for key in set(own) if key)
    for own_keys, own_steps, own_profiles in zip(found, steps, profiles, strict=True):
        shared = [at for at, key in enumerate(own_keys) if holders[key] > 1]
        if len(shared) < _SAME_TASK * len(own_keys):
            continue
        # A step with nothing of its own is no branch. The others only divide theirs more coarsely.
        for at, (step, profile) in enumerate(zip(own_steps, own_profiles, strict=True)):
            if holders[own_keys[at]] == 1 and is_told(step) and not differences.new_in(step):
                after = bisect(shared, at)
                sides = (columns[own_keys[n]] for n in shared[max(after - 1, 0) : after + 1])
                side = max(sides, key=lambda side: _cosine(profile, side))
                if _cosine(profile, side) >= _A_PART or not type_of(step.caption, "high"):
                    own_keys[at] = side.key
    return found


def is_told(step: Concept) -> bool:
    """Whether its title is a rewording of what was said, shown or given."""
    evidence = (x for concept in (step, *step.children) for x in concept.evidence or ())
    worded = any(x.kind != "picture" for x in evidence)
    return worded and step.caption_source != "user"


def _offers(
    step: Concept, profile: Profile, place: float, columns: Sequence[_Column]
) -> Iterator[tuple[float, _Column]]:
    for column in (x for x in columns if is_told(step) or not x.named):
        likeness = _cosine(profile, column) - _DISTANCE * abs(place - column.place)
        if likeness >= _ALIKE:
            yield likeness, column


def _cosine(profile: Profile, column: _Column) -> float:
    shared = sum(profile[x] * column.profile[x] for x in profile.keys() & column.profile.keys())
    return shared and shared / hypot(*column.profile.values())


def _fits(at: int, column: _Column, joined: Mapping[int, _Column], anywhere: bool) -> bool:
    """Several steps may be one of another cook's, if they follow each other."""
    if own := [other for other, its in joined.items() if its is column]:
        return any(abs(other - at) == 1 for other in own)
    in_order = ((other < at) == (its.place < column.place) for other, its in joined.items())
    return anywhere or all(in_order)


def _profiles(steps: Sequence[Sequence[Concept]]) -> list[list[Profile]]:
    """Unit vectors, in which what most steps have counts little."""
    captions = {x.caption for own in steps for step in own for x in (step, *step.children)}
    told = {caption: acts_on_things(type_of(caption, "low")) for caption in captions}
    acts = {act for pairs in told.values() for act, _ in pairs}
    general = {act: [x for x in acts if x != act and covers(x, act)] for act in acts}

    def profile(step: Concept) -> Profile:
        # A quoted sentence has no type, but still has words.
        found = {(_WORD, word): _MERE_WORD for text in texts_of(step) for word in stems(text)}
        for concept in (step, *step.children):
            own: Profile = {}
            for act, thing in told[concept.caption]:
                own |= {(other, ""): _RELATED for other in general[act]}
                own |= {("", kind): _RELATED for kind in kinds_of(thing.replace(".", " "))}
                own[act, thing] = own["", thing] = 1
                own[act, ""] = _RELATED if says_nothing_alone(act) else 1
            for feature, weight in own.items():
                weight *= 1 if concept is step else _LISTED if ("gather", "") in own else _ACTION
                found[feature] = hypot(found.get(feature, 0), weight)
        found.pop(("", ""), None)
        return found

    profiles = [list(map(profile, own)) for own in steps]
    every = [each for own in profiles for each in own]
    holders = Counter(feature for each in every for feature in each)
    for each in every:
        for feature in each:
            # What no other step has could only make this one less like them all.
            rarity = log(1 + len(every) / holders[feature]) if holders[feature] > 1 else 1
            each[feature] *= rarity
        length = hypot(*each.values())
        for feature in each:
            each[feature] /= length
    return profiles
