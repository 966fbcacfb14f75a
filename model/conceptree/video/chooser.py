"""The one chooser of captions. To add a source of them, give it its place in the order here.

a step      its line of the recipe; a name that the checkpoint learned for this task; a summary
            of its speech; text on screen; what the picture shows; a quote; "Part 3"
an action   what is told in the speech; then as a step, from the learned name on

Outside English cooking, a step's heading on screen or a phrase of its speech replaces the summary.
"""

from collections.abc import Sequence

import numpy as np

from conceptree.boundaries.told import step_of_each, tiled
from conceptree.captions import joining, quotes, spoken
from conceptree.captions.caption import Caption, Family, Told, is_learned, spans_of
from conceptree.captions.titles import Titles, instructions
from conceptree.captions.utterances import Utterance, utterances
from conceptree.language.kitchen import instructs
from conceptree.observations.footage import Seconds
from conceptree.video.protocol import Reading

_LEAD = 2.0  # seconds: cooks say what they will do just before they do it
_BRIEF = 3.5  # seconds: a shorter step needs more than its picture


class Chooser:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.footage = reading, reading.footage
        self.said: list[Utterance] = []
        self.told: list[Told] = []
        if reading.writer and self.footage.speech and not self.footage.draft:
            self.said = utterances(self.footage.observations.transcript)
            told = spoken.told_actions(self.said, reading.writer, not self.footage.talk)
            self.told = [action for action in told if action.start < self.footage.length]
        elif self.footage.talk:
            self.told = instructions(self.footage.talk)
        self.titles = Titles(self.footage.talk) if self.footage.talk else None
        # For each told action, its sentence: steps that are found never part a sentence's actions.
        sentences = [action.caption.evidence[0] for action in self.told]
        self.sentences: Seconds = np.array([(x.start, x.end) for x in sentences]).reshape(-1, 2)

    def choose(
        self, offered: Sequence[Family], recipe: Sequence[Caption] | None, free: bool, detail: float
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
        brief = _BRIEF / detail if self.footage.scenes else 0.0
        families: list[Family] = []
        for number, ((start, end), (own, spans, children)) in enumerate(
            zip(steps, offered, strict=True)
        ):
            if recipe and recipe[number].text:
                parent = recipe[number]._replace(concept_type=own.concept_type)
            elif summary := summaries[number]:
                parent = own if is_learned(own) else summary._replace(concept_type=own.concept_type)
            else:
                parent = self._untold(own, start, end)
            if actions := joining.by_sentence(told[number], self.footage.length, detail):
                starts = np.array([action.start for action in actions])
                spans = tiled(self.footage, start, end, starts)
                family = Family(parent, spans, [action.caption for action in actions])
            elif parent.text and self.footage.leading_talk:
                family = Family(parent, spans, [parent._replace(concept_type="")])
            else:
                chosen = [self._untold(x, *span) for x, span in zip(children, spans, strict=False)]
                family = Family(parent, spans, chosen)
                # Where the picture changes but no name could be given, a step keeps its parts.
                nameable = self.footage.scenes or any(x.text for x in (parent, *chosen))
                if (nameable or not self.footage.has_frames) and not any(map(is_learned, chosen)):
                    family = joining.without_repeats(family)
            if free and families and joining.continues(families[-1], family, brief):
                family = joining.joined(families.pop(), family)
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
        summaries = spoken.summaries(said, writer)
        rest = [[] if summary else own for summary, own in zip(summaries, told, strict=True)]
        titles = spoken.titles(rest, writer)
        return [summary or title for summary, title in zip(summaries, titles, strict=True)]

    def _untold(self, own: Caption, start: float, end: float) -> Caption:
        if is_learned(own):
            return own
        shown = self.footage.shown_during(start, end)
        labels = [line for line in shown if self.footage.scenes and not line.text.endswith("!")]
        for line in [*(line for line in shown if instructs(line.text)), *labels]:
            return quotes.written(line, start, end)._replace(concept_type=own.concept_type)
        if self.titles and not self.footage.scenes and (title := self.titles.title(start, end)):
            return title
        # Amid told actions, what is left to quote is chatter, or what is ruled out.
        chatter = self.footage.scenes or (self.told and not self.titles)
        quote = None if own.text or chatter else quotes.quote(self.footage, start, end)
        return quote._replace(concept_type=own.concept_type) if quote else own


def _overlaps(utterance: Utterance, start: float, end: float) -> bool:
    first, last = utterance.words[0].start, utterance.words[-1].end
    return min(end, last) - max(start, first) > min(end - start, last - first) / 3
