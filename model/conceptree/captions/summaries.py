"""A caller's span in one instruction, which sums up all that is said during it."""

from collections.abc import Sequence

from conceptree.core.caption import Caption
from conceptree.features.observed_video import Seconds
from conceptree.language.numbers import is_quantity
from conceptree.language.terms import terms
from conceptree.reading.check import is_said
from conceptree.reading.citing import as_said
from conceptree.reading.instructions import Instructions
from conceptree.reading.records import Written

_RECALL_WEIGHT = 8  # the writer's likeliest summaries leave out too much


def summaries_of(steps: Seconds, instructions: Instructions) -> list[Caption | None]:
    """An instruction that sums up all that is said during each span, if that bears one out."""
    reader, script = instructions.reader, instructions.script
    assert reader
    spoken = [[x for x in script.sentences if _overlaps(instructions, x, *step)] for step in steps]
    said = [script.texts(n for x in own for n in x if n not in instructions.void) for own in spoken]
    offers = iter(reader.summaries([" ".join(words) for words in said if words]))
    found: list[Caption | None] = []
    for (start, end), sentences, words in zip(steps, spoken, said, strict=True):
        # A sentence may run on into another span, and the figures there are that span's.
        inside = (n for x in sentences for n in x if start <= script.words[n].start < end)
        figures = terms(" ".join(script.texts(inside)))
        offered = [
            offer
            for offer in (next(offers) if words else [])
            if set(filter(is_quantity, terms(offer.text))) <= figures
        ]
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
