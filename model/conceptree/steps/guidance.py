"""A recipe's steps, placed in the video."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy.special import expit

from conceptree.encoders import minilm, siglip
from conceptree.errors import ConceptreeError
from conceptree.steps import grid, lattice, narration
from conceptree.steps.boundaries import field_of, settled
from conceptree.steps.footage import Footage, Seconds
from conceptree.steps.lattice import Floats
from conceptree.steps.segmenter import LONGEST
from conceptree.steps.wording import is_latin, words

MOST_STEPS = 200
_SEEN = 1.3  # a step is shown if it suits some frame this many deviations better than most captions
_TOLD = 0.3  # and told if some phrase matches it this well


class Placed(NamedTuple):
    steps: list[int]  # those that were found
    spans: Seconds
    confidence: Floats
    checked: bool  # false if neither picture nor speech could be compared with the text


class _Evidence(NamedTuple):
    cells: Floats  # (steps, cells)
    presence: Floats  # (steps,) above 0 if the step seems to occur at all


def place_recipe(footage: Footage, steps: Sequence[str]) -> Placed:
    if len(steps) > MOST_STEPS:
        raise ConceptreeError(
            "bad_commentary", f"The recipe has {len(steps)} steps; the most is {MOST_STEPS}."
        )
    field = field_of(footage, max(grid.cell_count(footage.length), 4 * len(steps)))
    sources = _evidence(footage, steps, field.cells)
    evidence = sum((source.cells for source in sources), np.zeros((len(steps), len(field.cells))))
    covered = 0.9 if footage.moves else narration.COVERED
    scores = field.scores / 2  # the recipe knows better how many steps there are

    def guide(chosen: list[int]) -> lattice.Steps:
        medians = np.full(len(chosen), covered * len(field.cells) / len(chosen))
        return lattice.Steps(evidence[chosen], lattice.length_prior(medians, 0.8, LONGEST))

    found, presence = list(range(len(steps))), np.zeros(len(steps))
    if sources:
        presence = np.max([source.presence for source in sources], axis=0)
        # Where the other steps are plain to see, a faint match is only the best of many frames.
        faint = (np.median(presence).clip(max=4) / 2 - 0.7 - presence).clip(0, 1.5)
        faint *= np.median(presence) > 2.5
        omission = -4 - 4 * presence.clip(-2, 1) + 8 * faint
        found = lattice.steps_shown(scores, guide(found), omission)
    if not found:
        return Placed([], np.zeros((0, 2)), np.zeros(0), True)
    cuts, confidence = lattice.guided_consensus(scores, guide(found))
    confidence = confidence * expit(1.5 * presence[found])
    return Placed(found, settled(footage, field.seconds(cuts)), confidence, bool(sources))


def _evidence(footage: Footage, steps: Sequence[str], cells: Seconds) -> list[_Evidence]:
    if not is_latin(" ".join(steps)):
        return []
    texts = [" ".join(words(step)) for step in steps]
    sources = [_seen(footage, texts, cells)] if footage.legible else []
    for speech in filter(None, (footage.speech, footage.screen)):
        bridge = footage.model.captioner.bridge
        matches = narration.step_matches(speech, texts, minilm.embed_sentences(texts), bridge)
        evidence = narration.told_evidence(speech, matches, cells)
        if speech is footage.screen:
            evidence = evidence.clip(min=0)  # most steps have no text on screen
        sources.append(_Evidence(evidence, (matches.max(1).astype(np.float64) - _TOLD) / 0.15))
    return sources


def _seen(footage: Footage, texts: Sequence[str], cells: Seconds) -> _Evidence:
    bridge, device = footage.model.captioner.bridge, footage.model.device
    pictures = bridge.picture(torch.from_numpy(footage.pictures(cells)).to(device))
    steps = bridge.picture_text(torch.from_numpy(siglip.embed_texts(texts)).to(device))
    spread, usual = torch.std_mean(bridge.looks @ pictures.T, dim=0)
    standing = ((steps @ pictures.T - usual) / spread).double().cpu().numpy()
    # All of a recipe's steps suit its kitchen, so each is set against the others too.
    contrast = standing - (standing.mean(0) + standing.mean(1, keepdims=True)) / 2
    weight = min(1.0, 5 * len(texts) / len(cells))  # a step's cells are no independent witnesses
    return _Evidence(weight * contrast, standing.max(1) - _SEEN)
