"""The shipped checkpoint at work on one video."""

from collections.abc import Sequence

import numpy as np
import torch

from conceptree.activities.types import type_of
from conceptree.boundaries import narration
from conceptree.boundaries.placement import (
    Lengths,
    Placed,
    open_to_other_work,
    place_recipe,
    recipe_field,
)
from conceptree.boundaries.segmenter import Segmenter
from conceptree.boundaries.steps import Segmenters, find_actions, find_steps
from conceptree.boundaries.witnesses import testimonies
from conceptree.captions.caption import Family, unnamed_families
from conceptree.captions.captioner import Captioner
from conceptree.captions.sight import Sight
from conceptree.captions.writer import Writer
from conceptree.cooking.ingredients import main_things
from conceptree.cooking.scenes import kitchen_scenes
from conceptree.core.hierarchy import Level, Notice, TimedText
from conceptree.language.kitchen import VERBS
from conceptree.language.pantry import foods_in
from conceptree.observations.footage import Footage, Seconds
from conceptree.observations.record import Observations
from conceptree.observations.talk import Talk
from conceptree.video.shipped.naming import seen_families

_INSTRUCTION = 0.6  # Bridge.instruction of a sentence that is clearly about cooking
_LEAST_INSTRUCTIONS = 0.06  # of all phrases, for the speech to be about cooking
_WORDS_TO_A_FOOD = 80  # at most: nearly all of YouCook2's transcripts have fewer
_COVERED = 0.9  # of a video with a moving picture, by a recipe's steps
_LENGTH_SPREAD = 0.8  # of a step's log length
_NOT_COOKING = Notice(
    code="not_cooking",
    message="This does not look or sound like cooking, so no caption comes from the picture.",
)
_UNKNOWN_FEATURES = Notice(
    code="unknown_features",
    message="The checkpoint cannot tell what these features show, so no captions were generated. "
    "One trained on this collection can.",
)


class ShippedReading:
    taught = False

    def __init__(
        self,
        picture: Segmenter,
        speech: Segmenter,
        captioner: Captioner,
        sight: Sight,
        writer: Writer | None,
        seen: Observations,
        draft: bool,
    ) -> None:
        self.captioner, self.bridge = captioner, captioner.bridge
        self.sight, self.writer = sight, writer
        scenes = kitchen_scenes(Footage(seen), self.bridge.scenes.cpu().numpy())
        self.footage = Footage(seen, draft, scenes)
        self.segmenters, self.tells_cooking = Segmenters(picture), False
        if said := self.footage.speech:
            phrases = narration.phrase_content(said, self.bridge, VERBS)
            self.segmenters = Segmenters(picture, speech, phrases)
            likeness = self.bridge.instruction(torch.from_numpy(said.vectors).to(picture.device))
            self.tells_cooking = _names_foods(said.phrases) and (
                float((likeness > _INSTRUCTION).float().mean()) > _LEAST_INSTRUCTIONS
            )
        self.is_cooking = bool(scenes) or self.tells_cooking
        if seen.transcript and not draft and not (self.is_cooking and said):
            self.footage.talk = Talk(seen) or None
        self.warnings: list[Notice] = []
        if not self.is_cooking and (self.footage.has_siglip_frames or said):
            self.warnings.append(_NOT_COOKING)
        elif not self.is_cooking and self.footage.has_frames:
            self.warnings.append(_UNKNOWN_FEATURES)

    def steps(self, detail: float) -> Seconds:
        return find_steps(self.footage, self.segmenters, detail)

    def place(self, recipe: Sequence[str]) -> Placed:
        field = recipe_field(self.footage, self.segmenters, len(recipe))
        field = field._replace(scores=field.scores / 2)  # the recipe knows how many steps there are
        sources = testimonies(self.footage, self.bridge, recipe, field.cells, main_things)
        if sources and self.footage.moves:
            field = open_to_other_work(field)
        covered = _COVERED if self.footage.moves else narration.COVERED
        lengths = Lengths(np.ones(len(recipe)), covered, _LENGTH_SPREAD)
        return place_recipe(self.footage, field, sources, lengths)

    def actions(self, steps: Seconds, detail: float) -> list[Seconds]:
        if self.footage.leading_talk:  # its actions are what is told
            return list(steps[:, None])
        return find_actions(self.footage, self.segmenters, steps, detail)

    def named(self, actions: Sequence[Seconds], recipe: Sequence[str]) -> list[Family]:
        if not self.footage.scenes or self.footage.leading_talk:
            return unnamed_families(actions)
        return seen_families(self.footage, self.captioner, self.sight, actions)

    def type_of(self, text: str, level: Level) -> str:
        return type_of(text, level)


def _names_foods(lines: Sequence[TimedText]) -> bool:
    """ "Roll the ball" and "blend the layers" sound like cooking, but for that."""
    text = " ".join(line.text for line in lines)
    return len(list(foods_in(text))) * _WORDS_TO_A_FOOD >= len(text.split())
