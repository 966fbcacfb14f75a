"""The one reader of negation: which words a sentence names only to rule them out."""

from collections.abc import Sequence

from conceptree.language.scripts import COMMAS, FULL_STOPS
from conceptree.language.terms import terms
from conceptree.language.vocabulary import Vocabulary, in_use
from conceptree.language.word_lists import lists_beside

_LISTS = lists_beside(__file__)
_DENIALS = frozenset(_LISTS["denials"])
_CLAUSE_OPENERS = frozenset(_LISTS["clause_openers"])
_UNDOES = frozenset({"forget", "only"})  # "don't forget the salt"
_REACH = 5  # words


def is_denial(word: str) -> bool:
    bare = _bare(word)
    if vocabulary := in_use.get():
        return vocabulary.is_denial(bare.strip("¡¿«»"))
    return bare in _DENIALS or bare.endswith("n't")


def denied(words: Sequence[str]) -> list[bool]:
    """For each word, with its punctuation: whether it follows a denial within one clause."""
    if vocabulary := in_use.get():
        return _denied_in(vocabulary, words)
    found, left = [], 0
    for word in words:
        if _bare(word) in _CLAUSE_OPENERS | _UNDOES:
            left = 0
        found.append(left > 0)
        left = _REACH if is_denial(word) else left - 1
        if word.endswith((",", ".", ";", ":", "!", "?")):
            left = 0
    return found


def asserted(words: Sequence[str]) -> frozenset[str]:
    """The terms of those that follow no denial."""
    pairs = zip(words, denied(words), strict=True)
    return terms(" ".join(word for word, ruled_out in pairs if not ruled_out))


def _denied_in(vocabulary: Vocabulary, words: Sequence[str]) -> list[bool]:
    """To the clause's end, and from its start in a language that may put the denial last."""
    clauses: list[list[bool]] = [[]]
    for word in words:
        if _bare(word) in vocabulary.openers:
            clauses.append([])
        clauses[-1].append(is_denial(word))
        if word.endswith((*COMMAS, *FULL_STOPS)):
            clauses.append([])
    return [
        any(clause if vocabulary.denies_backwards else clause[: place + 1])
        for clause in clauses
        for place in range(len(clause))
    ]


def _bare(word: str) -> str:
    return word.lower().replace("’", "'").strip(',.;:!?"“”()')
