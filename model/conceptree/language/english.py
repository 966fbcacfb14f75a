"""English text as words, and as the stems that carry its meaning."""

import re
from functools import lru_cache

from conceptree.language.tokens import stem, without_accents
from conceptree.language.word_lists import lists_beside

_FILLER = frozenset(lists_beside(__file__)["filler"])


def words(text: str) -> list[str]:
    """Those in Latin letters, with their apostrophes, as a checkpoint's vocabulary has them."""
    return re.findall(r"[a-z0-9]+(?:'[a-z]+)?", without_accents(text.lower()).replace("’", "'"))


@lru_cache(maxsize=2**12)
def stems(text: str) -> frozenset[str]:
    """The stems that carry its meaning."""
    return frozenset(stem(word) for word in words(text) if word not in _FILLER)


def is_filler(word: str) -> bool:
    return word in _FILLER


def is_latin(text: str) -> bool:
    """Whether most of its letters are ones that English uses."""
    return 2 * sum(map(len, words(text))) > sum(letter.isalnum() for letter in text)
