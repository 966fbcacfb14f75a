"""A step's title, from its told actions."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from conceptree.activities.types import acts_on_things, type_of
from conceptree.core.caption import Caption
from conceptree.language.scripts import sentence_case
from conceptree.language.terms import terms, terms_in_order
from conceptree.reading.citing import as_said
from conceptree.reading.instructions import Instructions, ToldAction
from conceptree.reading.quoting import CONDITIONS
from conceptree.reading.records import Reader, Written

_LONGEST_TITLE = 6  # words of an action that stands in for one
_AFTER_THE_OBJECT = re.compile(r" (?:with|in|into|to|on|over|for|until) ")
NEUTRAL = terms("prepare finish assemble")  # true of whatever is done to a thing
_ENDS = terms("finish serve")


class Doubts(NamedTuple):
    """A word of a title that its step's speech lacks is a guess."""

    least: float = 0.3  # the summed probability of the offers with a word, for it to be guessed
    guess: float = 0.5  # times the odds of a title that guesses
    bare: float = 0.15  # times those of its verb alone, for where the thing is in doubt: "Broil"
    early: float = 0.1  # times those of one that ends the work, before the last step


DOUBTS = Doubts()


def titles(
    steps: Sequence[Sequence[ToldAction]], instructions: Instructions, least: float = 0.0
) -> list[Caption | None]:
    """What each step is for: the likeliest title that is true of it, and is no other step's.

    Failing that, its chief action in brief; or nothing, if only a title that is so sure will do.
    """
    reader, script = instructions.reader, instructions.script
    assert reader
    texts = [[action.caption.text for action in own] for own in steps if own]
    offers = iter(reader.titles(instructions.title or "", texts))
    # A step whose actions say "it" may work on anything that is said, but for what comes later.
    named = terms(
        " ".join(x.text for n, x in enumerate(script.words) if n not in instructions.void)
    )
    named -= terms(" ".join(name for action in instructions.actions for name in action.names))
    dish, taken = terms(instructions.title or ""), set[frozenset[str]]()
    found: list[Caption | None] = []
    for number, actions in enumerate(steps):
        captions = [action.caption for action in actions]
        evidence = tuple(
            {(x.start, x.text): x for each in captions for x in each.evidence}.values()
        )
        said = " ".join([*(x.text for x in evidence), *(x.text for x in captions)])
        allowed = None if reader.general is None else named | reader.general
        offered = next(offers) if actions else []
        odds = _odds(offered, actions, terms(said) | dish, allowed)
        if any(
            x.dish == actions[0].dish for own in steps[number + 1 :] for x in own[:1] if actions
        ):
            odds = {x: y * (DOUBTS.early if _ENDS & terms(x.text) else 1) for x, y in odds.items()}
        sure = (offer for offer in odds if offer.confidence >= least)
        title = max(sure, key=lambda x: (terms(x.text) not in taken, odds[x]), default=None)
        caption = _chief_action(actions, _support(offered)) if actions and not least else None
        if title:
            confidence = fmean(each.confidence for each in captions) * title.confidence**0.25
            caption = Caption(
                as_said(title.text, said.split()), "generated", confidence, "", evidence
            )
        named |= terms(" ".join(name for action in actions for name in action.names))
        taken.add(terms(caption.text if caption else ""))
        found.append(caption and caption._replace(text=sentence_case(caption.text)))
    return found


def true_titles(actions: Sequence[str], subject: str, reader: Reader) -> list[str]:
    """For one step by itself, from its actions' captions: the best first."""
    told = [
        ToldAction(0, 0, Caption(text, "generated", 1), ingredients=tuple(outline.ingredients))
        for text, outline in zip(actions, reader.outline(actions), strict=True)
    ]
    said = " ".join([subject, *actions])
    odds = _odds(reader.titles(subject, [actions])[0], told, terms(said), reader.general)
    best = sorted(odds, key=odds.__getitem__, reverse=True)
    return [sentence_case(as_said(offer.text, said.split())) for offer in best]


def _odds(
    offered: Sequence[Written],
    actions: Sequence[ToldAction],
    said: frozenset[str],
    allowed: frozenset[str] | None,
) -> dict[Written, float]:
    """The titles that may be true, and how good each is. `allowed` are the terms to guess from."""
    verbs = terms(" ".join(action.caption.text.split()[0] for action in actions))
    # A word of an ingredient's name is no verb: "Crisp", of chili crisp.
    nouns = terms(" ".join(name for action in actions for name in action.names)) - verbs
    bare = (Written(x.kind, x.text.split()[0], x.confidence * DOUBTS.bare) for x in offered)
    odds, support = {}, _support(offered)
    for offer in (*offered, *(x for x in bare if terms(x.text) & verbs)):
        guessed = terms(offer.text) - said - NEUTRAL
        may = allowed is None or all(x in allowed and support[x] >= DOUBTS.least for x in guessed)
        acts = not terms(offer.text.split()[0]) & nouns
        if acts and may and _joins_truly(offer.text, actions):
            odds[offer] = offer.confidence * (DOUBTS.guess if guessed else 1)
    return odds


def _support(offered: Sequence[Written]) -> Counter[str]:
    """For each term, the probability that a step's title has it."""
    support: Counter[str] = Counter()
    for offer in offered:
        support.update(dict.fromkeys(terms(offer.text), offer.confidence))
    return support


def _chief_action(actions: Sequence[ToldAction], support: Counter[str]) -> Caption:
    """The one that the offers speak most of, cut to its verb and object."""
    briefs = [x.caption._replace(text=_in_brief(x)) for x in actions]

    def weight(brief: Caption) -> tuple[bool, float, int]:
        own = terms(brief.text)
        return not brief.text.endswith("…"), sum(support[term] for term in own), len(own)

    return max(briefs, key=weight)


def _in_brief(action: ToldAction) -> str:
    words, names = action.caption.text.split(), action.ingredients
    if action.caption.source == "generated" and words[0] not in CONDITIONS:
        direct = re.split(", | and ", _AFTER_THE_OBJECT.split(action.caption.text)[0])[0].split()
        if names and 0 < names[0].start < len(direct):
            return f"{words[0]} the {action.names[0]}"
        words = direct if len(terms(" ".join(direct[1:]))) else words
    if len(words) <= _LONGEST_TITLE + 2:
        return " ".join(words)
    return " ".join(words[:_LONGEST_TITLE]).rstrip(",") + "…"


def _joins_truly(title: str, actions: Sequence[ToldAction]) -> bool:
    """Not if its verb is done to one ingredient of the title, and to another is not."""
    said = terms_in_order(title)
    own = [x for x in actions if said[:1] == terms_in_order(x.caption.text.split()[0])[:1]]
    direct = (_AFTER_THE_OBJECT.split(action.caption.text)[0] for action in own)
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
