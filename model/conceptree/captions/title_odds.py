"""Which of a reader's titles may be true of a step, and how good each is."""

import re
from collections import Counter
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
_ENDS = terms("finish serve")


class Weights(NamedTuple):
    """Chosen on graded titles of steps that the writer had not been trained on."""

    purpose: float = 0.35  # the power of a title's probability as a purpose; the rest is its whole
    floor: float = 0.01  # is added to each of those
    hunch: float = 0.7  # of the likeliest title's, for a guess to gain by being usual
    # Times a title's odds.
    usual: float = 8.0  # for a step that many videos have: a misheard word makes none
    guess: float = 0.5  # for a word that the step's speech lacks
    early: float = 0.1  # for ending the work, before the last step


WEIGHTS = Weights()


class Setting(NamedTuple):
    """What a step's title may rest on."""

    actions: Sequence[ToldAction]
    said: frozenset[str]  # the terms of its speech, and the dish
    ruled_out: frozenset[str]  # those that it has only after a denial
    allowed: frozenset[str] | None  # those to guess from. None allows any.
    usual: frozenset[str]  # types
    last: bool  # of its dish


def odds_of(
    purposes: Sequence[Written], literal: Sequence[Written], step: Setting
) -> dict[Written, float]:
    """Each title that passes has its probabilities in the two lists, summed, as its confidence."""
    names = [name for action in step.actions for name in action.names]
    heads = (singular(word) for name in names for word in tokens(name)[-1:])
    said = step.said | NEUTRAL | terms(" ".join(kind for head in heads for kind in kinds_of(head)))
    verbs = terms(" ".join(action.caption.text.split()[0] for action in step.actions))
    # A word of an ingredient's name is no verb: "Crisp", of chili crisp.
    nouns = terms(" ".join(names)) - verbs
    as_purpose = Counter({x.text: x.confidence for x in purposes})
    chances = as_purpose + Counter({x.text: x.confidence for x in literal})
    odds, top = {}, max(chances.values(), default=0)
    for text, chance in chances.items():
        verb, own = text.split()[0].lower(), terms_in_order(text)
        unsaid = {*own} - said
        may = len({*own}) == len(own) and (step.allowed is None or unsaid <= step.allowed)
        may &= step.ruled_out.isdisjoint(own)
        # What is made is no ingredient of the step, and that it is made is always a guess.
        may &= not (terms(verb) & nouns or (verb == "make" and terms(text) in map(terms, names)))
        guess = bool(unsaid) or verb == "make"
        likely = not guess or chance >= WEIGHTS.hunch * top
        if may and all(_joins_truly(x, step.actions) for x in _SECOND_CLAUSE.split(text)):
            odds[Written("action", text, chance)] = (
                (as_purpose[text] + WEIGHTS.floor) ** WEIGHTS.purpose
                * (chance + WEIGHTS.floor) ** (1 - WEIGHTS.purpose)
                * (WEIGHTS.usual if likely and type_of(text, "high") in step.usual else 1)
                * (WEIGHTS.guess if guess else 1)
                * (WEIGHTS.early if _ENDS & {*own} and not step.last else 1)
            )
    return odds


def _joins_truly(title: str, actions: Sequence[ToldAction]) -> bool:
    """Not if its verb is done to one ingredient of the title, and to another is not."""
    said = terms_in_order(title)
    own = [x for x in actions if said[:1] == terms_in_order(x.caption.text.split()[0])[:1]]
    direct = (_AFTER_THE_OBJECT.split(action.caption.text)[0] for action in own)
    done_to = terms(" ".join(direct)) & terms(" ".join(name for x in own for name in x.names))
    others = terms(" ".join(name for action in actions for name in action.names)) - done_to
    return not (done_to and others & {*said})
