"""A step's title, from its told actions."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from conceptree.captions.title_odds import Setting, ranked
from conceptree.core.caption import Caption, evidence_of
from conceptree.language.negation import asserted
from conceptree.language.scripts import sentence_case
from conceptree.language.terms import terms, terms_in_order
from conceptree.reading.citing import as_said
from conceptree.reading.instructions import Instructions, ToldAction
from conceptree.reading.records import Reader, Written


class Thresholds(NamedTuple):
    faint: float = 0.01  # a title's probability, below which it gives way to one of the actions
    longest: int = 8  # words of such an action
    cut: int = 6  # and of a longer one


THRESHOLDS = Thresholds()
_DOUBT = 0.15  # the power of a title's probability: it is shared among like wordings
_BESIDE = 2  # actions of the step before, that are read when a step is titled again


def titles(
    steps: Sequence[Sequence[ToldAction]], instructions: Instructions, least: float = 0.0
) -> list[Caption | None]:
    """The best title that is true of each step, and is no other step's.

    Failing that, its chief action; or nothing, if only a title that is so sure will do.
    """
    assert instructions.reader
    told = [own for own in steps if own]
    offered = _ranked(told, instructions.title or "", instructions.reader)
    taken: list[frozenset[str]] = []
    found: list[Caption | None] = []
    for actions, offers in zip(told, offered, strict=True):
        sure = (x for x in offers if x.confidence >= max(least, THRESHOLDS.faint))
        new = (x for x in sure if [terms(x.text)] != taken[-1:])
        if title := min(new, key=lambda x: terms(x.text) in taken, default=None):
            caption: Caption | None = _caption(title, actions)
        else:
            caption = None if least else _chief_action(actions)
        taken.append(terms(caption.text if caption else ""))
        found.append(caption and caption._replace(text=sentence_case(caption.text)))
    remaining = iter(found)
    return [next(remaining) if own else None for own in steps]


def true_titles(
    steps: Sequence[Sequence[str]], number: int, subject: str, reader: Reader
) -> list[str]:
    """For one of a video's steps, from the captions of their actions: the best first."""

    def told(actions: Sequence[str]) -> list[ToldAction]:
        return [
            ToldAction(0, 0, Caption(text, "generated", 1), ingredients=tuple(outline.ingredients))
            for text, outline in zip(actions, reader.outline(actions), strict=True)
        ]

    before = [own[-_BESIDE:] for own in steps[:number] if own][-1:]
    after = [own[:1] for own in steps[number + 1 :] if own][:1]
    near, at = [*map(told, [*before, steps[number], *after])], len(before)
    offers, own = _ranked(near, subject, reader)[at], near[at]
    return [sentence_case(_caption(offer, own).text) for offer in offers]


def _ranked(
    steps: Sequence[Sequence[ToldAction]], subject: str, reader: Reader
) -> list[list[Written]]:
    """Each step's titles that may be true, the best first."""
    offers = reader.titles(subject, [[action.caption.text for action in own] for own in steps])
    return list(map(ranked, offers, _settings(steps, subject, reader)))


def _settings(
    steps: Sequence[Sequence[ToldAction]], subject: str, reader: Reader
) -> Iterator[Setting]:
    """A step whose actions say "it" may work on what is made, or on what earlier steps name."""
    named, dish = frozenset[str](), frozenset(terms_in_order(subject)[-1:])
    each = [terms(" ".join(x.caption.text for x in actions)) for actions in steps]
    for number, actions in enumerate(steps):
        words = _words(actions)
        said = asserted(words)
        ruled_out = terms(" ".join(words)) - said
        allowed = None if reader.general is None else named | reader.general
        others = frozenset[str]().union(*each[max(number - 1, 0) : number + 2])
        yield Setting(actions, said, dish, others, ruled_out - dish, allowed, reader.usual)
        named |= each[number]


def _caption(title: Written, actions: Sequence[ToldAction]) -> Caption:
    captions = [action.caption for action in actions]
    confidence = fmean(x.confidence for x in captions) * min(title.confidence, 1) ** _DOUBT
    text = as_said(title.text, _words(actions))
    return Caption(text, "generated", confidence, evidence=evidence_of(*captions))


def _words(actions: Sequence[ToldAction]) -> list[str]:
    """Those said and those written. Each text ends in a stop, lest a denial reach the next."""
    captions = [action.caption for action in actions]
    texts = [x.text for x in evidence_of(*captions)] + [x.text for x in captions]
    return [word for text in texts for word in f"{text.rstrip('.')}.".split()]


def _chief_action(actions: Sequence[ToldAction]) -> Caption:
    """The one that says most, of those that are short enough to stand whole."""

    def weight(caption: Caption) -> tuple[bool, bool, int]:
        whole = len(caption.text.split()) <= THRESHOLDS.longest
        return whole, caption.source == "generated", len(terms(caption.text))

    chief = max((action.caption for action in actions), key=weight)
    if len(words := chief.text.split()) > THRESHOLDS.longest:
        return chief._replace(text=" ".join(words[: THRESHOLDS.cut]).rstrip(",") + "…")
    return chief
