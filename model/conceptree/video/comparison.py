"""Recordings of one task side by side: each step's order and duration, and what was skipped."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from pydantic import Field

from conceptree.activities.names import is_placeholder, name_key
from conceptree.activities.types import acts_on_things, is_worded, type_of
from conceptree.core.hierarchy import Analysis, Concept, Record
from conceptree.video.differences import Differences
from conceptree.video.step_alignment import aligned, is_told

# A recording of which fewer steps occur in the others is of another task, and skips nothing.
_SHARED_STEPS = 1 / 3
# A taught step's confidence. Another take has steps far below it, and a re-cut lesson hardly any.
_SURE = 0.75
_MOST_CELLS = 50_000  # recordings times steps


class Stretch(Record):
    """A concept on a recording's timeline."""

    concept_id: str
    start: float
    end: float
    caption: str
    step: int | None = Field(description="Its index in `steps`; null if it has none there.")


class Performance(Record):
    """How one recording did one step."""

    order: int | None = Field(description="1 for its first step; null where it is not done.")
    start: float | None = Field(description="Of the first time.")
    duration: float = Field(description="Seconds, all times together.")
    times: int
    skipped: bool = Field(
        description="Most of the others have it, and every step here is surely a different one."
    )
    out_of_order: bool = Field(description="One of the fewest to move to get the usual order.")
    not_found: bool = Field(
        description="Most of the others have it. It may be here, unnoticed or by another name."
    )


class Recording(Record):
    length: float
    timeline: list[Stretch]
    steps: list[Performance] = Field(description="One for each of the comparison's `steps`.")
    only_here: list[Stretch] = Field(
        description="Its steps that no other recording has, and such actions of its other steps."
    )


class Table(NamedTuple):
    steps: list[str]  # their names, in the usual order
    recordings: list[Recording]
    steps_left_out: int  # the rarest, where the table would be too large


def compare(analyses: Sequence[Analysis]) -> Table:
    """Each analysis beside the steps of them all."""
    differences = Differences([analysis.concepts for analysis in analyses])
    keys = aligned(_keys(analyses), [analysis.concepts for analysis in analyses], differences)
    orders = [list(dict.fromkeys(filter(None, own))) for own in keys]
    holders = Counter(key for order in orders for key in order)
    listed = dict(holders.most_common(_MOST_CELLS // max(len(analyses), 1)))
    usual = _usual_order([[key for key in order if key in listed] for order in orders])
    numbers = {key: number for number, key in enumerate(usual)}
    comparable = [
        bool(order) and fmean(holders[key] > 1 for key in order) >= _SHARED_STEPS
        for order in orders
    ]
    peers = Counter(
        key for order, ok in zip(orders, comparable, strict=True) for key in order if ok
    )
    expected = {key for key in usual if 2 * peers[key] > sum(comparable) - 1}
    steps = [
        list(zip(own, analysis.concepts, strict=True))
        for own, analysis in zip(keys, analyses, strict=True)
    ]
    surely_steps = {key for own in steps for key, concept in own if _is_sure(concept)}

    names: dict[str, Counter[str]] = defaultdict(Counter)
    recordings = []
    for analysis, own, order, alike in zip(analyses, steps, orders, comparable, strict=True):
        done: dict[str, list[Concept]] = {}
        for key, concept in own:
            done.setdefault(key, []).append(concept)
            names[key][key if is_placeholder(concept.caption) else concept.caption] += 1
        # Neighbours that were lined up with one step of another cook's are its parts.
        parts = Counter(
            key
            for (key, step), (next_key, after) in pairwise(own)
            if key == next_key and (is_told(step) or is_told(after))
        )
        places = {key: place for place, key in enumerate(order, 1)}
        rise = _longest_rise([numbers[key] for key in order if key in listed])
        moved = {key for key in order if alike and numbers.get(key) not in rise}
        missing = expected - done.keys() if alike else set()
        # A step that is doubtful, nameless or in no other recording may be the missing one.
        accounted_for = all(_is_sure(concept) and holders[key] > 1 for key, concept in own)
        skipped = missing & surely_steps if accounted_for else set()
        timeline = [_stretch(concept, numbers.get(key)) for key, concept in own]
        alone = _only_here(own, holders, differences) if alike else ()
        only_here = [_stretch(concept, numbers.get(key)) for key, concept in alone]
        row = [
            Performance(
                order=places.get(key),
                start=done[key][0].start if key in done else None,
                duration=round(sum(x.end - x.start for x in done.get(key, ())), 3),
                times=len(done.get(key, ())) - parts[key],
                skipped=key in skipped,
                out_of_order=key in moved,
                not_found=key in missing and key not in skipped,
            )
            for key in usual
        ]
        recordings.append(
            Recording(length=analysis.length, timeline=timeline, steps=row, only_here=only_here)
        )
    given = {key: x.type_name for own in steps for key, x in own if x.type_name}
    headings = [given.get(key) or _heading(names[key]) for key in usual]
    return Table(headings, recordings, len(holders) - len(usual))


def _stretch(concept: Concept, step: int | None) -> Stretch:
    start, end = concept.start, concept.end
    return Stretch(concept_id=concept.id, start=start, end=end, caption=concept.caption, step=step)


def _heading(names: Counter[str]) -> str:
    """The commonest, and of those one that tells an act and its thing."""

    def telling(name: str) -> list[bool]:
        pairs = acts_on_things(type_of(name, "high"))
        return [bool(pairs), any(thing for _, thing in pairs)]

    return max(names, key=lambda name: (names[name], telling(name)))


def _only_here(
    own: Sequence[tuple[str, Concept]], holders: Counter[str], differences: Differences
) -> Iterator[tuple[str, Concept]]:
    """Each step of its own, and each action that is the first with an act or a food of its own."""
    listed: set[str] = set()
    for key, step in own:
        actions = step.children if is_told(step) else []
        # A told step may fail to line up only because the others have it under another title.
        if key and holders[key] == 1 and (not actions or differences.new_in(step)):
            yield key, step
            listed.update(*map(differences.new_in, actions))
        for action in actions:
            if new := differences.new_in(action) - listed:
                yield key, action
                listed |= new


def _is_sure(concept: Concept) -> bool:
    """A person wrote it, or it was plainly seen. Words may be right, and leave other steps out."""
    told = any(evidence.kind != "picture" for evidence in concept.evidence or ())
    return concept.confidence >= _SURE and not told


def _keys(analyses: Sequence[Analysis]) -> list[list[str]]:
    """For each step, what it shares with the same step elsewhere; "" if there is no telling.

    That is its type, so that "dice the onion" is "chop onions". But where one recording has two
    names of a type, such as salt for the eggs and salt for the sauce, the names tell them apart.
    """
    # A type's name does not replace a person's own caption, though that is the same step.
    type_names = {
        step.concept_type: step.type_name
        for analysis in analyses
        for step in analysis.concepts
        if step.type_name and is_worded(step.concept_type)
    }

    def name(step: Concept) -> str:
        renamed = type_names.get(step.concept_type) if step.caption_source == "user" else None
        return name_key(renamed or step.caption)

    parted: set[str] = set()
    for analysis in analyses:
        counts = Counter(type_of(each, "high") for each in set(map(name, analysis.concepts)))
        parted.update(kind for kind, count in counts.items() if count > 1)

    def key(step: Concept, checkpoint: str) -> str:
        if is_placeholder(step.caption):
            return step.concept_type and f"Type {step.concept_type} of {checkpoint}"
        kind = type_of(name(step), "high")
        return kind if kind and kind not in parted else name(step)

    return [[key(step, each.checkpoint) for step in each.concepts] for each in analyses]


def _usual_order(orders: list[list[str]]) -> list[str]:
    """No neighbours are more often done the other way round. The first recording breaks ties."""
    places: dict[str, dict[int, float]] = defaultdict(dict)
    for number, order in enumerate(orders):
        for place, key in enumerate(order):
            places[key][number] = (place + 0.5) / len(order)

    def lead(ours: dict[int, float], theirs: dict[int, float]) -> float:
        both = ours.keys() & theirs.keys()
        return sum((1 if ours[n] < theirs[n] else -1) * (1 if n else 1.5) for n in both)

    usual, at = sorted(places, key=lambda key: fmean(places[key].values())), 1
    while at < len(usual):
        if lead(places[usual[at]], places[usual[at - 1]]) > 0:
            usual[at - 1], usual[at] = usual[at], usual[at - 1]
            at = max(at - 1, 1)
        else:
            at += 1
    return usual


def _longest_rise(numbers: list[int]) -> list[int]:
    rises: list[list[int]] = [[]]
    for number in numbers:
        rises.append([*max((x for x in rises if not x or x[-1] < number), key=len), number])
    return max(rises, key=len)
