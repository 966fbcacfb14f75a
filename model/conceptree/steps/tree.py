"""Observations in, a VideoAnalysis out."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch

from conceptree.errors import ConceptreeError
from conceptree.hierarchy import Concept, Notice, VideoAnalysis
from conceptree.options import Options
from conceptree.steps import captions
from conceptree.steps.boundaries import find_actions, find_steps
from conceptree.steps.captions import Caption, Family
from conceptree.steps.footage import Footage, Seconds
from conceptree.steps.guidance import place_recipe
from conceptree.steps.model import VideoModel
from conceptree.steps.recipe import recipe_steps
from conceptree.steps.senses import spans_of
from conceptree.unhcle.network import Level
from conceptree.video.observations import Observations

_WARNINGS = {
    "not_cooking": "This does not look or sound like cooking, so no captions were generated.",
    "unknown_features": "The checkpoint cannot tell what these features show, so no captions "
    "were generated. One trained on this collection can.",
    "not_english": "The speech is not in English. It is transcribed, but the model cannot read it.",
    "commentary_not_found": "None of the recipe's steps was found, so the recipe was not used.",
    "commentary_unchecked": "The recipe could not be compared with the picture or the speech, so "
    "its steps were placed by their order alone.",
}


@torch.inference_mode()
def describe(
    model: VideoModel,
    observations: Observations,
    options: Options,
    *,
    source: str,
    checkpoint: str,
    draft: bool = False,
) -> VideoAnalysis:
    """A `draft` makes do with few frames, and leaves out the slow check of its captions."""
    footage = Footage(observations, model, draft)
    recipe = recipe_steps(options.commentary or "")
    given: list[Caption] | None = None
    unmatched: list[str] = []
    warnings = ["not_english"] if observations.transcript and not footage.english else []

    if options.spans:
        steps = given_spans(options.spans, footage.length)
        if recipe and len(recipe) != len(steps):
            raise ConceptreeError(
                "bad_spans", f"There are {len(steps)} spans, but {len(recipe)} steps in the recipe."
            )
        given = [Caption(text, "commentary", 1.0) for text in recipe] or None
    elif recipe and (placed := place_recipe(footage, recipe)).steps:
        steps = placed.spans
        given = [
            Caption(recipe[step], "commentary", float(confidence))
            for step, confidence in zip(placed.steps, placed.confidence, strict=True)
        ]
        unmatched = [text for step, text in enumerate(recipe) if step not in placed.steps]
        warnings += [] if placed.checked else ["commentary_unchecked"]
    else:
        steps, unmatched = find_steps(footage, options.detail), recipe
        warnings += ["commentary_not_found"] if recipe else []

    actions = find_actions(footage, steps, options.detail)
    if footage.shows_cooking or footage.tells_cooking:
        if given is None:
            detail = None if options.spans else options.detail
            actions, given = captions.step_captions(footage, actions, detail)
        families = captions.generated(footage, actions, given)
    else:
        families = captions.quoted(footage, actions, given)
        if footage.legible or footage.speech:
            warnings.append("not_cooking")
        elif footage.has_frames:
            warnings.append("unknown_features")

    return VideoAnalysis(
        source=source,
        checkpoint=checkpoint,
        length=_rounded(footage.length),
        warnings=observations.warnings + [Notice(code=w, message=_WARNINGS[w]) for w in warnings],
        concepts=_concepts(footage, families),
        transcript=observations.transcript,
        language=observations.language,
        screen_text=observations.screen_text,
        unmatched_commentary=unmatched,
    )


def given_spans(spans: Sequence[tuple[float, float]], length: float) -> Seconds:
    """A caller's spans in order. Labels often overlap or overrun the end: those are cut."""
    ordered = sorted([start, min(end, length)] for start, end in spans)
    for before, after in pairwise(ordered):
        if after[0] <= before[0]:  # they start together: the shorter comes first
            after[0] = before[1] if before[1] < after[1] else (before[0] + after[1]) / 2
        before[1] = min(before[1], after[0])
    for start, end in ordered:
        if start < 0 or _rounded(end) <= _rounded(start):
            raise ConceptreeError(
                "bad_spans",
                f"The span that starts at {start:g} s is empty, or lies "
                f"outside the video's {length:g} s.",
            )
    return np.array(ordered, np.float64)


def _concepts(footage: Footage, families: Sequence[Family]) -> list[Concept]:
    def level(name: Level, spans: Seconds, named: Sequence[Caption], prefix: str) -> list[Concept]:
        types = footage.model.captioner.concept_types([caption.text for caption in named], name)
        return [
            Concept(
                id=f"{prefix}{number}",
                start=_rounded(start),
                end=_rounded(end),
                caption=caption.text,
                caption_source=caption.source,
                confidence=round(caption.confidence, 3),
                concept_type="" if caption.source in ("none", "speech") else kind,
                key_frame=moment,
            )
            for number, ((start, end), caption, kind, moment) in enumerate(
                zip(spans, named, types, footage.key_frames(spans), strict=True), 1
            )
        ]

    steps = spans_of([family.actions for family in families])
    highs = level("high", steps, [family.caption for family in families], "")
    for high, (_, spans, children) in zip(highs, families, strict=True):
        high.children = level("low", spans, children, f"{high.id}.")
    return highs


def _rounded(seconds: float) -> float:
    return round(float(seconds), 3)
