"""The one chooser of captions. To add a source of them, give it its place in the order here.

a step      its line of the recipe; a name that the checkpoint learned for this task; a summary
            of its speech; text on screen; what the picture shows; a quote; "Part 3"
an action   what is told in the speech; then as a step, from the learned name on

Outside English cooking, a step's heading on screen or one for its speech replaces the summary.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conceptree.boundaries.from_actions import PRIORS, Moments, rests, step_of_each, tiled
from conceptree.captions import joining, naming, quotes
from conceptree.captions.captioned_step import CaptionedStep, spans_of
from conceptree.captions.headings import Headings
from conceptree.captions.summaries import summaries_of
from conceptree.cooking.kitchen import instructs, things
from conceptree.core.caption import Caption, is_learned
from conceptree.core.options import Options
from conceptree.features.observed_video import Seconds
from conceptree.language.scripts import sentence_case
from conceptree.language.terms import terms
from conceptree.language.vocabulary import in_language
from conceptree.reading.instructions import ToldAction
from conceptree.video.protocol import Inference


class Thresholds(NamedTuple):
    lead: float = 2.0  # seconds: cooks say what they will do just before they do it
    beside_a_line: float = 15.0  # seconds from a recipe's step, within which an action is its own
    sure: float = 0.25  # outside cooking, the chance from which a title of actions beats a heading
    brief: float = 3.5  # seconds: a shorter step needs more than its picture
    chatter: float = 0.25  # of the time of a step that nothing names, from which it is mere talk
    glimpse: float = 1.0  # seconds: a shorter part of a rest is no action


THRESHOLDS = Thresholds()


class Chooser:
    def __init__(self, inference: Inference) -> None:
        self.observed, self.instructions = inference.observed, inference.instructions
        self.told = self.instructions.actions
        spoken = self.observed.spoken
        self.headings = Headings(spoken, self.instructions.reader) if spoken else None
        self.by_sentences = inference.atoms == "sentences"

    def choose(
        self,
        offered: Sequence[CaptionedStep],
        recipe: Sequence[Caption] | None,
        free: bool,
        options: Options,
    ) -> list[CaptionedStep]:
        """`offered` are the checkpoint's own captions. If the steps are `free`, like ones join."""
        steps, detail = spans_of([x.actions for x in offered]), options.detail
        # Only where a person has said what the steps are may something told lie outside them.
        reach = THRESHOLDS.lead if options.spans else THRESHOLDS.beside_a_line if recipe else np.inf
        homes = step_of_each(steps, Moments.of(self.told).spans, reach)
        told = [
            [action for action, home in zip(self.told, homes, strict=True) if home == number]
            for number in range(len(steps))
        ]
        summaries: Sequence[Caption | None] = [None] * len(steps)
        if not (recipe and all(line.text for line in recipe)):
            with in_language(self.instructions.script.language):
                summaries = self._summaries(steps, told, bool(options.spans))
        brief = THRESHOLDS.brief / detail if self.observed.scenes else 0.0
        captioned_steps: list[CaptionedStep] = []
        for number, ((start, end), (own, spans, children)) in enumerate(
            zip(steps, offered, strict=True)
        ):
            if recipe and recipe[number].text:
                parent = recipe[number]._replace(concept_type=own.concept_type)
            elif summary := summaries[number]:
                parent = own if is_learned(own) else summary._replace(concept_type=own.concept_type)
            else:
                parent = self._untold(own, start, end)
            actions = told[number]
            if self.observed.english:  # the words that join them are English
                actions = joining.by_sentence(actions, self.observed.length, detail)
            if actions:
                starts = np.array([action.start for action in actions])
                tiles = tiled(self.observed, start, end, starts)
                captioned = CaptionedStep(parent, tiles, [action.caption for action in actions])
                if self.observed.moves and not self.by_sentences:
                    captioned = self._with_rests(captioned, offered[number])
            elif parent.text and self.by_sentences:
                captioned = CaptionedStep(parent, spans, [parent._replace(concept_type="")])
            else:
                chosen = [self._untold(x, *span) for x, span in zip(children, spans, strict=False)]
                captioned = CaptionedStep(parent, spans, chosen)
                # Where the picture changes but no name could be given, a step keeps its parts.
                nameable = self.observed.scenes or any(x.text for x in (parent, *chosen))
                if (nameable or not self.observed.has_frames) and not any(map(is_learned, chosen)):
                    captioned = joining.without_repeats(captioned)
            if free and not (actions or captioned.caption.text) and self._is_chatter(start, end):
                continue
            if (
                free
                and captioned_steps
                and joining.continues(captioned_steps[-1], captioned, brief)
            ):
                captioned = joining.joined(captioned_steps.pop(), captioned)
            captioned_steps.append(captioned)
        captioned_steps = [
            captioned._replace(caption=_as_a_title(captioned.caption))
            for captioned in captioned_steps
        ]
        if server := self.instructions.server:
            from conceptree.captions.pictured import pictured

            return pictured(captioned_steps, self.observed, server)
        return captioned_steps

    def _is_chatter(self, start: float, end: float) -> bool:
        """Whether a cook who tells the work elsewhere only talks here."""
        tells = len(self.told) >= PRIORS.fewest_told
        return tells and self.observed.spoken_share(start, end) > THRESHOLDS.chatter

    def _with_rests(self, told: CaptionedStep, seen: CaptionedStep) -> CaptionedStep:
        """Where the voice rests, whatever new is shown or printed is an action of its own."""
        starts, children = [], []
        for child, (start, _), (first, last) in zip(
            told.children, told.actions, rests(self.observed, told.actions), strict=True
        ):
            starts.append(start)
            children.append(child)
            for own, (begins, ends) in zip(seen.children, seen.actions, strict=False):
                if (
                    begins >= first - THRESHOLDS.glimpse
                    and min(ends, last) - max(begins, first) >= THRESHOLDS.glimpse
                ):
                    shown = self._untold(own, max(begins, first), min(ends, last))
                    if things(shown.text) - {"food"} - terms(children[-1].text):
                        starts.append(max(begins, first))
                        children.append(shown)
        return CaptionedStep(
            told.caption, np.array([starts, [*starts[1:], told.actions[-1, 1]]]).T, children
        )

    def _summaries(
        self, steps: Seconds, told: Sequence[Sequence[ToldAction]], given: bool
    ) -> list[Caption | None]:
        """A caller's span may cut through sentences and actions, so all its speech is read."""
        served = self.told and self.instructions.reader is self.instructions.server
        if self.headings and not served:
            titled = [own if self.instructions.is_written else [] for own in told]
            written = (
                naming.titles(titled, self.instructions, THRESHOLDS.sure)
                if any(titled)
                else [None] * len(told)
            )
            ends = steps[:, 1].copy()
            if told[-1] and not given:  # what follows the last action is a goodbye, and no title
                ends[-1] = min(ends[-1], told[-1][-1].end)
            return [
                quotes.heading(self.observed, *step)
                or title
                or self.headings.title(step[0], end, works=len(own) > 1 and not given)
                if own or self.by_sentences
                else None
                for step, end, own, title in zip(steps, ends, told, written, strict=True)
            ]
        if not self.told:
            return [None] * len(steps)
        if not given:
            return naming.titles(told, self.instructions)
        summaries = summaries_of(steps - [THRESHOLDS.lead, 0], self.instructions)
        return [summary or _fullest(own) for summary, own in zip(summaries, told, strict=True)]

    def _untold(self, own: Caption, start: float, end: float) -> Caption:
        if is_learned(own):
            return own
        shown = self.observed.shown_during(start, end)
        labels = [line for line in shown if self.observed.scenes and not line.text.endswith("!")]
        for line in [*(line for line in shown if instructs(line.text)), *labels]:
            return quotes.written(line, start, end)._replace(concept_type=own.concept_type)
        if (
            self.headings
            and not self.observed.scenes
            and (title := self.headings.title(start, end))
        ):
            return title
        # Amid told actions, what is left to quote is chatter, or what is ruled out.
        chatter = self.observed.scenes or (self.told and not self.headings)
        quote = None if own.text or chatter else quotes.quote(self.observed, start, end)
        return quote._replace(concept_type=own.concept_type) if quote else own


def _fullest(actions: Sequence[ToldAction]) -> Caption | None:
    return max((x.caption for x in actions), key=lambda x: len(terms(x.text)), default=None)


def _as_a_title(caption: Caption) -> Caption:
    """What the picture shows is in sentence case, as a title from the speech is."""
    seen = {each.kind for each in caption.evidence} == {"picture"}
    return caption._replace(text=sentence_case(caption.text)) if seen else caption
