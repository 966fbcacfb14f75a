"""What typed words mean, as the model would read them: captions, ingredients and recipes."""

from conceptree.activities.names import is_placeholder, name_key
from conceptree.activities.types import (
    acts_on_things,
    is_worded,
    shared_activity,
    type_name,
    type_of,
)
from conceptree.cooking.amounts import ingredient_of
from conceptree.cooking.recipe import Recipe, fault_of, read_recipe
from conceptree.language.tokens import stem, tokens

__all__ = [
    "Recipe",
    "acts_on_things",
    "fault_of",
    "has_phrase",
    "ingredient_of",
    "is_placeholder",
    "is_worded",
    "name_key",
    "read_recipe",
    "shared_activity",
    "shared_words",
    "stems_in_order",
    "type_name",
    "type_of",
    "words_in_common",
]


def stems_in_order(text: str) -> list[str]:
    return list(map(stem, tokens(text)))


def words_in_common(text: str, other: str) -> int:
    return len({*tokens(text)} & {*tokens(other)})


def shared_words(line: str, other: str) -> float:
    """From 0 to 1: how many of the words of either are in both."""
    ours, theirs = set(tokens(line)), set(tokens(other))
    return len(ours & theirs) / max(len(ours | theirs), 1)


def has_phrase(text: str, phrase: str) -> bool:
    """Whether it has these whole words, one after the other."""
    return f" {' '.join(tokens(phrase))} " in f" {' '.join(tokens(text))} "
