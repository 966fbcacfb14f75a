"""Matching a question's words against captions, speech and text on screen."""

import re

from conceptree.language.tokens import stem, tokens

_ASKING = frozenset(
    """when where what which how why who do does did is are was were will should can could i you he
    she it we they me my show find get gets got part moment time""".split()  # noqa: SIM905
)
_FILLERS = _ASKING | frozenset(
    """a an the this that these those some of to in into on onto at by for from with and or up out
    s be go goes going went gone happen happens his her its their your there then""".split()  # noqa: SIM905
)
_SHORTEST_PREFIX = 5  # "mozza" finds mozzarella, but "pan" does not find pancake
_FIRST_EAST_ASIAN = "\u1100"  # from here on, scripts join words or attach particles to them


def searchable(text: str) -> str:
    """The distinct stems of a text, each between spaces. "350F" also gives "350"."""
    whole = tokens(text)
    parts = [part for token in whole for part in re.findall(r"\d+|\D+", token)]
    return f" {' '.join(dict.fromkeys(map(stem, whole + parts)))} "


def terms(question: str) -> list[str]:
    """The stems that carry a question's meaning."""
    asked = tokens(question)
    return list(dict.fromkeys(map(stem, [t for t in asked if t not in _FILLERS] or asked)))


def phrasings(question: str) -> tuple[str, ...]:
    """A question as descriptions of a picture: as a phrase, and as its bare subject."""
    words = re.findall(r"[^\W_]+", question.lower())
    kept = ([word for word in words if word not in skip] or words for skip in (_ASKING, _FILLERS))
    return tuple(dict.fromkeys(map(" ".join, kept)))


def coverage(wanted: list[str], words: str) -> float:
    """The share of the `terms` that occur in a `searchable` text."""
    return sum(_occurs(term, words) for term in wanted) / len(wanted) if wanted else 0.0


def overlap(words: str, other_words: str) -> float:
    """How alike two `searchable` texts are, from 0 to 1."""
    ours, theirs = set(words.split()) - _FILLERS, set(other_words.split()) - _FILLERS
    return len(ours & theirs) / max(len(ours | theirs), 1)


def _occurs(term: str, words: str) -> bool:
    if term[0] >= _FIRST_EAST_ASIAN:
        return term in words
    return (f" {term}" if len(term) >= _SHORTEST_PREFIX else f" {term} ") in words
