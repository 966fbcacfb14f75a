"""The one chooser of captions. To add a source of them, give it its place in the order here.

a step      its line of the recipe; a name that the checkpoint learned for this task; a summary
            of its speech; text on screen; what the picture shows; a quote; "Part 3"
an action   what is told in the speech; then as a step, from the learned name on

Outside English cooking, a step's heading on screen or a phrase of its speech replaces the summary.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from conceptree.boundaries.told import step_of_each, tiled
from conceptree.captions import quotes, spoken
from conceptree.captions.caption import Caption, Family, Told, spans_of
from conceptree.captions.titles import Titles, instructions
from conceptree.captions.utterances import Utterance, utterances
from conceptree.cooking.wording import IMPLIED, instructs, things
from conceptree.language.english import topics
from conceptree.observations.footage import Seconds
from conceptree.video.protocol import Reading

_LEAD = 2.0  # seconds: cooks say what they will do just before they do it


class Chooser:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.footage = reading, reading.footage
        self.said: list[Utterance] = []
        self.told: list[Told] = []
        if reading.writer and self.footage.speech and not self.footage.draft:
            self.said = utterances(self.footage.observations.transcript)
            told = spoken.told_actions(self.said, reading.writer, IMPLIED)
            self.told = [action for action in told if action.start < self.footage.length]
        elif self.footage.talk:
            self.told = instructions(self.footage.talk)
        self.titles = Titles(self.footage.talk) if self.footage.talk else None
        # For each told action, its sentence: steps that are found never part a sentence's actions.
        sentences = [action.caption.evidence[0] for action in self.told]
        self.sentences: Seconds = np.array([(x.start, x.end) for x in sentences]).reshape(-1, 2)

    def choose(
        self, offered: Sequence[Family], recipe: Sequence[Caption] | None, free: bool
    ) -> list[Family]:
        """`offered` are the checkpoint's own captions. If the steps are `free`, like ones join."""
        steps = spans_of([family.actions for family in offered])
        moments = np.array([action[:2] for action in self.told]).reshape(-1, 2)
        homes = step_of_each(steps, self.sentences if free else moments, _LEAD)
        told = [
            [action for action, home in zip(self.told, homes, strict=True) if home == number]
            for number in range(len(steps))
        ]
        summaries = [None] * len(steps) if recipe else self._summaries(steps, told, free)
        families: list[Family] = []
        for number, ((start, end), (own, spans, children)) in enumerate(
            zip(steps, offered, strict=True)
        ):
            if recipe and recipe[number].text:
                parent = recipe[number]._replace(concept_type=own.concept_type)
            elif summary := summaries[number]:
                parent = own if _learned(own) else summary._replace(concept_type=own.concept_type)
            else:
                parent = self._untold(own, start, end)
            if told[number]:
                starts = np.array([action.start for action in told[number]])
                spans = tiled(self.footage, start, end, starts)
                family = Family(parent, spans, [action.caption for action in told[number]])
            elif parent.text and self.footage.leading_talk:
                family = Family(parent, spans, [parent._replace(concept_type="")])
            else:
                chosen = [self._untold(x, *span) for x, span in zip(children, spans, strict=False)]
                family = Family(parent, spans, chosen)
                family = family if any(map(_learned, chosen)) else _without_repeats(family)
            if free and families and _same_sight(families[-1], family):
                family = _without_repeats(_joined(families.pop(), family))
            families.append(family)
        return families

    def _summaries(
        self, steps: Seconds, told: Sequence[Sequence[Told]], free: bool
    ) -> list[Caption | None]:
        """A caller's span may cut through sentences and actions, so all its speech is read."""
        if self.titles:
            return [
                quotes.heading(self.footage, *step) or self.titles.title(*step)
                if own or self.footage.leading_talk
                else None
                for step, own in zip(steps, told, strict=True)
            ]
        writer = self.reading.writer
        if not (writer and self.told):
            return [None] * len(steps)
        said = [
            [each for each in self.said if not free and _overlaps(each, start - _LEAD, end)]
            for start, end in steps
        ]
        summaries = spoken.summaries(said, writer, IMPLIED)
        rest = [[] if summary else own for summary, own in zip(summaries, told, strict=True)]
        titles = spoken.titles(rest, writer, IMPLIED)
        return [summary or title for summary, title in zip(summaries, titles, strict=True)]

    def _untold(self, own: Caption, start: float, end: float) -> Caption:
        if _learned(own):
            return own
        shown = self.footage.shown_during(start, end)
        labels = [line for line in shown if self.footage.scenes and not line.text.endswith("!")]
        for line in [*(line for line in shown if instructs(line.text)), *labels]:
            return quotes.written(line, start, end)._replace(concept_type=own.concept_type)
        if self.titles and not self.footage.scenes and (title := self.titles.title(start, end)):
            return title
        quote = None if own.text or self.footage.scenes else quotes.quote(self.footage, start, end)
        return quote._replace(concept_type=own.concept_type) if quote else own


def _learned(caption: Caption) -> bool:
    """Whether it comes from a checkpoint's own commentary, and not from one picture."""
    return bool(caption.text) and not caption.evidence


def _overlaps(utterance: Utterance, start: float, end: float) -> bool:
    first, last = utterance.words[0].start, utterance.words[-1].end
    return min(end, last) - max(start, first) > min(end - start, last - first) / 3


def _same_sight(before: Family, after: Family) -> bool:
    kinds = {x.kind for family in (before, after) for x in family.caption.evidence}
    touch = before.actions[-1, 1] == after.actions[0, 0]
    return (
        touch and before.caption.text == after.caption.text and kinds in ({"picture"}, {"screen"})
    )


def _joined(before: Family, after: Family) -> Family:
    caption = max(before.caption, after.caption, key=lambda each: each.confidence)
    return Family(
        caption, np.vstack([before.actions, after.actions]), before.children + after.children
    )


def _without_repeats(family: Family) -> Family:
    """An action in which nothing new is seen joins its neighbour.

    Under a recipe's line or a summary, the picture may not bring in a thing of its own. A step
    with no name at all keeps its parts.
    """
    parent, spans, children = family
    if not children or not (parent.text or any(child.text for child in children)):
        return family
    worded = any(x.kind in ("recipe", "speech") for x in parent.evidence)
    firsts: list[int] = []
    for number, child in enumerate(children):
        foreign = (
            worded and child.source == "generated" and things(child.text) - topics(parent.text)
        )
        new = not firsts or not topics(child.text) <= topics(children[firsts[-1]].text)
        if child.text and new and not foreign:
            firsts.append(number)
    edges = [spans[0, 0], *spans[firsts[1:], 0], spans[-1, 1]]
    named = [children[first] for first in firsts] or [parent._replace(concept_type="")]
    parent = parent if parent.text else max(named, key=lambda each: each.confidence)
    return Family(parent, np.array(list(pairwise(edges))), named)
