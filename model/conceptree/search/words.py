"""Matching a question's words against captions, speech and text on screen."""

import re
from collections.abc import Iterable
from functools import lru_cache

from conceptree.language.pantry import foods_in
from conceptree.language.tokens import stem, tokens
from conceptree.search.vocabulary import ACT_OF

_SHORTEST_PREFIX = 5  # "mozza" finds mozzarella, but "pan" does not find pancake
_FIRST_EAST_ASIAN = "\u1100"  # from here on, scripts join words or attach particles to them
# What else answers a question about each of these.
_KINDS = {
    "cheese": "mozzarella cheddar parmesan parm feta ricotta gruyere gouda pecorino provolone",
    "pasta": "spaghetti penne macaroni linguine fettuccine rigatoni fusilli tagliatelle orzo",
    "noodle": "ramen udon soba spaghetti vermicelli",
    "meat": "beef pork chicken lamb steak sausage turkey veal",
    "beef": "steak ribeye sirloin brisket",
    "fish": "salmon cod tuna trout tilapia haddock halibut",
    "herb": "basil parsley cilantro thyme rosemary oregano dill mint sage",
    "spice": "seasoning cumin paprika cinnamon turmeric nutmeg cayenne",
    "nut": "almond walnut pecan cashew peanut hazelnut pistachio",
    "bread": "baguette loaf ciabatta sourdough",
}
_SAME_FOODS = """stock broth, shrimp prawn, cilantro coriander, eggplant aubergine, zucchini
    courgette, yogurt yoghurt, chili chilli chile, chickpea garbanzo, vegetable veggie veg,
    coke cola, mayonnaise mayo, fridge refrigerator, pan skillet"""
_ALSO = {stem(kind): list(map(stem, sorts.split())) for kind, sorts in _KINDS.items()}
for _same in (list(map(stem, names.split())) for names in _SAME_FOODS.split(",")):
    _ALSO |= dict.fromkeys(_same, _same)


def searchable(text: str) -> str:
    """The distinct stems of a text, each between spaces. "350F" also gives "350"."""
    whole = tokens(text)
    parts = [part for token in whole for part in re.findall(r"\d+|\D+", token)]
    return f" {' '.join(dict.fromkeys(map(stem, whole + parts)))} "


def coverage(wanted: Iterable[str], words: str) -> float:
    """The share of these tokens that a `searchable` text has, in any form or by another name."""
    found = [any(form in words for form in _forms(token)) for token in wanted]
    return sum(found) / len(found) if found else 1


def place_of(wanted: Iterable[str], text: str) -> float:
    """How far into the text the first of these tokens comes, from 0 to 1."""
    said = tokens(text)
    found = (n for n, word in enumerate(said) if coverage(wanted, f" {stem(word)} "))
    return next(found, 0) / max(len(said), 1)


@lru_cache(maxsize=2**12)
def _forms(token: str) -> list[str]:
    if token[0] >= _FIRST_EAST_ASIAN:
        return [token]
    term = stem(token)
    others = _ALSO.get(term, [verb for verb, act in ACT_OF.items() if act == ACT_OF.get(term)])
    # A whole word begins no other: butter is not buttermilk.
    begins = len(term) >= _SHORTEST_PREFIX and term not in ACT_OF and not any(foods_in(token))
    return [f" {term}" if begins else f" {term} ", *(f" {other} " for other in others)]
