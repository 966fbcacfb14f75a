"""What one recording of a task does, and no other has a word for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from conceptree.activities.relations import is_plain_act, kinds_of
from conceptree.activities.types import acts_on_things, type_of
from conceptree.cooking.pantry import foods_in
from conceptree.core.hierarchy import Concept
from conceptree.language.tokens import stem, tokens

_LONGEST_ORDER = 16  # words. A longer caption is quoted talk, whose type means little.


class Differences:
    def __init__(self, recordings: Sequence[Sequence[Concept]]) -> None:
        self._recordings = recordings

    @cached_property
    def _tellers(self) -> Counter[str]:
        return Counter(word for steps in self._recordings for word in _vocabulary(steps))

    def new_in(self, concept: Concept) -> set[str]:
        """Its type's acts and foods that are in one recording alone."""
        if len(concept.caption.split()) > _LONGEST_ORDER:
            return set()
        pairs = acts_on_things(type_of(concept.caption, "low"))
        acts = {act.replace(".", " ") for act, _ in pairs}
        things = {thing.replace(".", " ") for _, thing in pairs}
        # Misheard words are typed too, so only what is surely a name counts.
        names = {x for x in acts if is_plain_act(x)} | {x for x in things if _is_food(x)}
        return {x for x in names if self._tellers[stem(max(tokens(x), key=self._rarity))] == 1}

    def _rarity(self, word: str) -> int:
        return -self._tellers[stem(word)]


def texts_of(step: Concept) -> Iterator[str]:
    """Its captions, and the words that they rest on."""
    for concept in (step, *step.children):
        yield concept.caption
        yield from (x.text for x in concept.evidence or () if x.kind != "picture")


def _vocabulary(steps: Sequence[Concept]) -> set[str]:
    """The stems of its acts and things, and of its words too, since a type may miss one."""
    captions = (concept.caption for step in steps for concept in (step, *step.children))
    names = {
        x for caption in captions for pair in acts_on_things(type_of(caption, "low")) for x in pair
    }
    kinds = (kind for name in names for kind in kinds_of(name.replace(".", " ")))
    texts = [*names, *kinds, *(text for step in steps for text in texts_of(step))]
    return set(map(stem, tokens(" ".join(texts))))


def _is_food(thing: str) -> bool:
    return any(food.bought and food.name == thing for food in foods_in(thing))
