"""The one chooser of captions. To add a source of them, give it its place in the order here.

a step      its line of the recipe; a name that the checkpoint learned for this task; a summary
            of its speech; text on screen; what the picture shows; a quote; "Part 3"
an action   what is told in the speech; then as a step, from the learned name on

Outside English cooking, a step's heading on screen or a phrase of its speech replaces the summary.
"""

from collections.abc import Sequence

import numpy as np

from conceptree.boundaries.told import Moments, rests, step_of_each, tiled
from conceptree.captions import joining, naming, quotes
from conceptree.captions.caption import Caption, Family, Told, is_learned, spans_of
from conceptree.captions.titles import Titles
from conceptree.core.options import Options
from conceptree.language.kitchen import instructs, things
from conceptree.language.scripts import sentence_case
from conceptree.language.terms import terms
from conceptree.language.vocabulary import in_language
from conceptree.observations.footage import Seconds
from conceptree.video.protocol import Reading

_LEAD = 2.0  # seconds: cooks say what they will do just before they do it
_BESIDE_A_LINE = 15.0  # seconds from a recipe's step, within which an action belongs to it
_SURE = 0.7  # outside cooking, the confidence from which a written title beats a spoken phrase
_BRIEF = 3.5  # seconds: a shorter step needs more than its picture
_GLIMPSE = 1.0  # seconds: a shorter part of a rest is no action


class Chooser:
    def __init__(self, reading: Reading) -> None:
        self.footage, self.telling = reading.footage, reading.telling
        self.told = self.telling.actions
        self.titles = Titles(self.footage.talk) if self.footage.talk else None
        self.by_sentences = reading.atoms == "sentences"

    def choose(
        self,
        offered: Sequence[Family],
        recipe: Sequence[Caption] | None,
        free: bool,
        options: Options,
    ) -> list[Family]:
        """`offered` are the checkpoint's own captions. If the steps are `free`, like ones join."""
        steps, detail = spans_of([family.actions for family in offered]), options.detail
        # Only where a person has said what the steps are may something told lie outside them.
        reach = _LEAD if options.spans else _BESIDE_A_LINE if recipe else np.inf
        homes = step_of_each(steps, Moments.of(self.told).spans, reach)
        told = [
            [action for action, home in zip(self.told, homes, strict=True) if home == number]
            for number in range(len(steps))
        ]
        summaries: Sequence[Caption | None] = [None] * len(steps)
        if not (recipe and all(line.text for line in recipe)):
            with in_language(self.telling.script.language):
                summaries = self._summaries(steps, told, bool(options.spans))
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
            actions = told[number]
            if self.footage.english:  # the words that join them are English
                actions = joining.by_sentence(actions, self.footage.length, detail)
            if actions:
                starts = np.array([action.start for action in actions])
                tiles = tiled(self.footage, start, end, starts)
                family = Family(parent, tiles, [action.caption for action in actions])
                if self.footage.moves and not self.by_sentences:
                    family = self._with_rests(family, offered[number])
            elif parent.text and self.by_sentences:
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
        families = [family._replace(caption=_as_a_title(family.caption)) for family in families]
        if server := self.telling.server:
            from conceptree.captions.pictured import pictured

            return pictured(families, self.footage, server)
        return families

    def _with_rests(self, told: Family, seen: Family) -> Family:
        """Where the voice rests, whatever new is shown or printed is an action of its own."""
        starts, children = [], []
        for child, (start, _), (first, last) in zip(
            told.children, told.actions, rests(self.footage, told.actions), strict=True
        ):
            starts.append(start)
            children.append(child)
            for own, (begins, ends) in zip(seen.children, seen.actions, strict=False):
                if begins >= first - _GLIMPSE and min(ends, last) - max(begins, first) >= _GLIMPSE:
                    shown = self._untold(own, max(begins, first), min(ends, last))
                    if things(shown.text) - {"food"} - terms(children[-1].text):
                        starts.append(max(begins, first))
                        children.append(shown)
        return Family(
            told.caption, np.array([starts, [*starts[1:], told.actions[-1, 1]]]).T, children
        )

    def _summaries(
        self, steps: Seconds, told: Sequence[Sequence[Told]], given: bool
    ) -> list[Caption | None]:
        """A caller's span may cut through sentences and actions, so all its speech is read."""
        served = self.told and self.telling.reader is self.telling.server
        if self.titles and not served:
            titled = [own if self.telling.is_written else [] for own in told]
            written = (
                naming.titles(titled, self.telling, _SURE) if any(titled) else [None] * len(told)
            )
            return [
                quotes.heading(self.footage, *step)
                or title
                or self.titles.title(step[0], step[1], works=len(own) > 1 and not given)
                if own or self.by_sentences
                else None
                for step, own, title in zip(steps, told, written, strict=True)
            ]
        if not self.told:
            return [None] * len(steps)
        summaries: Sequence[Caption | None] = [None] * len(steps)
        if given:
            summaries = naming.summaries(steps - [_LEAD, 0], self.telling)
        rest = [[] if summary else own for summary, own in zip(summaries, told, strict=True)]
        titles = naming.titles(rest, self.telling)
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


def _as_a_title(caption: Caption) -> Caption:
    """What the picture shows is in sentence case, as a title from the speech is."""
    seen = {each.kind for each in caption.evidence} == {"picture"}
    return caption._replace(text=sentence_case(caption.text)) if seen else caption
