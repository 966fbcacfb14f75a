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


def abstracted(footage: Footage, actions: Sequence[Seconds], told: Sequence[str]) -> Concepts:
    """UNHCLE's concepts, from each step's actions and some words for the whole of it."""
    lows, counts = np.concatenate(actions), [len(each) for each in actions]
    # An action's few words often miss the point, so each is also heard as its whole step.
    wholes = [text for text, count in zip(told, counts, strict=True) for _ in range(count)]
    own = words_under(footage, lows, labels=False)
    heard = _heard(footage, [a or b for a, b in zip(own, wholes, strict=True)], wholes)
    seen = seen_in(footage, lows, OBSERVATIONS_PER_LOW)
    return footage.model.captioner.concepts(seen, heard, counts)


def seen_in(footage: Footage, spans: Seconds, parts_each: int = 1) -> Tensor:
    picture, device = footage.model.captioner.bridge.picture, footage.model.device
    if not footage.shows_cooking:
        return torch.zeros(len(spans) * parts_each, picture.basis.shape[1], device=device)
    parts = np.concatenate([grid.even_spans(*span, parts_each) for span in spans])
    seen: Tensor = picture(torch.from_numpy(footage.pictures(parts)).to(device))
    return seen


def _heard(footage: Footage, *readings: Sequence[str]) -> Tensor:
    """Each reading gives one of a low concept's observations."""
    meaning, device = footage.model.captioner.bridge.meaning, footage.model.device
    texts = [text for each in zip(*readings, strict=True) for text in each]
    distinct = sorted(set(texts) - {""})
    vectors = meaning(torch.from_numpy(minilm.embed_sentences(distinct)).to(device))
    rows = {"": vectors.new_zeros(vectors.shape[1]), **dict(zip(distinct, vectors, strict=True))}
    return torch.stack([rows[text] for text in texts])


def words_under(footage: Footage, spans: Seconds, labels: bool = True) -> list[str]:
    """The English that is spoken or shown during each span. Small talk would only mislead.

    `labels` such as "french loaf" name an ingredient, and say nothing of what is done to it.
    """
    spoken = footage.speech.phrases if footage.speech and footage.tells_cooking else []
    return [
        " ".join(
            [
                said_during(spoken, start - _LEAD, end),
                *filter(is_latin if labels else instructs, shown_during(footage, start, end)),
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
