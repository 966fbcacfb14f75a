"""A taught checkpoint at work on one video. The shipped one does all that was not taught."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from conceptree.activities.names import mostly_among, name_key
from conceptree.activities.types import type_of
from conceptree.boundaries.from_picture import settled, span_scores
from conceptree.boundaries.from_recipe import Placed
from conceptree.captions.captioned_step import CaptionedStep, spans_of
from conceptree.core.caption import Caption
from conceptree.core.hierarchy import Level, Notice
from conceptree.features.observed_video import ObservedVideo, Seconds
from conceptree.observations.record import Observations
from conceptree.video.protocol import Inference
from conceptree.video.shipped.inference import ShippedInference
from conceptree.video.shipped.model import ShippedModel
from conceptree.video.taught.finding import Found, find_taught
from conceptree.video.taught.model import POSSIBLY_SAME_TASK, Recognition, TaughtModel

_CLEARLY_SEEN = 0.75  # a span's cosine with its name's centre, from which there is no doubt
_OTHER_TASK = Notice(
    code="not_taught",
    message="This does not look like the videos that the checkpoint was taught, so none of their "
    "names was used.",
)


@dataclass
class TaughtVideoModel:
    model: TaughtModel
    shipped: ShippedModel
    ignored_options: tuple[str, ...] = ()

    def infer(self, seen: Observations, draft: bool) -> Inference:
        untaught = self.shipped.infer(seen, draft)
        if draft:
            return untaught
        video = self.model.recognise(seen)
        if video.likeness < POSSIBLY_SAME_TASK:
            untaught.warnings.append(_OTHER_TASK)
            return untaught
        return TaughtInference(video, untaught)


class TaughtInference:
    taught = True

    def __init__(self, video: Recognition, untaught: ShippedInference) -> None:
        self.video, self.names, self.untaught = video, video.task.config.names, untaught
        self.observed, self.instructions = untaught.observed, untaught.instructions
        self.atoms, self.grouper = untaught.atoms, untaught.grouper
        self.warnings: list[Notice] = []

    @cached_property
    def found(self) -> Found:
        # With no kinds of scene: the lessons say whether a title card or a talking head is a step.
        plain = ObservedVideo(self.observed.observations)
        scored = span_scores(plain, self.untaught.segmenter, len(self.video.cells))
        return find_taught(self.video, scored.scores)

    def steps(self, detail: float) -> Seconds:
        """As they were taught, whatever the detail."""
        # With no encoder named, a gap stays one though the work goes on in it, as in the lessons.
        return settled(
            ObservedVideo(replace(self.observed.observations, encoder=None)), self.found.steps
        )

    def place(self, recipe: Sequence[str]) -> Placed:
        """By the lessons, if the recipe is mostly in their words."""
        if not mostly_among(recipe, self.names):
            return self.untaught.place(recipe)
        lines = {name_key(line): number for number, line in enumerate(recipe)}
        steps = self.steps(1.0)
        told = {
            number: caption
            for number, caption in enumerate(self._captions(steps))
            if caption and name_key(caption.text) in lines
        }
        sure = np.array([caption.confidence for caption in told.values()])
        return Placed([lines[name_key(x.text)] for x in told.values()], steps[[*told]], sure, True)

    def actions(self, steps: Seconds, detail: float) -> list[Seconds]:
        return self.untaught.actions(steps, detail)

    def named(self, actions: Sequence[Seconds], recipe: Sequence[str]) -> list[CaptionedStep]:
        captioned_steps = self.untaught.named(actions, recipe)
        captions = [None] * len(captioned_steps) if recipe else self._captions(spans_of(actions))
        return [
            captioned._replace(caption=caption or captioned.caption)
            for captioned, caption in zip(captioned_steps, captions, strict=True)
        ]

    def type_of(self, text: str, level: Level) -> str:
        return self.untaught.type_of(text, level)

    def _captions(self, steps: Seconds) -> list[Caption | None]:
        """None for a step that is like none of the lessons'."""
        chances = self.video.pooled(self.found.chances.astype(np.float32), steps)
        names = chances.argmax(1)
        cosines = self.video.fits(steps, names)
        confidences = chances.max(1) * (cosines / _CLEARLY_SEEN).clip(0, 1)

        def caption(text: str, confidence: float) -> Caption:
            return Caption(text, "generated", confidence, type_of(text, "high", stated=True))

        return [
            caption(self.names[name], confidence) if cosine > self.found.least_cosine else None
            for name, cosine, confidence in zip(names, cosines, confidences.tolist(), strict=True)
        ]
