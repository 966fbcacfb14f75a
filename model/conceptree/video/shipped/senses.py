"""What is seen and heard during each concept, as the Captioner takes it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from conceptree.captions.caption import spans_of
from conceptree.captions.captioner import OBSERVATIONS_PER_LOW, Captioner
from conceptree.cooking.wording import instructs
from conceptree.encoders import minilm
from conceptree.language.english import is_latin
from conceptree.observations import grid
from conceptree.observations.footage import Footage, Seconds
from conceptree.observations.speech import said_during
from conceptree.unhcle.network import Concepts

_LEAD = 2.0  # seconds: cooks say what they will do just before they do it
_FOCUS = 4.0


class Scene(NamedTuple):
    footage: Footage
    captioner: Captioner
    tells_cooking: bool


def abstracted(scene: Scene, actions: Sequence[Seconds], recipe: Sequence[str] = ()) -> Concepts:
    """UNHCLE's concepts, from each step's actions, and its line of the recipe if there is one."""
    lows, counts = np.concatenate(actions), [len(each) for each in actions]
    steps = minilm.embed_sentences(recipe) if recipe else _heard_in(scene, spans_of(actions))
    # An action's few words often miss the point, so each is also heard as its whole step.
    whole, own = np.repeat(steps, counts, axis=0), _heard_in(scene, lows)
    own = np.where(own.any(1, keepdims=True), own, whole)
    said = (
        torch.from_numpy(np.stack([own, whole], axis=1))
        .flatten(0, 1)
        .to(scene.captioner.rarity.device)
    )
    captioner = scene.captioner
    heard = captioner.bridge.meaning(said) * said.any(1, keepdim=True)
    return captioner.concepts(seen_in(scene, lows, OBSERVATIONS_PER_LOW), heard, counts)


def seen_in(scene: Scene, spans: Seconds, parts_each: int = 1) -> Tensor:
    picture, device = scene.captioner.bridge.picture, scene.captioner.rarity.device
    if not scene.footage.scenes:
        return torch.zeros(len(spans) * parts_each, picture.basis.shape[1], device=device)
    parts = np.concatenate([grid.even_spans(start, end, parts_each) for start, end in spans])
    seen: Tensor = picture(torch.from_numpy(scene.footage.pictures(parts)).to(device))
    return seen


def _heard_in(scene: Scene, spans: Seconds) -> grid.Vectors:
    """Each span's phrases, averaged: the more like an instruction, the more one counts.

    A label on screen, such as "french loaf", says nothing of what is done, and is left out.
    """
    total = np.zeros((len(spans), minilm.DIMENSION), np.float32)
    bridge, device = scene.captioner.bridge, scene.captioner.rarity.device
    if (speech := scene.footage.speech) and scene.tells_cooking:
        likeness = bridge.instruction(torch.from_numpy(speech.vectors).to(device)).cpu().numpy()
        weights = np.exp(_FOCUS * (likeness - 0.6))
        total += speech.shares(spans - (_LEAD, 0)) * weights @ speech.vectors
    if screen := scene.footage.screen:
        orders = [instructs(phrase.text) for phrase in screen.phrases]
        total += (screen.shares(spans) >= 0.5) * np.array(orders, np.float32) @ screen.vectors
    return grid.unit(total)


def words_under(scene: Scene, spans: Seconds) -> list[str]:
    """The English that is spoken or shown during each span. Small talk would only mislead."""
    spoken = scene.footage.speech.phrases if scene.footage.speech and scene.tells_cooking else []
    return [
        " ".join(
            [
                said_during(spoken, start - _LEAD, end),
                *filter(is_latin, (line.text for line in scene.footage.shown_during(start, end))),
            ]
        ).strip()
        for start, end in spans
    ]
