"""Cautions go with their moment, whatever becomes of the steps around it. No database here."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from conceptree.core.hierarchy import Caution, Concept
from conceptree.facade.wording import name_key
from conceptree_app.store.editing.answer import Answer, Span

# Two answers tell of one caution if they have it at one moment, or in the same words close by.
_SAME_MOMENT, _CLOSE_BY = 1.0, 10.0  # seconds

_Key = tuple[float, str]


class _Held(NamedTuple):
    """A caution, and the span of the step that had it."""

    caution: Caution
    span: Span
    told_in_another: bool  # as in "when it goes in the oven, do not open the door"


def edit_cautions(tree: list[Concept], before: list[Concept]) -> list[Concept]:
    """The `tree` that was sent, with its own cautions and those from `before` that it lacks.

    One goes only if its step is sent with a list that leaves it out. So a client that splits,
    merges or deletes steps need know nothing of them.
    """
    sent = _held(tree)
    listing = {step.id: step for step in tree if step.cautions is not None}
    struck = {
        _key(caution)
        for step in before
        if (now := listing.get(step.id)) and now.start < step.end and step.start < now.end
        for caution in step.cautions or ()
    }
    staying = {key: held for key, held in _held(before).items() if key in sent or key not in struck}
    added = {key: held._replace(told_in_another=False) for key, held in sent.items()}
    return _placed(tree, (added | staying).values())


def keep_cautions(
    tree: list[Concept], before: list[Concept], old: Answer, new: Answer
) -> list[Concept]:
    """The refined `tree` with the new answer's cautions, under a person's corrections.

    The steps that stayed keep theirs. Fills in `new.settled_cautions`.
    """
    shown, offered, stayed = _held(before), _held(new.result.concepts), set(new.kept)
    models = {key: held.caution for key, held in _held(old.result.concepts).items()}
    models |= {_key(caution): caution for caution in old.settled_cautions}
    kept = {key: held for key, held in shown.items() if key not in models or held.span in stayed}
    settled = sorted(key for key in models if key in kept or key not in shown)
    new.settled_cautions = [models[key] for key in settled]
    fresh = _unpaired(sorted(offered), settled, by_moment=True)
    fresh = _unpaired(fresh, sorted(kept.keys() - models.keys()), by_moment=False)
    return _placed(tree, ({key: offered[key] for key in fresh} | kept).values())


def _key(caution: Caution) -> _Key:
    return caution.start, caution.text


def _held(tree: list[Concept]) -> dict[_Key, _Held]:
    held = {}
    for step in tree:
        for caution in (x for each in (step, *step.children) for x in each.cautions or ()):
            near = tree[_nearest(tree, caution.start)]
            in_another = near is not step and near.start <= caution.start < near.end
            held[_key(caution)] = _Held(caution, (step.start, step.end), in_another)
    return held


def _placed(tree: list[Concept], cautions: Iterable[_Held]) -> list[Concept]:
    """Each in the step in which it is told; else in what has become of its own, or the nearest."""
    homes = defaultdict(list)
    for caution, (start, end), told_in_another in cautions if tree else ():
        home = _nearest(tree, caution.start)
        if told_in_another or not tree[home].start <= caution.start < tree[home].end:
            first = bisect_right(tree, start, key=lambda step: step.end)
            last = bisect_left(tree, end, key=lambda step: step.start) - 1
            home = min(max(home, first), last) if first <= last else home
        homes[home].append(caution)

    def with_own(step: Concept, own: list[Caution]) -> Concept:
        if not own and all(each.cautions is None for each in (step, *step.children)):
            return step
        actions = [action.model_copy(update={"cautions": None}) for action in step.children]
        in_order = sorted(own, key=lambda caution: caution.start)
        return step.model_copy(update={"cautions": in_order or None, "children": actions})

    return [with_own(step, homes[number]) for number, step in enumerate(tree)]


def _nearest(tree: list[Concept], second: float) -> int:
    after = min(bisect_right(tree, second, key=lambda step: step.end), len(tree) - 1)
    closer_before = after and second - tree[after - 1].end < tree[after].start - second
    return after - 1 if closer_before else after


def _unpaired(offered: Sequence[_Key], known: Sequence[_Key], *, by_moment: bool) -> list[_Key]:
    """Those offered that are none of the known ones, each of which stands for one at most."""
    pairs = []
    for one in offered:
        first = bisect_left(known, (one[0] - _CLOSE_BY,))
        for other in known[first : bisect_left(known, (one[0] + _CLOSE_BY,))]:
            reworded, apart = name_key(one[1]) != name_key(other[1]), abs(one[0] - other[0])
            if not reworded or (by_moment and apart <= _SAME_MOMENT):
                pairs.append((reworded, apart, one, other))
    left, free = dict.fromkeys(offered), set(known)
    for _, _, one, other in sorted(pairs):
        if one in left and other in free:
            del left[one]
            free.remove(other)
    return list(left)
