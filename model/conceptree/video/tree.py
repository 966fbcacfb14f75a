"""The one tree builder: a video's observations in, its VideoAnalysis out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
import torch

from conceptree.boundaries.from_actions import Fits, Moments, told_steps
from conceptree.boundaries.from_chapters import chapters_of
from conceptree.boundaries.from_count import counted
from conceptree.boundaries.from_sentences import topic_steps
from conceptree.captions.captioned_step import CaptionedStep, spans_of
from conceptree.cooking.ingredients import (
    found_ingredients,
    is_cooking,
    listed_ingredients,
    servings_said,
)
from conceptree.cooking.recipe import Recipe, checked_recipe
from conceptree.core.caption import Caption
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Concept, Evidence, Level, Notice, TimedText, VideoAnalysis
from conceptree.core.options import Options
from conceptree.encoders import minilm
from conceptree.features.observed_video import Seconds
from conceptree.observations.record import Observations
from conceptree.reading.instructions import Instructions
from conceptree.video.chooser import Chooser
from conceptree.video.protocol import Inference, VideoModel

_FINEST = 4.0  # detail
_WARNINGS = {
    "not_english": "The speech is not in English, so captions from it are the speaker's own words, "
    "and are not rewritten as instructions.",
    "steps_differ": "The number of steps is not the one asked for: either the steps were given, or "
    "the video has too little in it to tell that many apart.",
    "commentary_not_found": "The recipe does not seem to be this video's, so it was not used.",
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
    pasted = checked_recipe(options, seen.length, [*seen.transcript, *seen.screen_text])
    recipe = pasted.steps
    inference = model.infer(seen, draft)
    # Steps that a person taught come before the file's chapters.
    offered_by = replace(seen, chapters=[]) if inference.taught else seen
    chapters = []
    if "spans" not in model.ignored_options:
        chapters = pasted.chapters or chapters_of(offered_by, options)
    observed, chooser = inference.observed, Chooser(inference)
    given: list[Caption] | None = None
    unmatched: list[str] = []
    quoted = seen.transcript and not inference.instructions.is_written
    warnings = ["not_english"] if quoted and not observed.english else []

    if options.spans:
        steps = _given_spans(options.spans, observed.length)
        given = [_line(text, span, 1.0) for text, span in zip(recipe, steps, strict=False)] or None
    elif recipe and (placed := inference.place(recipe)).steps:
        steps = placed.spans
        given = [
            _line(recipe[step], span, float(confidence))
            for step, span, confidence in zip(placed.steps, steps, placed.confidence, strict=True)
        ]
        unmatched = [text for step, text in enumerate(recipe) if step not in placed.steps]
        warnings += [] if placed.checked else ["commentary_unchecked"]
    else:
        if chapters:
            steps = np.array([(chapter.start, chapter.end) for chapter in chapters])
            given = list(map(_chapter, chapters)) if any(x.text for x in chapters) else None
        else:
            steps = _found_steps(inference, options)
        if recipe:
            unmatched, pasted = recipe, Recipe()
            warnings.append("commentary_not_found")

    actions = inference.actions(steps, options.detail)
    offered = inference.named(actions, [line.text for line in given or []])
    fixed = options.spans or options.steps or chapters or given
    captioned = chooser.choose(offered, given, not fixed, options)
    warnings += ["steps_differ"] if options.steps not in (None, len(captioned)) else []

    notices = [Notice(code=code, message=_WARNINGS[code]) for code in warnings]
    analysis = VideoAnalysis(
        source=source,
        checkpoint=checkpoint,
        length=_rounded(observed.length),
        warnings=seen.warnings
        + unused
        + notices
        + inference.warnings
        + inference.instructions.warnings,
        concepts=_concepts(inference, captioned),
        transcript=seen.transcript,
        language=seen.language,
        screen_text=seen.screen_text,
        unmatched_commentary=unmatched,
    )
    return _with_ingredients(analysis, pasted, inference.instructions)


def _with_ingredients(
    video: VideoAnalysis, recipe: Recipe, instructions: Instructions
) -> VideoAnalysis:
    """The recipe's, if it lists any; else the video's own, if that is about cooking."""
    video.commentary, video.servings, video.times = recipe.steps, recipe.servings, recipe.times
    video.title = recipe.title or instructions.title
    if recipe.ingredients:
        video.ingredients = listed_ingredients(recipe.ingredients, video.concepts, video.transcript)
    elif is_cooking(instructions, all(warning.code != "not_cooking" for warning in video.warnings)):
        said = video.transcript if video.language == "en" else []
        video.ingredients = found_ingredients(instructions)
        video.servings = video.servings or servings_said(said)
    return video


def _found_steps(inference: Inference, options: Options) -> Seconds:
    """Where a person taught the steps, the lessons decide, whatever the atoms."""
    observed, told = inference.observed, Moments.of(inference.instructions.actions)
    if inference.atoms == "picture" or inference.taught:
        steps = inference.steps(options.detail)
    elif inference.atoms == "sentences" and observed.spoken:
        turns = inference.instructions.turns
        return topic_steps(observed, observed.spoken, turns, options.detail, options.steps)
    else:
        seen = inference.steps(options.detail) if observed.moves else np.zeros((0, 2))
        steps = told_steps(observed, told, _fits(inference), seen, options)
    if options.steps is None or options.steps == len(steps):
        return steps
    return counted(observed, inference.actions(steps, _FINEST), told.spans, options.steps)


def _fits(inference: Inference) -> Fits | None:
    if not (inference.grouper and inference.observed.english):  # the only language that it reads
        return None
    vectors = minilm.embed_sentences(
        [action.caption.text for action in inference.instructions.actions]
    )
    return partial(inference.grouper.scores, vectors)


def _chapter(chapter: TimedText) -> Caption:
    evidence = Evidence(kind="chapter", **chapter.model_dump())
    return Caption(chapter.text, "commentary", 1.0, evidence=(evidence,))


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


def _line(text: str, span: Sequence[float], confidence: float) -> Caption:
    evidence = Evidence(kind="recipe", start=_rounded(span[0]), end=_rounded(span[1]), text=text)
    return Caption(text, "commentary", confidence, evidence=(evidence,))


def _concepts(inference: Inference, captioned: Sequence[CaptionedStep]) -> list[Concept]:
    def concept(name: str, level: Level, span: Seconds, caption: Caption) -> Concept:
        start, end = map(_rounded, span)
        kind, evidence = caption.concept_type, list(caption.evidence)
        if caption.source not in ("none", "speech"):
            kind = kind or inference.type_of(caption.text, level)
            evidence = evidence or [Evidence(kind="picture", start=start, end=end, text="")]
        return Concept(
            id=name,
            start=start,
            end=end,
            caption=caption.text or f"Part {name}",
            caption_source=caption.source,
            confidence=round(min(caption.confidence, 1.0), 3),
            concept_type=kind,
            evidence=evidence,
            key_frame=inference.observed.key_frames(span[None])[0],
        )

    highs = []
    for n, (caption, spans, children) in enumerate(captioned, 1):
        highs.append(concept(f"{n}", "high", spans_of([spans])[0], caption))
        highs[-1].children = [
            concept(f"{n}.{m}", "low", span, child)
            for m, (span, child) in enumerate(zip(spans, children, strict=False), 1)
        ]
    for caution in inference.instructions.cautions:
        at = caution.start
        step = min(reversed(highs), key=lambda x: max(x.start - at, at - x.end))
        step.cautions = [*(step.cautions or []), caution]
    return highs


def _rounded(seconds: float) -> float:
    return round(float(seconds), 3)
