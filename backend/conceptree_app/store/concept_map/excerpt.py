"""The part of the graph of types that fits one picture: a row of steps over a row of actions."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple, TypeVar

from conceptree_app.store.concept_map.graph import TypeGraph, TypeNode

T = TypeVar("T")


class Excerpt(NamedTuple):
    steps: list[TypeNode]
    actions: list[TypeNode]


def in_turn(lists: Iterable[Iterable[T]], count: int) -> list[T]:
    """The first of each list, then the second of each, with no repeat."""
    dealt = (item for item in chain.from_iterable(zip_longest(*lists)) if item is not None)
    return list(islice(dict.fromkeys(dealt), count))


def worth_showing(graph: TypeGraph) -> list[TypeNode]:
    """The steps that recur, and then those with an action that does."""

    def recurring_actions(step: TypeNode) -> int:
        return sum(len(graph.nodes[key].files) > 1 for key in step.around["children"])

    steps = [node for node in graph.ranked if (node.kind, node.level) == ("video", "high")]
    single = filter(recurring_actions, (step for step in steps if len(step.files) == 1))
    recurring = [step for step in steps if len(step.files) > 1]
    return recurring + sorted(single, key=recurring_actions, reverse=True)


def under(graph: TypeGraph, steps: Sequence[TypeNode], actions: int) -> Excerpt:
    """Each step's commonest actions, and then those that they share. Ones that recur go first."""

    def best_first(step: TypeNode) -> list[TypeNode]:
        def rank(child: tuple[TypeNode, int]) -> tuple[int, int]:
            return -child[1], -sum(child[0].key in other.around["children"] for other in steps)

        return [child for child, _ in sorted(graph.neighbours(step, "children"), key=rank)]

    every = list(map(best_first, steps))
    recurring = ([x for x in each if len(x.files) > 1] or each[:1] for each in every)
    chosen = dict.fromkeys([*in_turn(recurring, actions), *in_turn(every, actions)])
    return Excerpt(list(steps), list(chosen)[:actions])


def around(graph: TypeGraph, node: TypeNode, steps: int, actions: int) -> Excerpt:
    """A step over its actions, beside other steps that have them; or an action under its steps."""

    def parents(action: TypeNode) -> list[TypeNode]:
        return [parent for parent, _ in graph.neighbours(action, "parents")]

    if node.level == "low":
        above, siblings = under(graph, parents(node)[:steps], actions)
        return Excerpt(above, in_turn([[node], siblings], actions))
    below = [child for child, _ in graph.neighbours(node, "children")][:actions]
    return Excerpt(in_turn([[node], *map(parents, below)], steps), below)
