"""A step and its actions often tell one figure twice, and a person corrects only one of them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from conceptree.language.english import stems
from conceptree.language.numbers import is_quantity
from conceptree.language.tokens import stem

_JOINT = r"[,;.] | then | and (?!a half|a quarter|\d/)"
_CLAUSE = re.compile(rf"(?:(?!{_JOINT}).)+(?:{_JOINT})?")
_WORD = re.compile(r"\d+(?:[.,/]\d+)*|[^\W\d_]+|°[CF]?", re.IGNORECASE)
_WITHIN_A_NUMBER = frozenset({"to", "or", "and", "a"})
# Verbs that name no work: "allow 30 minutes" is the time of whatever the step does.
_WAITING = frozenset(map(stem, ("allow", "wait", "leave", "give", "set", "timer")))
_KINDS = {"time": "second sec minute min hour hr day", "heat": "degree ° °c °f c f"}
_KIND_OF = {stem(unit): kind for kind, units in _KINDS.items() for unit in units.split()}


class _Figure(NamedTuple):
    """A number with its unit, and the stems of what its clause says is done."""

    start: int
    end: int
    text: str
    kind: str
    about: frozenset[str]


def with_own_figures(captions: Sequence[tuple[str, bool]]) -> list[str]:
    """A step's caption and its actions', each given with whether a person wrote it.

    Where the step and an action give different figures for the same work, the person's holds.
    """
    texts = [text for text, _ in captions]
    step_is_own = captions[0][1]
    others = [n for n, (_, own) in enumerate(captions) if own != step_is_own]
    own, models = ([0], others) if step_is_own else (others, [0])
    mine = [figure for n in own for figure in _figures(texts[n])] if models else []
    # A figure that another action gives too may be that action's.
    confirmed = {x.text for text in texts[1:] for x in _figures(text)} if own else set()
    for figure in mine:
        rivals = [(n, x) for n in models for x in _figures(texts[n]) if _same_work(figure, x)]
        if len(rivals) == 1:
            n, rival = rivals[0]
            if (figure if step_is_own else rival).text not in confirmed:
                texts[n] = texts[n][: rival.start] + figure.text + texts[n][rival.end :]
    return texts


def _same_work(one: _Figure, other: _Figure) -> bool:
    """ "Simmer" is "simmer the pork", but "rest the pork" is not."""
    fewer, more = sorted((one.about, other.about), key=len)
    if fewer <= _WAITING or more <= _WAITING:
        return one.kind == other.kind and one.kind in _KINDS
    return one.kind == other.kind and fewer <= more


def _figures(text: str) -> Iterator[_Figure]:
    about: frozenset[str] = frozenset()
    for clause in _CLAUSE.finditer(text):
        found, rest, number = [], [], list[re.Match[str]]()
        for word in _WORD.finditer(text, *clause.span()):
            said = word[0].lower()
            if is_quantity(stem(said)) or (number and said in _WITHIN_A_NUMBER):
                number.append(word)
                continue
            if number and (stem(said) in _KIND_OF or stems(said)):
                found.append((number[0].start(), word.end(), _KIND_OF.get(stem(said), stem(said))))
            else:
                rest.append(said)
            number = []
        about = stems(" ".join(rest)) or about  # as in "cook until soft, about three minutes"
        yield from (_Figure(a, b, text[a:b], kind, about) for a, b, kind in found)
