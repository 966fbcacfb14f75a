"""The one tree builder: a video's observations in, its VideoAnalysis out."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch

from conceptree.captions.caption import Caption, Family, spans_of
from conceptree.cooking.recipe import recipe_steps
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Concept, Notice, VideoAnalysis
from conceptree.core.options import Options
from conceptree.observations.footage import Footage, Seconds
from conceptree.observations.record import Observations
from conceptree.video.protocol import VideoModel

MOST_STEPS = 200  # in a recipe
_WARNINGS = {
    "not_english": "The speech is not in English. It is transcribed, but the model cannot read it.",
    "commentary_not_found": "None of the recipe's steps was found, so the recipe was not used.",
    "commentary_unchecked": "Some or all of the recipe could not be compared with the picture or "
    "the speech, so those steps were placed by their order alone.",
}


@torch.inference_mode()
def build_tree(
    model: VideoModel,
    seen: Observations,
    options: Options,
    *,
    source: str,
    checkpoint: str,
    draft: bool = False,
) -> VideoAnalysis:
    """A `draft` makes do with few frames, and leaves out whatever is slow."""
    options, unused = _without(options, model.ignored_options)
    recipe = recipe_steps(options.commentary or "")
    if len(recipe) > MOST_STEPS:
        raise ConceptreeError(
            "bad_commentary", f"The recipe has {len(recipe)} steps; the most is {MOST_STEPS}."
        )
    reading = model.read(seen, draft)
    footage = reading.footage
    given: list[Caption] | None = None
    unmatched: list[str] = []
    warnings = ["not_english"] if seen.transcript and not footage.english else []

    if options.spans:
        steps = _given_spans(options.spans, footage.length)
        if recipe and len(recipe) != len(steps):
            raise ConceptreeError(
                "bad_spans", f"There are {len(steps)} spans, but {len(recipe)} steps in the recipe."
            )
        given = [Caption(text, "commentary", 1.0) for text in recipe] or None
    elif recipe and (placed := reading.place(recipe)).steps:
        steps = placed.spans
        given = [
            Caption(recipe[step], "commentary", float(confidence))
            for step, confidence in zip(placed.steps, placed.confidence, strict=True)
        ]
        unmatched = [text for step, text in enumerate(recipe) if step not in placed.steps]
        warnings += [] if placed.checked else ["commentary_unchecked"]
    else:
        steps, unmatched = reading.steps(options.detail), recipe
        warnings += ["commentary_not_found"] if recipe else []

    actions = reading.actions(steps, options.detail)
    families = reading.named(actions, given, None if options.spans else options.detail)

    notices = [Notice(code=code, message=_WARNINGS[code]) for code in warnings]
    return VideoAnalysis(
        source=source,
        checkpoint=checkpoint,
        length=_rounded(footage.length),
        warnings=seen.warnings + unused + notices + reading.warnings,
        concepts=_concepts(footage, families),
        transcript=seen.transcript,
        language=seen.language,
        screen_text=seen.screen_text,
        unmatched_commentary=unmatched,
    )


def _without(options: Options, ignored: Sequence[str]) -> tuple[Options, list[Notice]]:
    """The options with these at their defaults, and a warning for each that was set."""
    usual = {name: Options.model_fields[name].default for name in ignored}
    return options.model_copy(update=usual), [
        Notice(code="option_unused", message=f"This checkpoint's model makes no use of {name}.")
        for name in ignored
        if getattr(options, name) not in (usual[name], "", ())
    ]


def _given_spans(spans: Sequence[tuple[float, float]], length: float) -> Seconds:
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
    def level(spans: Seconds, named: Sequence[Caption], prefix: str) -> list[Concept]:
        return [
            Concept(
                id=f"{prefix}{number}",
                start=_rounded(start),
                end=_rounded(end),
                caption=caption.text,
                caption_source=caption.source,
                confidence=round(min(caption.confidence, 1.0), 3),
                concept_type=caption.concept_type,
                key_frame=moment,
            )
            for number, ((start, end), caption, moment) in enumerate(
                zip(spans, named, footage.key_frames(spans), strict=True), 1
            )
        ]

    steps = spans_of([family.actions for family in families])
    highs = level(steps, [family.caption for family in families], "")
    for high, (_, spans, children) in zip(highs, families, strict=True):
        high.children = level(spans, children, f"{high.id}.") if children else []
    return highs


def _rounded(seconds: float) -> float:
    return round(float(seconds), 3)
