"""The shipped checkpoint at work on one video."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from conceptree.activities.types import type_of
from conceptree.boundaries import narration
from conceptree.boundaries.atoms import atoms_of
from conceptree.boundaries.grouper import Grouper
from conceptree.boundaries.placement import (
    Lengths,
    Placed,
    open_to_other_work,
    place_recipe,
    recipe_field,
)
from conceptree.boundaries.segmenter import Segmenter
from conceptree.boundaries.steps import find_actions, find_steps
from conceptree.boundaries.told import Moments, is_all_told
from conceptree.boundaries.witnesses import testimonies
from conceptree.captions.caption import Family, unnamed_family
from conceptree.captions.sight import Sight
from conceptree.captions.telling import Telling, tell_of
from conceptree.cooking.ingredients import is_cooking, main_things
from conceptree.cooking.scenes import kitchen_scenes
from conceptree.core.hierarchy import Level, Notice
from conceptree.encoders.bridge import Bridge
from conceptree.observations.footage import Footage, Seconds
from conceptree.observations.record import Observations
from conceptree.observations.talk import Talk
from conceptree.reading.own import OwnReader
from conceptree.video.shipped.naming import seen_family, unmentioned

_COVERED = 0.9  # of a video with a moving picture, by a recipe's steps
_LENGTH_SPREAD = 0.8  # of a step's log length
_NOT_COOKING = Notice(
    code="not_cooking",
    message="This does not look or sound like cooking, so our own model captions no picture.",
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
        bridge: Bridge,
        sight: Sight,
        reader: OwnReader,
        grouper: Grouper | None,
        seen: Observations,
        draft: bool,
    ) -> None:
        self.segmenter, self.bridge, self.sight = picture, bridge, sight
        self.grouper = grouper
        scenes = kitchen_scenes(Footage(seen), self.bridge.scenes.cpu().numpy())
        self.footage = Footage(seen, draft, scenes)
        self.telling = Telling() if draft else tell_of(self.footage, reader)
        self.is_cooking = is_cooking(self.telling, looks_so=bool(scenes))
        if scenes and not self.is_cooking:
            self.footage = Footage(seen, draft)
        if seen.transcript and not draft and not (self.is_cooking and self.telling.is_written):
            self.footage.talk = Talk(seen) or None
        self.atoms = atoms_of(self.footage, self.telling.actions)
        self.warnings: list[Notice] = []
        if draft and seen.transcript:
            return  # the speech is not read yet, and may well be about cooking
        if not self.is_cooking and (self.footage.has_siglip_frames or self.footage.speech):
            self.warnings.append(_NOT_COOKING)
        elif not self.is_cooking and self.footage.has_frames:
            self.warnings.append(_UNKNOWN_FEATURES)

    def steps(self, detail: float) -> Seconds:
        return find_steps(self.footage, self.segmenter, detail)

    def place(self, recipe: Sequence[str]) -> Placed:
        told = Moments.of(self.telling.actions)
        field = recipe_field(self.footage, self.segmenter, told, len(recipe))
        field = field._replace(scores=field.scores / 2)  # the recipe knows how many steps there are
        sources = testimonies(self.footage, self.bridge, recipe, field.cells, main_things)
        if sources and self.footage.moves:
            field = open_to_other_work(field)
        covered = _COVERED if self.footage.moves else narration.COVERED
        lengths = Lengths(np.ones(len(recipe)), covered, _LENGTH_SPREAD)
        return place_recipe(self.footage, field, sources, lengths)

    def actions(self, steps: Seconds, detail: float) -> list[Seconds]:
        found = list(steps[:, None])
        if untold := [n for n, step in enumerate(steps) if self._needs_its_picture(*step)]:
            tiles = find_actions(self.footage, self.segmenter, steps[untold], detail)
            for number, own in zip(untold, tiles, strict=True):
                found[number] = own
        return found

    def named(self, actions: Sequence[Seconds], recipe: Sequence[str]) -> list[Family]:
        return [
            seen_family(self.footage, self.sight, own, self._doubted)
            if self.footage.scenes and self._needs_its_picture(own[0, 0], own[-1, 1])
            else unnamed_family(own)
            for own in actions
        ]

    def _needs_its_picture(self, start: float, end: float) -> bool:
        told = Moments.of(self.telling.actions)
        return self.atoms != "sentences" and not is_all_told(self.footage, told, start, end)

    @cached_property
    def _doubted(self) -> set[str]:
        return unmentioned(self.footage.observations)

    def type_of(self, text: str, level: Level) -> str:
        return type_of(text, level)
