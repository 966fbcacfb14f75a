"""What a text asserts, word by word: its numbers, and the stems that carry its meaning."""

import re
from functools import lru_cache

from conceptree.language.english import is_filler
from conceptree.language.tokens import stem, without_accents
from conceptree.language.vocabulary import Vocabulary, in_use

_TERM = re.compile(r"\d+(?:[.,/]\d+)*|[^\W\d_]+(?:'[a-z]+)?")


def terms_in_order(text: str) -> list[str]:
    """A number stays whole, as in "1/2" and "1.5", and apart from its unit, as in "200g"."""
    if vocabulary := in_use.get():
        return vocabulary.terms(text)
    spaced = re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text.lower().replace("º", "°"))
    found = _TERM.findall(without_accents(spaced).replace("’", "'").replace("⁄", "/"))
    bare = (word.partition("'")[0] for word in found if not word.endswith("n't"))
    return [stem(word) for word in bare if word == "one" or not is_filler(word)]


def terms(text: str) -> frozenset[str]:
    return _terms(text, in_use.get())


@lru_cache(maxsize=2**14)
def _terms(text: str, _: Vocabulary | None) -> frozenset[str]:
    return frozenset(terms_in_order(text))
