"""From a record back to the speaker: which words it rests on, and how they were spelled."""

import re
from collections.abc import Sequence

import numpy as np

from conceptree.language.scripts import ends_sentence
from conceptree.language.terms import terms
from conceptree.language.tokens import tokens, without_accents
from conceptree.reading.records import Written
from conceptree.reading.script import Script

# Beside 1 for each of a record's terms that a stretch has.
_FOR_A_PLAIN_VERB, _FOR_EACH_WORD, _FOR_GOING_BACK = -0.6, -0.06, -0.6
_LONGEST = 80  # words
_PIECE = re.compile(r"[^\W\d_]+")


def cited(script: Script, places: Sequence[int], written: Sequence[Written]) -> list[range]:
    """For each record, the brief stretch that has most of its terms; empty if none has any."""
    said = [tokens(word) for word in script.texts(places)]
    found, free = [], 0
    for record in written:
        wanted, verb = terms(record.text), tokens(record.text)[:1]
        # A verb such as "add" is no term, and yet it is where the action starts.
        own = [script.terms[place] & wanted for place in places]
        own = [
            x or frozenset([""] if word == verb else []) for x, word in zip(own, said, strict=True)
        ]
        useful = [n for n in range(len(places)) if own[n]]
        best, span = -np.inf, range(0)
        for at, first in enumerate(useful):
            have = set[str]()
            for last in (n for n in useful[at:] if n - first < _LONGEST):
                have |= own[last]
                score = len(have) + _FOR_A_PLAIN_VERB * ("" in have)
                score += _FOR_EACH_WORD * (last - first) + _FOR_GOING_BACK * (places[first] < free)
                if score > best:
                    best, span = score, range(places[first], places[last] + 1)
        found.append(span)
        free = span.stop if span else free
    return found


def as_said(text: str, said: Sequence[str]) -> str:
    """With the speaker's accents and capitals, such as "425°F", but not a sentence's first one."""
    if " ".join(said).isupper():
        return text
    spellings = {}
    for before, word in zip([".", *said], said, strict=False):
        for piece in _PIECE.findall(word.replace("º", "°")):
            plain = ends_sentence(before) and piece.istitle() and word.startswith(piece)
            key = without_accents(piece.lower())
            if plain or piece.islower() or key not in spellings:
                spellings[key] = piece.lower() if plain else piece
    return _PIECE.sub(lambda found: spellings.get(found[0], found[0]), text)
