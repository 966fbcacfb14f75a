"""Plain instructions that the writer passed over, in the cook's own words."""

import re
from collections.abc import Iterator, Sequence

from conceptree.captions.caption import Caption, Told
from conceptree.captions.prompts import readable
from conceptree.captions.utterances import Utterance
from conceptree.language.english import topics
from conceptree.language.kitchen import VERBS, is_culinary

CONFIDENCE = 0.5  # the words were said, but need not be an instruction
# These open as much chatter as instruction.
_VAGUE = "check continue deep get keep leave let make move pick serve set take taste turn use"
_VERB = "|".join(sorted((VERBS | {"decrease", "increase", "lower", "raise"}) - set(_VAGUE.split())))
_BEFORE = (
    r"(?:^|, |\b(?:and|then|so|we|i|gonna|going to|let's) |'ll )(?:(?:now|then|just|\w+ly),? )*"
)
_OBJECT = r"the|an?|some|your|our|my|it|this|that|these|them|in|with|\d+"
_UNMISTAKABLE = r"add|combine|pour|sprinkle|preheat"  # never a noun or an adjective
_INSTRUCTION = re.compile(
    rf"{_BEFORE}(?=(?:{_VERB}) (?:{_OBJECT})\b|(?:{_UNMISTAKABLE}) |give \w+ an? (?:{_VERB})\b)"
)
_ASIDE = re.compile(
    rf"[.!;]+(?!\d)|,? (?:like (?!\d)|because|which|however|so|but|while|when|as|making|"
    rf"ok|okay|alright|cause|(?<=, )it|"
    rf"(?:and |then )*(?:you|i|we|(?<!until )they|all|then|now|let|"
    rf"(?:{_VERB})(?= (?:{_OBJECT}|until|for)\b))|"
    rf"(?<!until )(?<!till )(?:it|that)'s)\b"
)
_DOUBT = re.compile(
    r"\?|n't\b|\b(?:if|can|could|would|not|no|never|or|instead|today|usually|how)\b"
)
_BREAKS_OFF = re.compile(r"\b(?:an?|the|and|of|to|with|for|some|my|our|your|into|is)$")
_MOST_WORDS = 20
_SETTING = re.compile(
    r"\b(?:takes?|took) (?:\w+ )?(?P<time>\d+(?: to \d+)? (?:minute|hour)s?)\b|"
    r"\b(?:in|on) (?P<cooker>(?:an?|the) (?:instant pot|air fryer|(?:slow|pressure|rice) cooker))\b"
)


def passed_over(utterance: Utterance, written: Sequence[Caption]) -> Iterator[Told]:
    """Each clause that gives an order, unless the `written` captions have half of its stems."""
    said, covered = readable(utterance.text), topics(" ".join(each.text for each in written))
    for found in _INSTRUCTION.finditer(said):
        clause = _ASIDE.split(said[found.end() :])[0].rstrip(", ")
        if _DOUBT.search(said[: found.end() + len(clause) + 1]):
            return
        clause = re.sub(r"^give (\w+) an? (\w+).*", r"\2 \1", clause)
        about = topics(clause)
        if 2 * len(about & covered) < len(about) and _well_heard(clause):
            covered |= about
            yield _told(utterance, clause, found.end() / len(said))


def settings(said: Sequence[Utterance], told: Sequence[Told]) -> Iterator[Told]:
    """A cooker or a time that is only remarked on, amid the work: "this took 2 hours"."""
    covered = topics(" ".join(action.caption.text for action in told))
    for utterance in said:
        text = readable(utterance.text)
        amid = told and told[0].start < utterance.words[0].start < told[-1].start
        found = _SETTING.search(text) if amid and not _DOUBT.search(text) else None
        if found and (about := topics(found["time"] or found["cooker"])) - covered:
            covered |= about
            caption = f"allow {found['time']}" if found["time"] else f"use {found['cooker']}"
            yield _told(utterance, caption, found.start() / len(text))


def _well_heard(clause: str) -> bool:
    """Whether it is whole, and all its words before any "until" belong in a kitchen."""
    whole = not _BREAKS_OFF.search(clause) and 1 < len(clause.split()) <= _MOST_WORDS
    return whole and is_culinary(clause.partition(" until ")[0])


def _told(utterance: Utterance, text: str, share: float) -> Told:
    """`share` of the utterance is said before it."""
    start = utterance.words[int(share * len(utterance.words))].start
    caption = Caption(text, "generated", CONFIDENCE, evidence=(utterance.evidence,))
    return Told(start, utterance.words[-1].end, caption)
