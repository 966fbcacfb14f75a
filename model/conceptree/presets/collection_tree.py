"""A video's tree from a `collection` checkpoint. Its types help to find the boundaries."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import groupby, islice
from typing import cast

import numpy as np
import torch
from scipy.ndimage import gaussian_filter1d
from torch import Tensor
from torch.nn.functional import normalize

from conceptree.errors import ConceptreeError
from conceptree.hierarchy import Concept, Notice
from conceptree.options import Options
from conceptree.presets.captions import tell
from conceptree.presets.collection import LONGEST_CAPTION, CollectionModel, bags
from conceptree.steps import grid, lattice
from conceptree.steps.boundaries import field_of, find_actions, settled
from conceptree.steps.captioner import nested_spans
from conceptree.steps.captions import Caption, quoted
from conceptree.steps.footage import Footage, Seconds
from conceptree.steps.guidance import MOST_STEPS
from conceptree.steps.model import VideoModel
from conceptree.steps.recipe import recipe_steps
from conceptree.steps.segmenter import LONGEST
from conceptree.steps.tree import given_spans
from conceptree.unhcle.network import Level, Padded
from conceptree.video.observations import Observations

_KNOWN = 0.2  # the cosine between bags of words, from which a step counts as one of a type
_PRICE = 0.24  # the IoU that a span must expect
_UNKNOWN_STEPS = Notice(
    code="commentary_unchecked",
    message="Some of the steps are unlike any that this checkpoint was trained on, so they were "
    "placed by their order alone.",
)


@torch.inference_mode()
def collection_tree(
    model: CollectionModel, seen: Observations, options: Options
) -> tuple[list[Concept], list[Notice]]:
    # With no encoder and no language, all that is asked of the model is its `picture` segmenter.
    footage = Footage(replace(seen, encoder=None, language=None), cast(VideoModel, model))
    recipe = recipe_steps(options.commentary or "")
    if len(recipe) > MOST_STEPS:
        message = f"The recipe has {len(recipe)} steps; the most is {MOST_STEPS}."
        raise ConceptreeError("bad_commentary", message)
    likeness = bags(recipe, model.vocabulary, model.rarity) @ model.type_words.T
    known = (likeness > _KNOWN).any(1).tolist()
    sure, warnings = np.ones(len(recipe)), []
    if options.spans:
        steps = given_spans(options.spans, footage.length)
        if recipe and len(recipe) != len(steps):
            raise ConceptreeError(
                "bad_spans", f"There are {len(steps)} spans, but {len(recipe)} steps in the recipe."
            )
    elif recipe:
        steps, sure = _placed(model, footage, likeness)
        warnings = [] if all(known) else [_UNKNOWN_STEPS]
    else:
        steps = _found(model, footage, options.detail)

    actions = find_actions(footage, steps, options.detail)
    observations = model.observations(
        model.project(seen.embeddings), footage.edges, np.concatenate(actions)
    )
    found = model.namer.observe(
        Padded(observations[None], torch.tensor([len(observations)], device=model.device)),
        nested_spans([[len(spans) for spans in actions]], model.device),
    )
    chances, types = (
        part.tolist() for part in model.type_head(found.high.values[0]).softmax(1).max(1)
    )
    types = [int(likeness[n].argmax()) if recipe and known[n] else t for n, t in enumerate(types)]
    low_means = observations.view(found.low.values.shape[1], -1, observations.shape[1]).mean(1)
    low_types = iter((low_means @ model.low_centres.T).argmax(1).tolist())
    high_texts = _told(model, found.high.values[0], "high")
    low_texts = iter(_told(model, found.low.values[0], "low"))

    def concept(name: str, span: Sequence[float], caption: Caption, kind: str) -> Concept:
        return Concept(
            id=name,
            start=round(float(span[0]), 3),
            end=round(float(span[1]), 3),
            caption=caption.text,
            caption_source=caption.source,
            confidence=round(min(caption.confidence, 1.0), 3),
            concept_type=kind,
            key_frame=footage.key_frames(np.array([span]))[0],
        )

    highs = []
    for n, family in enumerate(quoted(footage, actions, None)):
        parent, children = family.caption, family.children
        texts = _numbered(list(islice(low_texts, len(children))))
        if types[n] < model.config.told_types:
            parent = Caption(high_texts[n], "generated", chances[n])
            children = [Caption(text, "generated", chances[n]) for text in texts]
        if recipe:
            parent = Caption(recipe[n], "commentary", float(sure[n]))
        highs.append(concept(f"{n + 1}", steps[n], parent, f"h{types[n]}"))
        highs[-1].children = [
            concept(f"{n + 1}.{m}", span, child, f"l{next(low_types)}")
            for m, (span, child) in enumerate(zip(actions[n], children, strict=True), 1)
        ]
    return highs, warnings


def _found(model: CollectionModel, footage: Footage, detail: float) -> Seconds:
    """The segmenter's spans, drawn towards stretches that look like one type throughout."""
    if not footage.moves:
        return np.array([[0, footage.length]])
    field = field_of(footage, grid.cell_count(footage.length, detail))
    resemblance = model.type_looks.double().cpu().numpy() @ footage.cells(field.cells).T
    # Only this video's task counts: the types whose usual company is seen in it too.
    peaks = gaussian_filter1d(resemblance, 3, axis=1).max(1) - resemblance.mean(1)
    relevance = model.type_company.cpu().numpy() @ peaks
    relevant = relevance >= relevance.max() - 0.4 * (relevance.max() - np.median(relevance))
    no_edges = np.zeros(len(field.scores))
    each = (
        lattice.span_totals((evidence - 0.8) / 4, no_edges, LONGEST)
        for evidence in _standard(resemblance[relevant])
    )
    scores = field.scores + reduce(np.logaddexp, each) - np.log(relevant.sum())
    steps = settled(footage, field.seconds(lattice.free_consensus(scores, _PRICE)[0]))
    pictures = footage.pictures(steps)
    unchanged = 1 - (pictures[1:] * pictures[:-1]).sum(1) < footage.same_picture
    joined = np.flatnonzero(unchanged & (steps[1:, 0] <= steps[:-1, 1]))
    return np.stack([np.delete(steps[:, 0], joined + 1), np.delete(steps[:, 1], joined)], axis=1)


def _placed(
    model: CollectionModel, footage: Footage, likeness: Tensor
) -> tuple[Seconds, lattice.Floats]:
    """A span for each step, which looks like the types whose words it shares."""
    field = field_of(footage, max(grid.cell_count(footage.length), 4 * len(likeness)))
    shares = normalize((likeness * (likeness > _KNOWN)) ** 6, p=1)
    told = slice(model.config.told_types)
    looks = (shares @ model.type_looks[told]).double().cpu().numpy()
    evidence = _standard(looks @ footage.cells(field.cells).T)
    lengths = (shares @ model.type_log_lengths[told]).exp().double().cpu().numpy()
    medians = 0.8 * len(field.cells) * lengths / lengths.sum()
    guide = lattice.Steps((evidence - 0.4) / 4, lattice.length_prior(medians, 0.6, LONGEST))
    cuts, sure = lattice.guided_consensus(field.scores, guide)
    return settled(footage, field.seconds(cuts)), sure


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
