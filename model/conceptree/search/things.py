"""A thing that a question names, and the places where a text names it too."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

from conceptree.activities.choices import Word, is_grammar, words_of
from conceptree.activities.relations import sorts_of, wordings_of
from conceptree.activities.tagger import shipped_tagger
from conceptree.cooking.pantry import Food, foods_in, singular
from conceptree.language.tokens import printed_words
from conceptree.search.words import has, searchable

# How well a mention fits, beside 1 for the very words.
_OTHER_NAME = 0.85  # "broth" for "stock"
_VARIETY = 0.8  # "brown sugar" for "sugar"
LESS_SAID = 0.7  # "oil" for "olive oil"
_SORT = 0.65  # "ham" for "pork"
NEAR_THING = 0.5  # "lemon juice" for "lemon", and "sour cream" for "cream"
_LISTED = 4  # foods
_REACH = 3  # words between the parts of a name, as in "the juice of one lime"


class Text:
    """A caption or a line as the tagger's words, and the foods that they name."""

    def __init__(self, text: str) -> None:
        self.words = words_of(" ".join("".join(x.split()) for x in printed_words(text)), None)
        self.stems = [searchable(word.text) for word in self.words]
        self.foods: dict[int, tuple[range, Food]] = {}  # by each word of their names
        spaced = " ".join(word.text for word in self.words)
        for food in foods_in(spaced):
            span = range(spaced.count(" ", 0, food.start), spaced.count(" ", 0, food.end) + 1)
            self.foods |= dict.fromkeys(span, (span, food))

    @property
    def is_a_list(self) -> bool:
        """Whether it names so many foods that it is about none of them."""
        return len({food.head for _, food in self.foods.values()}) >= _LISTED


read = lru_cache(maxsize=2**12)(Text)


class Mention(NamedTuple):
    at: int  # the number of its word
    fit: float


@dataclass(frozen=True)
class Thing:
    words: tuple[str, ...]  # as asked, less those for its state; the last is its head
    name: str  # in a type
    others: tuple[str, ...]  # its other names, and those of its sorts
    food: Food | None

    @classmethod
    def of(cls, phrase: Sequence[Word]) -> Self:
        name = shipped_tagger().thing_of(phrase)
        *before, head = phrase
        words = [x.text for x in before if x.text in name or not x.kind.endswith("VERB ed")]
        said = " ".join([*words, head.noun])
        food = next(foods_in(asked := " ".join([*words, head.text])), None)
        food = food if food and food.end == len(asked) else None
        name = said if not food and f"{said} ".startswith(f"{name} ") else name  # "paper plane"
        others = [x for thing in (name, *sorted(sorts_of(name))) for x in wordings_of(thing)]
        if words and said.endswith(f" {name}"):  # not all stock is chicken stock
            others = [" ".join([*words, x]) for x in wordings_of(name)]
        others = [x for x in dict.fromkeys([*others, "".join(said.split())]) if x != said]
        return cls((*words, head.text), name, tuple(others), food)

    def __str__(self) -> str:
        return " ".join(self.words)

    def possible_in(self, words: str) -> bool:
        """Whether a `searchable` text has all the words of one of its names."""
        return any(has(words, name) for name in (str(self), *self.others))

    def is_named_in(self, lines: Iterable[str], known: str = "") -> bool:
        """Itself, and not a near thing or a part of its name."""
        possible = (read(line) for line in lines if self.possible_in(searchable(line) + known))
        fits = (fit for text in possible for _, fit in self.mentions(text, known))
        return any(fit > NEAR_THING and fit != LESS_SAID for fit in fits)

    def mentions(self, text: Text, known: str = "") -> list[Mention]:
        """The `searchable` words of `known` go unsaid: in "Pancakes", batter is pancake batter."""
        whole, known = "".join(text.stems), "" if self.food and is_bought(self.food) else known
        found = list(self._named(text, self.words, known)) if has(whole, self.words[-1]) else []
        for other in (name for name in self.others if has(whole, name)):
            named = self._named(text, other.split(), "")
            worth = _SORT if other in sorts_of(self.name) else _OTHER_NAME
            found += [Mention(at, worth) for at, fit in named if fit > LESS_SAID]
        return found

    def _named(self, text: Text, name: Sequence[str], known: str) -> Iterator[Mention]:
        *before, head = name
        for at in (n for n, stems in enumerate(text.stems) if has(stems, head)):
            span, food = text.foods.get(at, (range(at, at + 1), None))
            around = text.stems[span.start : span.stop]
            if not food or not food.variety:
                around = text.stems[max(at - _REACH, 0) : at + _REACH + 2]
            elif self.food and not self.food.variety:  # "olive" is no variety in "black olives"
                around = text.stems[max(at - _REACH, 0) : span.stop]
            fit = self._as_food(text, at, name) if self.food else 1
            if all(has("".join(around) + known, word) for word in before):
                yield from [Mention(at, fit)] if fit else ()
            elif self.name == singular(head) and not (food and food.variety) and fit == 1:
                yield Mention(at, LESS_SAID)

    def _as_food(self, text: Text, at: int, name: Sequence[str]) -> float:
        """Olives are not olive oil, and peppers are not pepper."""
        span, food = text.foods.get(at, (range(at, at + 1), None))
        word, tagger = text.words[at], shipped_tagger()
        if food is None:  # "salt the water", "a pepper mill", or a name that the pantry lacks
            return 1 if not any(foods_in(word.text)) or _leads(text, at) else NEAR_THING
        said = tagger.thing_of(text.words[span.start : span.stop])
        pair = text.words[at : at + 2]
        describes = name[-1] != word.text == word.noun and "NOUN" in pair[-1].kind
        if describes and name[-1].endswith("s") and tagger.thing_of(pair) != said:
            return 0  # as in "olive garden"
        if said == self.name or said in sorts_of(self.name):
            return 1
        if singular(word.text) not in food.head[-1:] and at < span[-1]:
            made_of = singular(word.text) in food.variety and not name[-1].endswith("s")
            return NEAR_THING if made_of and not is_bought(food) else 0
        last = tagger.thing_of(text.words[at : at + 1])
        if len(name) == 1 and name[0] == self.words[-1] and last != self.name != word.noun:
            return 0
        if said in tagger.lexicon.things.get(word.noun, ()) and self.name == word.noun:
            return 0
        if len(food.head) > len(name):
            return NEAR_THING
        return _VARIETY if len(food.variety) >= len(name) else 1


def is_bought(food: Food) -> bool:
    """Vinegar and stock are foods of their own, where juice and sauce are made of others."""
    return any(head.bought for head in foods_in(" ".join(food.head)))


def _leads(text: Text, at: int) -> bool:
    return at + 1 < len(text.words) and is_grammar(text.words[at + 1])
