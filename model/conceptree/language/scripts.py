"""Lengths and sentence ends, in scripts with spaces between words and in those without."""

import re
from itertools import pairwise

from conceptree.language.tokens import tokens

_DENSE = "\u3040-\u30ff\u3400-\u9fff"  # kana and Han: about two characters to a word
_RUN_ON = (
    "\u0e00-\u0eff\u0f00-\u0fff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Tibetan, Burmese, Khmer
)
UNSPACED = re.compile(f"[{_DENSE}{_RUN_ON}]")
FULL_STOPS = tuple(".?!。？！।॥؟۔։።။។")
COMMAS = ",，、،;；؛:："

_STOP = re.compile(rf"[.?!][\"”’»)]?\s+|[{''.join(FULL_STOPS[3:])}]+[」』”]?\s*")
# A full stop that ends no sentence: "2 tbsp.", "Mr.", "e.g.", an initial, or a voice trailing off.
_NO_STOP = re.compile(
    r"(?:\b(?:tbsp|tbs|tsp|oz|lbs?|pkg|approx|mins?|hrs?|qt|pt|vs|etc|e\.g|i\.e|(?-i:[DMS]r|Mr?s|St))"
    r"|\d ?(?-i:c)|(?<![\d°] )(?<![°'’])\b[^\W\d]|\.\.)\.$",
    re.I,
)
_LONGEST_SHORT_FORM = 12  # characters


def word_count(text: str) -> float:
    """Where no spaces part the words, about how many there are."""
    dense, run_on = (len(re.findall(f"[{script}]", text)) for script in (_DENSE, _RUN_ON))
    spaced = sum(any(map(str.isalnum, word)) for word in UNSPACED.sub(" ", text).split())
    return spaced + dense / 2 + run_on / 5


def ends_sentence(text: str) -> bool:
    bare = text.rstrip(' "”’»)」』')
    return bare.endswith(FULL_STOPS) and not _NO_STOP.search(bare, len(bare) - _LONGEST_SHORT_FORM)


def sentence_starts(text: str, openers: frozenset[str] = frozenset()) -> list[int]:
    """The place of each sentence's first character. This is the one splitter of sentences.

    One of the `openers` starts a sentence even after a short form.
    """
    return [0] + [
        stop.end()
        for stop in _STOP.finditer(text)
        if stop.end() < len(text)
        and (
            ends_sentence(text[max(stop.start() - 2 * _LONGEST_SHORT_FORM, 0) : stop.start() + 1])
            or openers.intersection(tokens(text[stop.end() : stop.end() + _LONGEST_SHORT_FORM])[:1])
        )
    ]


def sentences(text: str, openers: frozenset[str] = frozenset()) -> list[str]:
    edges = [*sentence_starts(text, openers), len(text)]
    return [part for start, end in pairwise(edges) if (part := text[start:end].strip())]


def joined(first: str, second: str) -> str:
    dense = re.match(f"[{_DENSE}，、。]{{2}}", first[-1:] + second[:1])
    return first + second if dense else f"{first} {second}"


def sentence_case(text: str) -> str:
    """With a capital first, but for a word such as "iPhone"."""
    first = "".join(text.split()[:1])
    return text[0].upper() + text[1:] if first.islower() else text
