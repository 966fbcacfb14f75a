"""Carrying a person's corrections over to a new answer of the model's. No database here."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from conceptree.core.hierarchy import Concept
from conceptree.facade.wording import is_worded
from conceptree_app.store.editing.answer import Answer, Span
from conceptree_app.store.editing.recipe_lines import follow_recipe, reword_remnants

# What is left of a concept of the model's, once it is cut to make room, goes if it is shorter.
_SHORTEST_REMNANT_SECONDS = 1.0


def keep_corrections(tree: list[Concept], old: Answer, new: Answer) -> list[Concept] | None:
    """The new answer's tree around what differs from the old answer in `tree`; None if nothing.

    A step stays if it, or any of its actions, was written, moved or given a picture. Its actions
    stay if any of them was. Time from which a step was removed stays empty. Fills in the rest
    of `new`.
    """
    model_steps = [*old.result.concepts, *(old.fitted_steps or [])]
    known_steps = {_step_key(step) for step in model_steps}
    action_lists = [*(step.children for step in model_steps), *old.fitted_actions]
    known_actions = {_actions_key(actions) for actions in action_lists}
    # A step without actions is given one like itself when the tree is saved.
    known_actions |= {_actions_key([step]) for step in model_steps if not step.children}
    own_actions = {step.id for step in tree if _actions_key(step.children) not in known_actions}
    own_actions |= {step.id for step in tree if any(x.picture is not None for x in step.children)}
    own = [
        step
        for step in tree
        if step.id in own_actions or step.picture is not None or _step_key(step) not in known_steps
    ]
    covered = _spans(tree)
    candidates = _joined([*old.cleared, *old.kept, *_spans(old.steps)])
    new.cleared = [part for span in candidates for part in _outside(span, covered)]
    new.kept = _spans(own)
    if not own and not new.cleared:
        return None

    same_types = old.result.checkpoint == new.result.checkpoint
    own = [_copied(step, keep_types=same_types) for step in own]
    actions = [action for step in new.result.concepts for action in step.children]
    ids = _unused_ids(tree, new.result.concepts)
    for step in own:
        if step.id not in own_actions and (fitted := _tiled(actions, step.start, step.end, ids)):
            step.children = fitted
    follow_recipe(own, old, new)
    new.fitted_actions = [step.children for step in own if step.id not in own_actions]
    new.fitted_steps = []
    blocked = _joined([*_spans(own), *new.cleared])
    for step in new.result.concepts:
        for start, end in _outside((step.start, step.end), blocked):
            if end - start >= min(_SHORTEST_REMNANT_SECONDS, step.end - step.start):
                children = _tiled(step.children, start, end, ids)
                changes = {"id": next(ids), "start": start, "end": end, "children": children}
                new.fitted_steps.append(step.model_copy(update=changes))
    reword_remnants(own, new)
    return sorted([*own, *new.fitted_steps], key=lambda step: step.start) or tree


def outline(tree: list[Concept]) -> list[object]:
    """Equal for two trees if their steps and actions have the same times and captions."""
    return [(_step_key(step), _actions_key(step.children or [step])) for step in tree]


def _step_key(step: Concept) -> tuple[float, float, str]:
    return step.start, step.end, step.caption


def _actions_key(actions: list[Concept]) -> tuple[tuple[str, ...], tuple[float, ...]]:
    """Without the outer edges, which move with the step's."""
    return tuple(a.caption for a in actions), tuple(a.start for a in actions[1:])


def _copied(concept: Concept, *, keep_types: bool) -> Concept:
    """A type that a checkpoint numbered means nothing under another."""
    children = [_copied(child, keep_types=keep_types) for child in concept.children]
    concept_type = concept.concept_type if keep_types or is_worded(concept.concept_type) else ""
    return concept.model_copy(update={"children": children, "concept_type": concept_type})


def _tiled(actions: list[Concept], start: float, end: float, ids: Iterator[str]) -> list[Concept]:
    """Those of the ordered actions that lie in a span, cut or stretched to cover it."""
    first = bisect_right(actions, start, key=lambda action: action.end)
    last = bisect_right(actions, end, key=lambda action: action.start)
    inside = [
        action
        for action in actions[first:last]
        if min(action.end, end) - max(action.start, start)
        >= min(_SHORTEST_REMNANT_SECONDS, action.end - action.start, (end - start) / 2)
    ]
    edges = [start, *(action.start for action in inside[1:]), end]
    return [
        action.model_copy(update={"id": next(ids), "start": edges[at], "end": edges[at + 1]})
        for at, action in enumerate(inside)
    ]


def _unused_ids(*trees: list[Concept]) -> Iterator[str]:
    taken = {concept.id for tree in trees for step in tree for concept in (step, *step.children)}
    return (name for number in count(1) if (name := f"r{number}") not in taken)


def _spans(concepts: Iterable[Concept]) -> list[Span]:
    return [(concept.start, concept.end) for concept in concepts]


def _joined(spans: Iterable[Span]) -> list[Span]:
    """The same time, as ordered spans that do not overlap."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(joined[-1][1], end))
        else:
            joined.append((start, end))
    return joined


def _outside(span: Span, others: Sequence[Span]) -> Iterator[Span]:
    """The parts of a span that none of the others, which are ordered and apart, covers."""
    start, end = span
    at = bisect_right(others, start, key=lambda other: other[1])
    while at < len(others) and others[at][0] < end:
        if start < others[at][0]:
            yield start, others[at][0]
        start, at = others[at][1], at + 1
    if start < end:
        yield start, end
