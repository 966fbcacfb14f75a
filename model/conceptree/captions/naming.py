"""A step's title, from its told actions."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from conceptree.captions.title_odds import AFTER_THE_OBJECT, odds_of, support_of
from conceptree.core.caption import Caption
from conceptree.language.scripts import sentence_case
from conceptree.language.terms import terms, terms_in_order
from conceptree.reading.citing import as_said
from conceptree.reading.instructions import Instructions, ToldAction
from conceptree.reading.quoting import CONDITIONS
from conceptree.reading.records import Reader

_LONGEST_TITLE = 6  # words of an action that stands in for one
_LEAD_INS = frozenset({"in", "for", "while", "with"})
_PARTICLES = frozenset({"out", "off", "up", "down", "aside", "back"})
_ENDS = terms("finish serve")
_EARLY = 0.1  # times the odds of a title that ends the work, before the last step
_FAINT = 0.03  # odds below which a title gives way to an action in brief


def titles(
    steps: Sequence[Sequence[ToldAction]], instructions: Instructions, least: float = 0.0
) -> list[Caption | None]:
    """What each step is for: the likeliest title that is true of it, and is no other step's.

    Failing that, its chief action in brief; or nothing, if only a title that is so sure will do.
    """
    reader = instructions.reader
    assert reader
    texts = [[action.caption.text for action in own] for own in steps if own]
    offers = iter(reader.titles(instructions.title or "", texts))
    # A step whose actions say "it" may work on what is made, or on what earlier steps name.
    named, dish = frozenset[str](), frozenset(terms_in_order(instructions.title or "")[-1:])
    taken = set[frozenset[str]]()
    found: list[Caption | None] = []
    for number, actions in enumerate(steps):
        captions = [action.caption for action in actions]
        evidence = tuple(
            {(x.start, x.text): x for each in captions for x in each.evidence}.values()
        )
        said = " ".join([*(x.text for x in evidence), *(x.text for x in captions)])
        allowed = None if reader.general is None else named | reader.general
        offered = next(offers) if actions else []
        odds = odds_of(offered, actions, terms(said) | dish, allowed)
        if any(
            x.dish == actions[0].dish for own in steps[number + 1 :] for x in own[:1] if actions
        ):
            odds = {x: y * (_EARLY if _ENDS & terms(x.text) else 1) for x, y in odds.items()}
        before = terms(found[-1].text) if found and found[-1] else None
        sure = (x for x in odds if odds[x] >= max(least, _FAINT) and terms(x.text) != before)
        title = max(sure, key=lambda x: (terms(x.text) not in taken, odds[x]), default=None)
        caption = _chief_action(actions, support_of(offered)) if actions and not least else None
        if title:
            confidence = (
                fmean(each.confidence for each in captions) * min(title.confidence, 1) ** 0.25
            )
            caption = Caption(
                as_said(title.text, said.split()), "generated", confidence, "", evidence
            )
        named |= terms(" ".join(x.text for x in captions))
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
    odds = odds_of(reader.titles(subject, [actions])[0], told, terms(said), reader.general)
    best = sorted(odds, key=odds.__getitem__, reverse=True)
    return [sentence_case(as_said(offer.text, said.split())) for offer in best]


def _chief_action(actions: Sequence[ToldAction], support: Counter[str]) -> Caption:
    """The one that the offers speak most of, cut to its verb and object."""
    briefs = [x.caption._replace(text=_in_brief(x)) for x in actions]

    def weight(brief: Caption) -> tuple[bool, bool, float, int]:
        own, whole = terms(brief.text), not brief.text.endswith("…")
        return whole, brief.source == "generated", sum(support[term] for term in own), len(own)

    return max(briefs, key=weight)


def _in_brief(action: ToldAction) -> str:
    words = action.caption.text.split()
    if action.caption.source == "generated":
        first = 0
        if words[0] in CONDITIONS | _LEAD_INS:
            first = next((n for n, word in enumerate(words[:-1], 1) if word.endswith(",")), -1)
        direct = re.split(", | and ", AFTER_THE_OBJECT.split(" ".join(words[first:]))[0])[0].split()
        for place, name in zip(action.ingredients, action.names, strict=False):
            if 0 <= first < place.start < first + len(direct) and not direct[0].endswith("ly"):
                verb = direct[: 1 + (direct[1] in _PARTICLES)]
                return " ".join([*verb, "the", name])
        if first >= 0:
            words = direct if terms(" ".join(direct[1:])) else words[first:]
    if len(words) <= _LONGEST_TITLE + 2:
        return " ".join(words)
    return " ".join(words[:_LONGEST_TITLE]).rstrip(",") + "…"
