"""Numbers, and the units that they count."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path

from conceptree.language.terms import terms_in_order
from conceptree.language.tokens import stem
from conceptree.language.vocabulary import NUMBER_SIGN, in_use

_SHARES = frozenset({"half", "quarter", "third", "dozen", "coupl"})  # as stems
_LONGEST_NAME = 3  # terms


def is_quantity(term: str) -> bool:
    """Whether a term of `terms` is a number or a share."""
    if in_use.get():
        return term[0].isdigit() or term[0] == NUMBER_SIGN
    return term[0].isdigit() or term in _SHARES or term in _number_stems()


def is_unit(term: str) -> bool:
    return term in _units()


def counted(text: str, reach: int) -> set[tuple[str, str]]:
    """Each number with each of the next terms, within reach and before another number.

    Both numbers of "10 to 12 minutes" count minutes.
    """
    pairs, numbers, left = set(), list[str](), 0
    for term in terms_in_order(text):
        if is_quantity(term):
            numbers, left = [*numbers, term] if left == reach else [term], reach
        elif left:
            pairs |= {(number, term) for number in numbers}
            left -= 1
    return pairs


def measured(text: str) -> dict[tuple[str, ...], frozenset[str]]:
    """Each amount such as "two cups" that "of" follows, with the terms of what it is of."""
    found: dict[tuple[str, ...], frozenset[str]] = {}
    for before, after in pairwise(re.split(r"\bof\b", text.lower())):
        amount = tuple(terms_in_order(before)[-2:])
        thing = frozenset(terms_in_order(re.split(r"[.;,] | and ", after)[0])[:_LONGEST_NAME])
        if len(amount) == 2 and is_quantity(amount[0]) and is_unit(amount[1]):
            found[amount] = found.get(amount, frozenset()) | thing
    return {amount: thing for amount, thing in found.items() if thing}


@cache
def _number_stems() -> frozenset[str]:
    return frozenset(map(stem, _words("numbers.txt")))


@cache
def _units() -> frozenset[str]:
    return frozenset(map(stem, _words("units.txt")))


def _words(name: str) -> list[str]:
    return Path(__file__).with_name(name).read_text("utf-8").split()
