"""English kitchen sentences: their words, their clauses, and what they are about."""

import re

from conceptree.language.english import stems, words
from conceptree.language.word_lists import lists_beside

_LISTS = lists_beside(__file__)
VERBS = frozenset(_LISTS["verbs"])
VESSELS = frozenset(_LISTS["vessels"])
_NOT_THINGS = stems(" ".join(VERBS | VESSELS))
_JOINS = frozenset({"and", "then"})
_BEFORE_A_NOUN = frozenset(_LISTS["before_a_noun"])


def things(text: str) -> frozenset[str]:
    """Its stems that are neither a common verb nor a common vessel."""
    return stems(text) - _NOT_THINGS


def clauses(sentence: list[str]) -> list[list[str]]:
    """ "heat a pan and add oil" is "heat a pan" and "add oil"."""
    parts: list[list[str]] = [[]]
    for index, word in enumerate(sentence):
        before = sentence[index - 1] if index else ""
        begins = word in VERBS and (before in _JOINS or word in ("add", "put", "pour", "place"))
        said = [earlier for earlier in parts[-1] if earlier not in _JOINS]
        if begins and before not in _BEFORE_A_NOUN and len(said) > 1 and index < len(sentence) - 1:
            while parts[-1][-1] in _JOINS:
                parts[-1].pop()
            parts.append([])
        parts[-1].append(word)
    return parts


def instructs(text: str) -> bool:
    """Whether it reads like "Bake 350 F" or "2. Add the eggs"."""
    said = words(re.sub(r"^\W*(step\s*)?\d+\W+", "", text, flags=re.I))
    return len(said) > 1 and said[0] in VERBS and said[0] not in ("get", "check")


def names_a_dish(text: str) -> bool:
    """Whether it reads like "Easy Chicken and Rice", and not like "2 eggs" or "Add Salt"."""
    long = re.findall(r"[^\W\d_]{4,}", text)
    capitals = len(long) > 1 and sum(word[0].isupper() for word in long) > 0.6 * len(long)
    return capitals and not instructs(text) and not text[0].isdigit()
