"""A step's caption from what is told: a title from its actions, or a summary of its speech."""

import re
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from conceptree.activities.types import acts_on_things, type_of
from conceptree.core.caption import Caption
from conceptree.features.observed_video import Seconds
from conceptree.language.scripts import sentence_case
from conceptree.language.terms import terms, terms_in_order
from conceptree.reading.check import is_said
from conceptree.reading.citing import as_said
from conceptree.reading.instructions import Instructions, ToldAction
from conceptree.reading.records import Reader, Written

_RECALL_WEIGHT = 3  # the writer's likeliest summaries leave out too much
_LONGEST_TITLE = 6  # words of an action that stands in for one
NEUTRAL = terms("prepare finish assemble")  # true of whatever is done to a thing
_ENDS = terms("finish serve")


class Doubts(NamedTuple):
    """A word of a title that its step's speech lacks is a guess."""

    least: float = 0.7  # the confidence below which a title may not guess
    guess: float = 0.8  # times the odds of a title that does
    bare: float = 0.5  # times those of its verb alone, for where the thing is in doubt: "Broil"
    early: float = 0.3  # times those of one that ends the work, before the last step


DOUBTS = Doubts()


def titles(
    steps: Sequence[Sequence[ToldAction]], instructions: Instructions, least: float = 0.0
) -> list[Caption | None]:
    """What each step is for: the likeliest title that is true of it, and is no other step's.

    Failing that, its fullest action; or nothing, if only a title that is so sure will do.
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
        odds = _odds(next(offers) if actions else [], actions, terms(said) | dish, allowed)
        if any(
            x.dish == actions[0].dish for own in steps[number + 1 :] for x in own[:1] if actions
        ):
            odds = {x: y * (DOUBTS.early if _ENDS & terms(x.text) else 1) for x, y in odds.items()}
        sure = (offer for offer in odds if offer.confidence >= least)
        title = max(sure, key=lambda x: (terms(x.text) not in taken, odds[x]), default=None)
        caption = None if least else max(captions, key=lambda x: len(terms(x.text)), default=None)
        if caption and len(words := caption.text.split()) > _LONGEST_TITLE + 2:
            caption = caption._replace(text=" ".join(words[:_LONGEST_TITLE]).rstrip(",") + "…")
        if title:
            confidence = fmean(each.confidence for each in captions) * title.confidence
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
    odds = {}
    for offer in (*offered, *(x for x in bare if terms(x.text) & verbs)):
        guessed = terms(offer.text) - said - NEUTRAL
        may = allowed is None or (guessed <= allowed and offer.confidence >= DOUBTS.least)
        acts = not terms(offer.text.split()[0]) & nouns
        if acts and (may or not guessed) and _joins_truly(offer.text, actions):
            odds[offer] = offer.confidence * (DOUBTS.guess if guessed else 1)
    return odds


def _joins_truly(title: str, actions: Sequence[ToldAction]) -> bool:
    """Not if its verb is done to one ingredient of the title, and to another is not."""
    said = terms_in_order(title)
    own = [x for x in actions if said[:1] == terms_in_order(x.caption.text.split()[0])[:1]]
    direct = (re.split(r" (?:with|in|into|to|on|over) ", action.caption.text)[0] for action in own)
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


def summaries(steps: Seconds, instructions: Instructions) -> list[Caption | None]:
    """An instruction that sums up all that is said during each span, if that bears one out."""
    reader, script = instructions.reader, instructions.script
    assert reader
    spoken = [[x for x in script.sentences if _overlaps(instructions, x, *step)] for step in steps]
    said = [script.texts(n for x in own for n in x if n not in instructions.void) for own in spoken]
    offers = iter(reader.summaries([" ".join(words) for words in said if words]))
    found: list[Caption | None] = []
    for sentences, words in zip(spoken, said, strict=True):
        offered = next(offers) if words else []
        verbs = reader.supplied | terms(" ".join(x.text.split()[0] for x in offered))
        if true := [offer for offer in offered if is_said(offer.text, words, verbs)]:
            _, text, confidence = _consensus(true)
            about = [x for x in sentences if any(script.terms[n] & terms(text) for n in x)]
            evidence = tuple(map(script.evidence, about or sentences))
            found.append(Caption(as_said(text, words), "generated", confidence, evidence=evidence))
        else:
            found.append(None)
    return found


def _overlaps(instructions: Instructions, sentence: range, start: float, end: float) -> bool:
    first, last = (
        instructions.script.words[sentence[0]].start,
        instructions.script.words[sentence[-1]].end,
    )
    return min(end, last) - max(start, first) > min(end - start, last - first) / 3


def _consensus(offers: Sequence[Written]) -> Written:
    """The one whose terms agree best with all of theirs, by an F-score."""
    every = [terms(offer.text) for offer in offers]

    def agreement(offer: Written) -> float:
        own = terms(offer.text)
        return sum(len(own & x) / max(len(own) + _RECALL_WEIGHT * len(x), 1) for x in every)

    return max(offers, key=agreement)
