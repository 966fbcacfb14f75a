"""What is seen and heard during each concept, as the Captioner takes it."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from conceptree.encoders import minilm
from conceptree.steps import grid
from conceptree.steps.captioner import OBSERVATIONS_PER_LOW
from conceptree.steps.footage import Footage, Seconds
from conceptree.steps.speech import said_during
from conceptree.steps.wording import instructs, is_latin
from conceptree.unhcle.network import Concepts

_LEAD = 2.0  # seconds: cooks say what they will do just before they do it
_FOCUS = 4.0


def abstracted(
    footage: Footage, actions: Sequence[Seconds], recipe: Sequence[str] = ()
) -> Concepts:
    """UNHCLE's concepts, from each step's actions, and its line of the recipe if there is one."""
    lows, counts = np.concatenate(actions), [len(each) for each in actions]
    steps = minilm.embed_sentences(recipe) if recipe else _heard_in(footage, spans_of(actions))
    # An action's few words often miss the point, so each is also heard as its whole step.
    whole, own = np.repeat(steps, counts, axis=0), _heard_in(footage, lows)
    own = np.where(own.any(1, keepdims=True), own, whole)
    said = torch.from_numpy(np.stack([own, whole], axis=1)).flatten(0, 1).to(footage.model.device)
    captioner = footage.model.captioner
    heard = captioner.bridge.meaning(said) * said.any(1, keepdim=True)
    return captioner.concepts(seen_in(footage, lows, OBSERVATIONS_PER_LOW), heard, counts)


def spans_of(actions: Sequence[Seconds]) -> Seconds:
    """The steps that these actions tile."""
    return np.array([(each[0, 0], each[-1, 1]) for each in actions])


def seen_in(footage: Footage, spans: Seconds, parts_each: int = 1) -> Tensor:
    picture, device = footage.model.captioner.bridge.picture, footage.model.device
    if not footage.shows_cooking:
        return torch.zeros(len(spans) * parts_each, picture.basis.shape[1], device=device)
    parts = np.concatenate([grid.even_spans(start, end, parts_each) for start, end in spans])
    seen: Tensor = picture(torch.from_numpy(footage.pictures(parts)).to(device))
    return seen


def _heard_in(footage: Footage, spans: Seconds) -> grid.Vectors:
    """Each span's phrases, averaged: the more like an instruction, the more one counts.

    A label on screen, such as "french loaf", says nothing of what is done, and is left out.
    """
    total = np.zeros((len(spans), minilm.DIMENSION), np.float32)
    bridge, device = footage.model.captioner.bridge, footage.model.device
    if (speech := footage.speech) and footage.tells_cooking:
        likeness = bridge.instruction(torch.from_numpy(speech.vectors).to(device)).cpu().numpy()
        weights = np.exp(_FOCUS * (likeness - 0.6))
        total += speech.shares(spans - (_LEAD, 0)) * weights @ speech.vectors
    if screen := footage.screen:
        orders = [instructs(phrase.text) for phrase in screen.phrases]
        total += (screen.shares(spans) >= 0.5) * np.array(orders, np.float32) @ screen.vectors
    return grid.unit(total)


def words_under(footage: Footage, spans: Seconds) -> list[str]:
    """The English that is spoken or shown during each span. Small talk would only mislead."""
    spoken = footage.speech.phrases if footage.speech and footage.tells_cooking else []
    return [
        " ".join(
            [
                said_during(spoken, start - _LEAD, end),
                *filter(is_latin, shown_during(footage, start, end)),
            ]
        ).strip()
        for start, end in spans
    ]


def shown_during(footage: Footage, start: float, end: float) -> list[str]:
    """Text on screen that belongs to this span, the longest shown first."""
    lines = [
        (min(end, line.end) - max(start, line.start), line)
        for line in footage.observations.screen_text
    ]
    return [
        line.text
        for shared, line in sorted(lines, key=lambda pair: -pair[0])
        if shared >= min(end - start, line.end - line.start) / 2
    ]
