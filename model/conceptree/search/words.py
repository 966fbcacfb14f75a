"""Words as the index keeps them, and the forms in which a question's words are looked for."""

import re
from collections.abc import Iterable
from functools import lru_cache

from conceptree.activities.tagger import shipped_tagger
from conceptree.cooking.pantry import foods_in
from conceptree.language.tokens import stem, tokens

_SHORTEST_PREFIX = 5  # "mozza" finds mozzarella, but "pan" does not find pancake
_FIRST_EAST_ASIAN = "\u1100"  # from here on, scripts join words or attach particles to them


@lru_cache(maxsize=2**15)
def searchable(text: str) -> str:
    """The distinct stems of a text, each between spaces. "350F" also gives "350"."""
    whole = tokens(text)
    parts = [part for token in whole for part in re.findall(r"\d+|\D+", token)]
    return f" {' '.join(dict.fromkeys(map(stem, whole + parts)))} "


def has(words: str, wanted: str) -> bool:
    """Whether a `searchable` text has a word, or each word of a name, in any form."""
    return all(any(form in words for form in forms) for forms in _forms(wanted))


def coverage(wanted: Iterable[str], words: str) -> float:
    """The share of these words that a `searchable` text has."""
    found = [has(words, word) for word in wanted]
    return sum(found) / len(found) if found else 1


@lru_cache(maxsize=2**12)
def _forms(name: str) -> list[list[str]]:
    from lemminflect import getAllInflections, getAllLemmas

    found = []
    for token in tokens(name.removesuffix("'s")) or [name]:
        if token[0] >= _FIRST_EAST_ASIAN:
            found.append([token])
            continue
        lemmas = getAllLemmas(token)
        plurals = [x for y in lemmas.get("NOUN", ()) for x in getAllInflections(y).get("NNS", ())]
        forms = [f" {stem(x)} " for x in {token, *plurals, *lemmas.get("NOUN", ())}]
        # A whole word begins no other: butter is not buttermilk.
        whole = lemmas or token in shipped_tagger().lexicon.acts or any(foods_in(token))
        if not whole and len(stem(token)) >= _SHORTEST_PREFIX:
            forms.append(f" {stem(token)}")
        found.append(forms)
    return found
