"""Which of a reader's titles may be true of a step, and how good each is."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from conceptree.activities.relations import covers, kinds_of, usual_act
from conceptree.activities.types import acts_on_things, type_of
from conceptree.cooking.pantry import singular
from conceptree.language.terms import terms, terms_in_order
from conceptree.language.tokens import tokens
from conceptree.reading.instructions import ToldAction
from conceptree.reading.records import Written

AFTER_THE_OBJECT = re.compile(r" (?:with|in|into|to|on|over|for|until) ")
NEUTRAL = terms("prepare finish assemble")  # true of whatever is done to a thing


class Doubts(NamedTuple):
    """A word of a title that its step's speech lacks is a guess."""

    # The summed probability of the offers with a word.
    least: float = 0.3  # for it to be guessed
    method: float = 0.55  # for a way of cooking or cutting to be, since a vaguer verb is safe
    joins: float = 0.1  # of one title, for its verb and its thing to come from two actions
    # Times a title's odds.
    guess: float = 0.5
    bare: float = 0.15  # for its verb alone, where the thing is in doubt: "Broil"


DOUBTS = Doubts()


def odds_of(
    offered: Sequence[Written],
    actions: Sequence[ToldAction],
    said: frozenset[str],
    allowed: frozenset[str] | None,
) -> dict[Written, float]:
    """`allowed` are the terms to guess from. None allows any."""
    names = [name for action in actions for name in action.names]
    heads = (singular(word) for name in names for word in tokens(name)[-1:])
    said |= NEUTRAL | terms(" ".join(kind for head in heads for kind in kinds_of(head)))
    verbs = terms(" ".join(action.caption.text.split()[0] for action in actions))
    # A word of an ingredient's name is no verb: "Crisp", of chili crisp.
    nouns = terms(" ".join(names)) - verbs
    offered = offered if allowed is None else _hedged(offered, said)
    bare = (Written(x.kind, x.text.split()[0], x.confidence * DOUBTS.bare) for x in offered)
    odds, support = {}, support_of(offered)
    for offer in (*offered, *(x for x in bare if terms(x.text) & verbs)):
        verb, own = offer.text.split()[0].lower(), terms(offer.text)
        guessed = own - said
        may = allowed is None or all(x in allowed and support[x] >= DOUBTS.least for x in guessed)
        # What is added is named in the step, and what is made is no ingredient of it.
        may &= not ((verb == "add" and guessed) or (verb == "make" and own in map(terms, names)))
        if offer.confidence < DOUBTS.joins and terms(verb) - NEUTRAL:
            may &= any(own <= terms(action.caption.text) for action in actions)
        if may and not terms(verb) & nouns and _joins_truly(offer.text, actions):
            odds[offer] = offer.confidence * (DOUBTS.guess if guessed else 1)
    return odds


def support_of(offered: Sequence[Written]) -> Counter[str]:
    """For each term, the probability that a step's title has it."""
    support: Counter[str] = Counter()
    for offer in offered:
        support.update(dict.fromkeys(terms(offer.text), offer.confidence))
    return support


def _hedged(offered: Sequence[Written], said: frozenset[str]) -> list[Written]:
    """Where the writer wavers between frying and boiling, it is sure of cooking."""
    support, pooled = support_of(offered), dict[str, Written]()
    for offer in offered:
        verb, *rest = offer.text.split()
        if any(term not in said and support[term] < DOUBTS.method for term in terms(verb)):
            act = usual_act(verb)
            verb = "cook" if covers("cook", act) else "prepare" if act == "cut" else verb
        text = " ".join([verb, *rest])
        before = pooled[text].confidence if text in pooled else 0.0
        pooled[text] = Written(offer.kind, text, before + offer.confidence)
    return list(pooled.values())


def _joins_truly(title: str, actions: Sequence[ToldAction]) -> bool:
    """Not if its verb is done to one ingredient of the title, and to another is not."""
    said = terms_in_order(title)
    own = [x for x in actions if said[:1] == terms_in_order(x.caption.text.split()[0])[:1]]
    direct = (AFTER_THE_OBJECT.split(action.caption.text)[0] for action in own)
    done_to = terms(" ".join(direct)) & terms(" ".join(name for x in own for name in x.names))
    others = terms(" ".join(name for action in actions for name in action.names)) - done_to
    repeats = len(set(said)) < len(said)
    return not (repeats or (done_to and others & {*said}) or _splits_a_name(title, actions))


def _splits_a_name(title: str, actions: Sequence[ToldAction]) -> bool:
    """Whether its thing only describes another in the step, as chicken does in chicken stock."""

    def things(text: str) -> frozenset[str]:
        named = (thing for _, thing in acts_on_things(type_of(text, "low")))
        return terms(" ".join(thing for thing in named if "." not in thing))

    names = [terms_in_order(name) for action in actions for name in action.names]
    handled = frozenset[str]().union(*(things(action.caption.text) for action in actions))
    describing = {term for name in names if handled & {*name[-1:]} for term in name[:-1]}
    return bool(things(title) & describing - handled)
