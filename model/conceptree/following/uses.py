"""Which ingredients a step uses."""

from collections import defaultdict
from collections.abc import Sequence

from conceptree.cooking.pantry import Food, foods_in
from conceptree.core.hierarchy import Concept, Ingredient
from conceptree.following.scaling import name_words

_LONG = 4  # letters, from which a name is still itself with an ending, or inside a compound


class Uses:
    """An ingredient is used where it is named, and where the analysis says that it first is."""

    def __init__(self, ingredients: Sequence[Ingredient]) -> None:
        self._starts = [each.start for each in ingredients]
        self._foods: dict[tuple[str, ...], list[tuple[int, Food]]] = defaultdict(list)
        self._others: list[tuple[int, set[str]]] = []
        for place, each in enumerate(ingredients):
            foods = list(foods_in(each.name))
            for food in foods:
                self._foods[food.head].append((place, food))
            if not foods and (words := name_words(each.name)):
                self._others.append((place, words))

    def of(self, text: str, step: Concept | None) -> list[int]:
        """Their places in the list."""
        begun = {
            place
            for place, start in enumerate(self._starts)
            if step and start is not None and step.start <= start < step.end
        }
        used = begun | {place for food in foods_in(text) for place in self._meant(food, begun)}
        said = name_words(text)
        joined = " ".join(said)

        def is_said(word: str) -> bool:
            return word in said or ((len(word) > _LONG or not word.isascii()) and word in joined)

        return sorted(used | {place for place, words in self._others if all(map(is_said, words))})

    def _meant(self, food: Food, begun: set[int]) -> list[int]:
        """ "The oil" is the olive oil, unless plain oil is listed, or another begins here."""
        listed = self._foods.get(food.head, [])
        same = [place for place, each in listed if each.variety == food.variety]
        fuller = [place for place, each in listed if each.variety > food.variety]
        plainer = [place for place, each in listed if each.variety < food.variety]
        found = same or fuller or plainer
        return [place for place in found if place in begun] or found
