"""Which of a reader's titles may be true of a step, and how good each is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from conceptree.activities.relations import kinds_of
from conceptree.activities.types import type_of
from conceptree.cooking.pantry import singular
from conceptree.language.terms import terms, terms_in_order
from conceptree.language.tokens import tokens
from conceptree.reading.instructions import ToldAction
from conceptree.reading.records import Written

_AFTER_THE_OBJECT = re.compile(r" (?:with|in|into|to|on|over|for|until) ")
_SECOND_CLAUSE = re.compile(r" and (?=\w+ (?:in )?the )")
NEUTRAL = terms("prepare finish assemble")  # true of whatever is done to a thing


class Weights(NamedTuple):
    """Times a title's probability. Chosen on graded titles of steps that were not trained on."""

    guess: float = 0.6  # for each word that the step's speech lacks
    borrowed: float = 0.3  # for another step's word, in one that has ingredients of its own
    usual: float = 4.0  # in ranking alone, for a step that many videos have, so that like ones meet


WEIGHTS = Weights()


class Setting(NamedTuple):
    """What a step's title may rest on."""

    actions: Sequence[ToldAction]
    said: frozenset[str]  # the terms of its speech
    dish: frozenset[str]
    others: frozenset[str]  # the terms of the steps beside it
    ruled_out: frozenset[str]  # those that it has only after a denial
    allowed: frozenset[str] | None  # those to guess from. None allows any.
    usual: frozenset[str]  # types


def ranked(offers: Sequence[Written], step: Setting) -> list[Written]:
    """Those that may be true, the best first. One that says more than its step is less sure."""
    names = [name for action in step.actions for name in action.names]
    heads = (singular(word) for name in names for word in tokens(name)[-1:])
    said = step.said | NEUTRAL | terms(" ".join(x for head in heads for x in kinds_of(head)))
    verbs = terms(" ".join(action.caption.text.split()[0] for action in step.actions))
    # A word of an ingredient's name is no verb: "Crisp", of chili crisp.
    nouns = terms(" ".join(names)) - verbs
    found = []
    for kind, text, chance in offers:
        verb, own = text.split()[0].lower(), terms_in_order(text)
        unsaid = {*own} - said - step.dish
        may = len({*own}) == len(own) and (step.allowed is None or unsaid <= step.allowed)
        may &= step.ruled_out.isdisjoint(own)
        # What is made is no ingredient of the step.
        may &= not (terms(verb) & nouns or (verb == "make" and terms(text) in map(terms, names)))
        borrowed = bool(names and ({*own} - said) & step.others)
        if may and all(_joins_truly(x, step.actions) for x in _SECOND_CLAUSE.split(text)):
            doubt = WEIGHTS.guess ** len(unsaid) * WEIGHTS.borrowed**borrowed
            found.append(Written(kind, text, chance * doubt))

    def odds(title: Written) -> float:
        return title.confidence * (
            WEIGHTS.usual if type_of(title.text, "high") in step.usual else 1
        )

    return sorted(found, key=odds, reverse=True)


def _joins_truly(title: str, actions: Sequence[ToldAction]) -> bool:
    """Not if its verb is done to one ingredient of the title, and to another is not."""
    said = terms_in_order(title)
    own = [x for x in actions if said[:1] == terms_in_order(x.caption.text.split()[0])[:1]]
    direct = (_AFTER_THE_OBJECT.split(action.caption.text)[0] for action in own)
    done_to = terms(" ".join(direct)) & terms(" ".join(name for x in own for name in x.names))
    others = terms(" ".join(name for action in actions for name in action.names)) - done_to
    return not (done_to and others & {*said})
