"""A `collection` checkpoint at work on one video. Its types help to find the boundaries."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby, islice

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d
from torch import Tensor
from torch.nn.functional import normalize

from conceptree.boundaries import lattice
from conceptree.boundaries.atoms import atoms_of
from conceptree.boundaries.from_actions import Moments
from conceptree.boundaries.from_picture import THRESHOLDS, find_actions, settled, span_scores
from conceptree.boundaries.from_recipe import Lengths, Placed, place_recipe, recipe_span_scores
from conceptree.boundaries.segmenter import LONGEST
from conceptree.boundaries.step_evidence import StepEvidence, evidence_for
from conceptree.captions.captioned_step import CaptionedStep
from conceptree.captions.greedy import tell
from conceptree.cooking.ingredients import main_things
from conceptree.core.caption import Caption, unnamed
from conceptree.core.hierarchy import Level, Notice
from conceptree.features.observed_video import ObservedVideo, Seconds
from conceptree.observations import grid
from conceptree.observations.record import Observations
from conceptree.reading.chooser import read_instructions
from conceptree.reading.instructions import Instructions
from conceptree.unhcle.network import Padded, nested_spans
from conceptree.video.custom.model import (
    LONGEST_CAPTION,
    OBSERVATIONS_PER_LOW,
    CollectionModel,
    bags,
)
from conceptree.video.shipped.model import ShippedModel

_KNOWN = 0.2  # the cosine between bags of words, from which a step counts as one of a type
_RELEVANT = 0.4  # of the way from the most relevant type down to the median one
# In deviations: how much more than usual a cell must resemble a type, to count towards it.
_RESEMBLES, _RESEMBLES_ITS_STEP = 0.8, 0.4
_COVERED = 0.8  # of a video, by its steps
_LENGTH_SPREAD = 0.6  # of a step's log length, around its type's
# A step's presence is even at these shares of its task's median peak, and of the top relevance.
_PLAIN, _BELONGS, _SLOPE = 0.66, 0.78, 7.0
_UNKNOWN_STEP = -1.5


@dataclass
class CustomVideoModel:
    """It has learned no speech of its own, so the shipped model listens for it."""

    model: CollectionModel
    listener: Callable[[], ShippedModel]
    ignored_options: tuple[str, ...] = ()

    def infer(self, seen: Observations, draft: bool) -> "CustomInference":
        # Its frames are read in the collection's own space, whichever encoder made them.
        observed = ObservedVideo(replace(seen, encoder=None), draft)
        worded = observed.speech or observed.screen
        return CustomInference(self.model, self.listener() if worded else None, observed)


class CustomInference:
    taught = False

    def __init__(
        self, model: CollectionModel, listener: ShippedModel | None, observed: ObservedVideo
    ) -> None:
        self.model, self.listener, self.observed = model, listener, observed
        self.warnings: list[Notice] = []
        self.instructions = Instructions()
        if listener and not observed.draft:
            self.instructions = read_instructions(observed, listener.own_reader)
        self.atoms = atoms_of(observed, self.instructions.actions)
        self.grouper = listener.grouper if listener else None

    def steps(self, detail: float) -> Seconds:
        """The segmenter's spans, drawn towards stretches that look like one type throughout."""
        observed = self.observed
        if not observed.moves:
            return np.array([[0, observed.length]])
        scored = span_scores(observed, self.model.picture, grid.cell_count(observed.length, detail))
        resemblance, _, relevance = self._types(scored.cells)
        relevant = _relevant(relevance)
        no_edges = np.zeros(len(scored.scores))
        each = (
            lattice.span_totals((evidence - _RESEMBLES) / 4, no_edges, LONGEST)
            for evidence in _standard(resemblance[relevant])
        )
        scores = scored.scores + reduce(np.logaddexp, each) - np.log(relevant.sum())
        cuts, _ = lattice.free_consensus(scores, THRESHOLDS.least_iou)
        steps = settled(observed, scored.seconds(cuts))
        pictures = observed.pictures(steps)
        unchanged = 1 - (pictures[1:] * pictures[:-1]).sum(1) < observed.same_picture
        joined = np.flatnonzero(unchanged & (steps[1:, 0] <= steps[:-1, 1]))
        return np.stack([np.delete(steps[:, 0], joined + 1), np.delete(steps[:, 1], joined)], 1)

    def place(self, recipe: Sequence[str]) -> Placed:
        """Each step where it is told, or where it looks like the types whose words it shares."""
        model, observed = self.model, self.observed
        scored = recipe_span_scores(
            observed, model.picture, Moments.of(self.instructions.actions), len(recipe)
        )
        likeness = self._likeness(recipe)
        shares = normalize((likeness * (likeness > _KNOWN)) ** 6, p=1).double().cpu().numpy()
        known, told = shares.any(1), slice(model.config.told_types)
        resemblance, peaks, relevance = self._types(scored.cells)
        evidence = (_standard(shares @ resemblance[told]) - _RESEMBLES_ITS_STEP) / 4
        # Among steps that the checkpoint knows, one that it does not must be told to be found.
        presence = np.full(len(recipe), _UNKNOWN_STEP * (known.mean() > 0.5))
        if observed.moves:
            plain = shares @ peaks[told] / (np.median(peaks[_relevant(relevance)]) + 1e-9)
            belongs = shares @ relevance[told] / (relevance.max() + 1e-9)
            presence[known] = _SLOPE * np.minimum(plain - _PLAIN, 2 * (belongs - _BELONGS))[known]
        sources = [StepEvidence(evidence, presence * observed.moves)]
        if self.listener:
            joint = self.listener.bridge
            actions = self.instructions.actions
            sources += evidence_for(observed, joint, recipe, scored.cells, main_things, actions)
        usual = np.exp(shares @ model.type_log_lengths[told].cpu().numpy())
        return place_recipe(observed, scored, sources, Lengths(usual, _COVERED, _LENGTH_SPREAD))

    def actions(self, steps: Seconds, detail: float) -> list[Seconds]:
        return find_actions(self.observed, self.model.picture, steps, detail)

    def named(self, actions: Sequence[Seconds], recipe: Sequence[str]) -> list[CaptionedStep]:
        model, observed = self.model, self.observed
        frames = model.project(observed.observations.embeddings)
        observations = model.observations(frames, observed.edges, np.concatenate(actions))
        found = model.namer.observe(
            Padded(observations[None], torch.tensor([len(observations)], device=model.device)),
            nested_spans([[len(spans) for spans in actions]], OBSERVATIONS_PER_LOW, model.device),
        )
        chances, types = (
            part.tolist() for part in model.type_head(found.high.values[0]).softmax(1).max(1)
        )
        for n, likeness in enumerate(self._likeness(recipe)):
            types[n] = int(likeness.argmax()) if (likeness > _KNOWN).any() else types[n]
        lows = observations.view(found.low.values.shape[1], -1, observations.shape[1]).mean(1)
        low_types = iter((lows @ model.low_centres.T).argmax(1).tolist())
        high_texts = _told(model, found.high.values[0], "high")
        low_texts = iter(_told(model, found.low.values[0], "low"))

        captioned_steps = []
        for spans, text, chance, kind in zip(actions, high_texts, chances, types, strict=True):
            texts, told = (
                _numbered(list(islice(low_texts, len(spans)))),
                kind < model.config.told_types,
            )
            parent, *children = (
                Caption(words, "generated", chance, name) if told else unnamed(name)
                for words, name in [
                    (text, f"h{kind}"),
                    *((x, f"l{next(low_types)}") for x in texts),
                ]
            )
            captioned_steps.append(CaptionedStep(parent, spans, children))
        return captioned_steps

    def type_of(self, text: str, level: Level) -> str:
        return ""

    def _types(self, cells: Seconds) -> tuple[lattice.Floats, lattice.Floats, lattice.Floats]:
        """Each type's resemblance to each cell, its peak, and its usual company's mean peak."""
        resemblance = self.model.type_looks.double().cpu().numpy() @ self.observed.cells(cells).T
        peaks = gaussian_filter1d(resemblance, 3, axis=1).max(1) - resemblance.mean(1)
        return resemblance, peaks, self.model.type_company.cpu().numpy() @ peaks

    def _likeness(self, steps: Sequence[str]) -> Tensor:
        """(steps, told types): the cosine between their bags of words."""
        return bags(steps, self.model.vocabulary, self.model.rarity) @ self.model.type_words.T


def _relevant(relevance: lattice.Floats) -> NDArray[np.bool_]:
    """The types of this video's task."""
    least = relevance.max() - _RELEVANT * (relevance.max() - np.median(relevance))
    return np.asarray(relevance >= least)


def _standard(rows: lattice.Floats) -> lattice.Floats:
    return np.asarray((rows - rows.mean(1, keepdims=True)) / (rows.std(1, keepdims=True) + 1e-6))


def _told(model: CollectionModel, concepts: Tensor, level: Level) -> list[str]:
    if not model.config.words:
        return [""] * len(concepts)
    return tell(model.namer.cir, model.vocabulary, concepts, level, LONGEST_CAPTION)


def _numbered(texts: Sequence[str]) -> list[str]:
    """Commentary seldom names each action of a step, so several in a row may share their words."""
    runs = [list(run) for _, run in groupby(texts)]
    return [
        f"{text} ({number} of {len(run)})" if len(run) > 1 else text
        for run in runs
        for number, text in enumerate(run, 1)
    ]
