"""A recipe's steps, placed in the video."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy.special import expit

from conceptree.boundaries import lattice, narration
from conceptree.boundaries.lattice import Floats
from conceptree.boundaries.segmenter import LONGEST
from conceptree.boundaries.steps import Field, Segmenters, field_of, settled
from conceptree.encoders import frames, minilm
from conceptree.encoders.bridge import Bridge
from conceptree.language.english import is_latin, words
from conceptree.observations import grid
from conceptree.observations.footage import Footage, Seconds

_SEEN = 1.3  # a step is shown if it suits some frame this many deviations better than most captions
_TOLD, _TOLD_SPREAD = 0.3, 0.15  # and told if some phrase matches it this well
_COVERED = 0.9  # of a video with a moving picture, by its steps
_LENGTH_SPREAD = 0.8  # of a step's log length
# Where most steps are plain to see, a faint match is only the best of many frames.
_PLAIN_TO_SEE, _FAINT_MARGIN, _FAINTEST = 2.5, 0.7, 1.5
_PRESENCE_SLOPE = 1.5  # of confidence, in logits


class Placed(NamedTuple):
    steps: list[int]  # those that were found
    spans: Seconds
    confidence: Floats
    checked: bool  # false if neither picture nor speech could be compared with the text


NOT_PLACED = Placed([], np.zeros((0, 2)), np.zeros(0), True)


class Evidence(NamedTuple):
    cells: Floats  # (steps, cells)
    presence: Floats  # (steps,) above 0 if the step seems to occur at all


def recipe_field(footage: Footage, model: Segmenters, steps: int) -> Field:
    """On a grid with room for every step."""
    return field_of(footage, model, max(grid.cell_count(footage.length), 4 * steps))


def place_recipe(
    footage: Footage, model: Segmenters, bridge: Bridge, steps: Sequence[str]
) -> Placed:
    field = recipe_field(footage, model, len(steps))
    sources = recipe_evidence(footage, bridge, steps, field.cells)
    evidence = sum((source.cells for source in sources), np.zeros((len(steps), len(field.cells))))
    covered = _COVERED if footage.moves else narration.COVERED
    scores = field.scores / 2  # the recipe knows better how many steps there are

    def guide(chosen: list[int]) -> lattice.Steps:
        medians = np.full(len(chosen), covered * len(field.cells) / len(chosen))
        return lattice.Steps(
            evidence[chosen], lattice.length_prior(medians, _LENGTH_SPREAD, LONGEST)
        )

    found, presence = list(range(len(steps))), np.zeros(len(steps))
    if sources:
        presence = np.max([source.presence for source in sources], axis=0)
        usual = np.median(presence)
        faint = (usual.clip(max=4) / 2 - _FAINT_MARGIN - presence).clip(0, _FAINTEST)
        faint *= usual > _PLAIN_TO_SEE
        omission = -4 - 4 * presence.clip(-2, 1) + 8 * faint
        found = lattice.steps_shown(scores, guide(found), omission)
    if not found:
        return NOT_PLACED
    cuts, confidence = lattice.guided_consensus(scores, guide(found))
    confidence = confidence * expit(_PRESENCE_SLOPE * presence[found])
    return Placed(found, settled(footage, field.seconds(cuts)), confidence, bool(sources))


def recipe_evidence(
    footage: Footage, bridge: Bridge, steps: Sequence[str], cells: Seconds
) -> list[Evidence]:
    if not is_latin(" ".join(steps)):
        return []
    texts = [" ".join(words(step)) for step in steps]
    sources = [_seen(footage, bridge, texts, cells)] if footage.has_siglip_frames else []
    for speech in filter(None, (footage.speech, footage.screen)):
        matches = narration.step_matches(speech, texts, minilm.embed_sentences(texts), bridge)
        evidence = narration.told_evidence(speech, matches, cells)
        if speech is footage.screen:
            evidence = evidence.clip(min=0)  # most steps have no text on screen
        sources.append(
            Evidence(evidence, (matches.max(1).astype(np.float64) - _TOLD) / _TOLD_SPREAD)
        )
    return sources


def _seen(footage: Footage, bridge: Bridge, texts: Sequence[str], cells: Seconds) -> Evidence:
    device = bridge.looks.device
    pictures = bridge.picture(torch.from_numpy(footage.pictures(cells)).to(device))
    steps = bridge.picture_text(torch.from_numpy(frames.embed_texts(texts)).to(device))
    spread, usual = torch.std_mean(bridge.looks @ pictures.T, dim=0)
    standing = ((steps @ pictures.T - usual) / spread).double().cpu().numpy()
    # All of a recipe's steps suit its kitchen, so each is set against the others too.
    contrast = standing - (standing.mean(0) + standing.mean(1, keepdims=True)) / 2
    weight = min(1.0, 5 * len(texts) / len(cells))  # a step's cells are no independent witnesses
    return Evidence(weight * contrast, standing.max(1) - _SEEN)
