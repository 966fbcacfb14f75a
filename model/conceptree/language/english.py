"""English text as words, and as the stems that carry its meaning."""

import re
from functools import lru_cache

from conceptree.language.tokens import stem, without_accents

_FILLER = frozenset(
    """a about add after all also an and any are around as at be bit but by can do each for from
    get go going got have here how i if in into is it its just like little make me more my nice no
    not now of off ok okay on one onto or our out over put re really right s so some t take that
    the them then there these they this to together until up use very want was we well what when
    will with you your""".split()  # noqa: SIM905
)
_NUMBER_WORDS = frozenset(
    """two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty
    sixty ninety hundred dozen""".split()  # noqa: SIM905
)
_ABBREVIATION = re.compile(
    r"\b(tbsp|tbs|tsp|oz|lbs?|pkg|approx|mins?|hrs?|qt|pt|c|e\.g|i\.e)\.$", re.I
)


def words(text: str) -> list[str]:
    """Those in Latin letters, with their apostrophes, as a checkpoint's vocabulary has them."""
    return re.findall(r"[a-z0-9]+(?:'[a-z]+)?", without_accents(text.lower()).replace("’", "'"))


@lru_cache(maxsize=2**12)
def topics(text: str) -> frozenset[str]:
    """The stems that carry its meaning."""
    return frozenset(stem(word) for word in words(text) if word not in _FILLER)


def is_number(word: str) -> bool:
    return word in _NUMBER_WORDS or any(letter.isdigit() for letter in word)


def sentences(text: str, verbs: frozenset[str] = frozenset()) -> list[str]:
    """Split where a sentence ends, but not after "2 tbsp." or in "1.5".

    One of the `verbs` starts a sentence even there.
    """
    parts = re.split(r"(?<=[.!?。])\s+|(?<=。)", text.strip())
    joined: list[list[str]] = []
    for part in filter(None, parts):
        if joined and _ABBREVIATION.search(joined[-1][-1]) and not set(words(part)[:1]) & verbs:
            joined[-1].append(part)
        else:
            joined.append([part])
    return [" ".join(sentence) for sentence in joined]


def is_latin(text: str) -> bool:
    """Whether most of its letters are ones that English uses."""
    return 2 * sum(map(len, words(text))) > sum(letter.isalnum() for letter in text)
