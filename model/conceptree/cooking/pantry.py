"""The English names of what goes into a dish, and how to find them in a sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from conceptree.language.tokens import without_accents
from conceptree.language.word_lists import lists_beside


@lru_cache(maxsize=2**14)
def singular(word: str) -> str:
    """Not a stemmer: "buttered" and "peppery" are no ingredients."""
    plain = re.sub("(?<=lea|loa)ves$", "f", without_accents(word.lower()))
    plain = re.sub("(?<=[a-z]{2})(?:ies|ie|y)$", "i", plain)
    return re.sub("(?:(?<=to|go|ch|sh)es|(?<![su])s)$", "", plain)


def _names(listed: list[str]) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(map(singular, name.split("_"))) for name in listed)


def _words(listed: list[str]) -> frozenset[str]:
    return frozenset(map(singular, listed))


_LISTS = lists_beside(__file__)
_FOODS = _names(_LISTS["foods"])
_KINDS = _words(_LISTS["kinds"])
_CUTS = _words(_LISTS["cuts"])
_VARIETIES = _words(_LISTS["varieties"])
_STATES = _words(_LISTS["states"])
_MADE_OF = {
    singular(word): _words(sources)
    for products, sources in _LISTS["made_of"].items()
    for word in products.split()
}
_ONLY_IN_THE_PLURAL = frozenset({"green", "date", "sprinkle"})
_LONGEST_NAME = 3  # words
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*|\S")
_VERB_AFTER = frozenset({"the", "it", "them", "your", "a", "each", "both"})  # "salt the water"
_NO_FOOD_BEFORE = _words(_LISTS["no_food_before"])


class Food(NamedTuple):
    """A food's name, and where it stands in a text."""

    start: int
    end: int
    name: str  # in the text's words, less those for its state: "red onions" of "diced red onions"
    head: tuple[str, ...]  # ("onion",)
    variety: frozenset[str]  # {"red"}
    bought: bool  # false for "the sauce"


def foods_in(text: str) -> Iterator[Food]:
    """In order. In a list with no commas, "salt pepper olive oil" is three."""
    found = list(_WORD.finditer(text))
    said = [singular(word[0]) for word in found]
    at = free = 0
    while at < len(said):
        size = _name_at(said, at) or int(said[at] in _KINDS)
        measures = said[at] == "clove" and "garlic" in said[at + 1 : at + 4] and said[at + 1] != ","
        if not size or measures or (size == 1 and found[at][0].lower() in _ONLY_IN_THE_PLURAL):
            at += 1
            continue
        first, head, end = at, tuple(said[at : at + size]), at + size
        bought = head in _FOODS
        while size := _goes_on(said, head, end):
            if said[end] not in _CUTS or size > 1:
                head, bought = tuple(said[end : end + size]), True
            end += size
        while first > free and said[first - 1] in _VARIETIES | _STATES:
            first -= 1
        while first < at and said[first] == "all" and said[first + 1] != "purpose":
            first += 1
        at = free = end
        following = said[end] if end < len(said) else ""
        if following not in _NO_FOOD_BEFORE and (following not in _VERB_AFTER or end - first > 1):
            named = [n for n in range(first, end) if said[n] not in _STATES]
            variety = frozenset(said[n] for n in named) - {*head} - _CUTS
            name = " ".join(found[n][0] for n in named)
            start, stop = found[first].start(), found[end - 1].end()
            yield Food(start, stop, name, head, variety, bought or bool(variety))


def _name_at(said: list[str], at: int) -> int:
    """The length of the longest name that starts here."""
    sizes = range(min(_LONGEST_NAME, len(said) - at), 0, -1)
    return next((size for size in sizes if tuple(said[at : at + size]) in _FOODS), 0)


def _goes_on(said: list[str], head: tuple[str, ...], at: int) -> int:
    """How many more words belong to the name: "oil" after "olive", but not after "salt"."""
    if at == len(said):
        return 0
    size = _name_at(said, at)
    if size < 2 and (said[at] in _KINDS | _CUTS or head[-1] in _MADE_OF.get(said[at], ())):
        return 0 if said[at] == "clove" and head != ("garlic",) else 1
    return 0
