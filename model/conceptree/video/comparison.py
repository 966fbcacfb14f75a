"""Recordings of one task side by side: each step's order and duration, and what was skipped."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from pydantic import Field

from conceptree.cooking.activities import is_placeholder, name_key, type_of
from conceptree.core.hierarchy import Analysis, Concept, Record

# A recording of which fewer steps occur in the others is of another task, and skips nothing.
_SHARED_STEPS = 1 / 3


class Stretch(Record):
    """A high concept on a recording's timeline."""

    concept_id: str
    start: float
    end: float
    caption: str
    step: int | None = Field(description="Its index in `steps`; null for one with no name.")


class Performance(Record):
    """How one recording did one step."""

    order: int | None = Field(description="1 for its first step; null where it is not done.")
    start: float | None = Field(description="Of the first time.")
    duration: float = Field(description="Seconds, all times together.")
    times: int
    skipped: bool = Field(description="It is not here, but in most of the other recordings.")
    out_of_order: bool = Field(description="One of the fewest to move to get the usual order.")


class Recording(Record):
    length: float
    timeline: list[Stretch]
    steps: list[Performance] = Field(description="One for each of the comparison's `steps`.")


def compare(analyses: Sequence[Analysis]) -> tuple[list[str], list[Recording]]:
    """The steps' names in their usual order, and each analysis beside them."""
    keys = _keys(analyses)
    orders = [list(dict.fromkeys(filter(None, own))) for own in keys]
    usual = _usual_order(orders)
    holders = Counter(key for order in orders for key in order)
    comparable = [
        bool(order) and fmean(holders[key] > 1 for key in order) >= _SHARED_STEPS
        for order in orders
    ]
    peers = Counter(
        key for order, ok in zip(orders, comparable, strict=True) for key in order if ok
    )
    numbers = {key: number for number, key in enumerate(usual)}
    names: dict[str, Counter[str]] = defaultdict(Counter)
    recordings = []
    for analysis, own, order, alike in zip(analyses, keys, orders, comparable, strict=True):
        done: dict[str, list[Concept]] = defaultdict(list)
        for key, concept in zip(own, analysis.concepts, strict=True):
            done[key].append(concept)
            names[key][key if is_placeholder(concept.caption) else concept.caption] += 1
        in_order = _longest_rise([numbers[key] for key in order]) if alike else numbers.values()
        timeline = [
            Stretch(
                concept_id=x.id, start=x.start, end=x.end, caption=x.caption, step=numbers.get(key)
            )
            for key, x in zip(own, analysis.concepts, strict=True)
        ]
        steps = [
            Performance(
                order=order.index(key) + 1 if done[key] else None,
                start=done[key][0].start if done[key] else None,
                duration=round(sum(x.end - x.start for x in done[key]), 3),
                times=len(done[key]),
                skipped=alike and not done[key] and 2 * peers[key] > sum(comparable) - 1,
                out_of_order=bool(done[key]) and number not in in_order,
            )
            for number, key in enumerate(usual)
        ]
        recordings.append(Recording(length=analysis.length, timeline=timeline, steps=steps))
    return [names[key].most_common(1)[0][0] for key in usual], recordings


def _keys(analyses: Sequence[Analysis]) -> list[list[str]]:
    """For each step, what it shares with the same step elsewhere; "" if there is no telling.

    That is its type, so that "dice the onion" is "chop onions". But where one recording has two
    names of a type, such as salt for the eggs and salt for the sauce, the names tell them apart.
    """
    parted: set[str] = set()
    for analysis in analyses:
        names = {name_key(concept.caption) for concept in analysis.concepts}
        counts = Counter(type_of(name, "high") for name in names)
        parted.update(kind for kind, count in counts.items() if count > 1)

    def key(concept: Concept, checkpoint: str) -> str:
        if is_placeholder(concept.caption):
            return concept.concept_type and f"Type {concept.concept_type} of {checkpoint}"
        kind = type_of(name := name_key(concept.caption), "high")
        return kind if kind and kind not in parted else name

    return [[key(concept, each.checkpoint) for concept in each.concepts] for each in analyses]


def _usual_order(orders: list[list[str]]) -> list[str]:
    """No neighbours are more often done the other way round. The first recording breaks ties."""
    places: dict[str, list[float]] = defaultdict(list)
    before: dict[tuple[str, str], float] = defaultdict(float)
    for number, order in enumerate(orders):
        for place, key in enumerate(order):
            places[key].append((place + 0.5) / len(order))
        for pair in combinations(order, 2):
            before[pair] += 1 if number else 1.5
    usual, at = sorted(places, key=lambda key: fmean(places[key])), 1
    while at < len(usual):
        if before.get((usual[at], usual[at - 1]), 0) > before.get((usual[at - 1], usual[at]), 0):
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
