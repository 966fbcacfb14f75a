"""The shipped checkpoint at work on one video."""

from collections.abc import Sequence
from functools import cached_property

from conceptree.activities.types import type_of
from conceptree.boundaries.atoms import atoms_of
from conceptree.boundaries.from_actions import Moments, is_all_told
from conceptree.boundaries.from_picture import find_actions, find_steps
from conceptree.boundaries.from_recipe import (
    Lengths,
    Placed,
    open_to_other_work,
    place_recipe,
    recipe_span_scores,
)
from conceptree.boundaries.grouper import Grouper
from conceptree.boundaries.segmenter import Segmenter
from conceptree.boundaries.step_evidence import evidence_for
from conceptree.captions.captioned_step import CaptionedStep, unnamed_step
from conceptree.captions.picture_classifier import PictureClassifier
from conceptree.captions.picture_naming import seen_step, unmentioned
from conceptree.cooking.ingredients import is_cooking, main_things
from conceptree.cooking.scenes import kitchen_scenes
from conceptree.core.hierarchy import Level, Notice
from conceptree.features.joint_embedding import JointEmbedding
from conceptree.features.observed_video import ObservedVideo, Seconds
from conceptree.features.spoken_sentences import SpokenSentences
from conceptree.observations.record import Observations
from conceptree.reading.chooser import read_instructions
from conceptree.reading.instructions import Instructions
from conceptree.reading.own.reader import OwnReader

_NOT_COOKING = Notice(
    code="not_cooking",
    message="This does not look or sound like cooking, so our own model captions no picture.",
)
_UNKNOWN_FEATURES = Notice(
    code="unknown_features",
    message="The checkpoint cannot tell what these features show, so no captions were generated. "
    "One trained on this collection can.",
)


class ShippedInference:
    taught = False

    def __init__(
        self,
        picture: Segmenter,
        joint: JointEmbedding,
        classifier: PictureClassifier,
        reader: OwnReader,
        grouper: Grouper | None,
        seen: Observations,
        draft: bool,
    ) -> None:
        self.segmenter, self.joint, self.classifier = picture, joint, classifier
        self.grouper = grouper
        scenes = kitchen_scenes(ObservedVideo(seen), self.joint.scenes.cpu().numpy())
        self.observed = ObservedVideo(seen, draft, scenes)
        self.instructions = Instructions() if draft else read_instructions(self.observed, reader)
        self.is_cooking = is_cooking(self.instructions, looks_so=bool(scenes))
        if scenes and not self.is_cooking:
            self.observed = ObservedVideo(seen, draft)
        if seen.transcript and not draft and not (self.is_cooking and self.instructions.is_written):
            self.observed.spoken = SpokenSentences(seen) or None
        self.atoms = atoms_of(self.observed, self.instructions.actions)
        self.warnings: list[Notice] = []
        if draft and seen.transcript:
            return  # the speech is not read yet, and may well be about cooking
        if not self.is_cooking and (self.observed.has_siglip_frames or self.observed.speech):
            self.warnings.append(_NOT_COOKING)
        elif not self.is_cooking and self.observed.has_frames:
            self.warnings.append(_UNKNOWN_FEATURES)

    def steps(self, detail: float) -> Seconds:
        return find_steps(self.observed, self.segmenter, detail)

    def place(self, recipe: Sequence[str]) -> Placed:
        observed, actions = self.observed, self.instructions.actions
        scored = recipe_span_scores(observed, self.segmenter, Moments.of(actions), len(recipe))
        scored = scored._replace(scores=scored.scores / 2)  # the recipe knows their number
        sources = evidence_for(observed, self.joint, recipe, scored.cells, main_things, actions)
        if sources and observed.moves:
            scored = open_to_other_work(scored)
        return place_recipe(observed, scored, sources, Lengths.of(recipe, observed.moves))

    def actions(self, steps: Seconds, detail: float) -> list[Seconds]:
        found = list(steps[:, None])
        if untold := [n for n, step in enumerate(steps) if self._needs_its_picture(*step)]:
            tiles = find_actions(self.observed, self.segmenter, steps[untold], detail)
            for number, own in zip(untold, tiles, strict=True):
                found[number] = own
        return found

    def named(self, actions: Sequence[Seconds], recipe: Sequence[str]) -> list[CaptionedStep]:
        return [
            seen_step(self.observed, self.classifier, own, self._doubted)
            if self.observed.scenes and self._needs_its_picture(own[0, 0], own[-1, 1])
            else unnamed_step(own)
            for own in actions
        ]

    def _needs_its_picture(self, start: float, end: float) -> bool:
        told = Moments.of(self.instructions.actions)
        return self.atoms != "sentences" and not is_all_told(self.observed, told, start, end)

    @cached_property
    def _doubted(self) -> set[str]:
        return unmentioned(self.observed.observations)

    def type_of(self, text: str, level: Level) -> str:
        return type_of(text, level)
