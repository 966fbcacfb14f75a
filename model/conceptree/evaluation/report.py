"""A checkpoint's analyses of a collection, scored against its true steps."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

import conceptree
from conceptree.boundaries.change_points import kernel_split
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Concept, Failure, Level, VideoAnalysis
from conceptree.core.options import Options
from conceptree.core.progress import Progress, silent
from conceptree.datasets.collection import TRUTH, Truth, read_items, read_truth
from conceptree.evaluation import concept_types
from conceptree.evaluation.baselines import equal_split
from conceptree.evaluation.cider import cider
from conceptree.evaluation.intervals import Estimate, difference, estimate, ratio
from conceptree.evaluation.scores import Scores, lead, mean_count, measure, scores
from conceptree.evaluation.segments import Span, ordered_matching, overlaps
from conceptree.observations.item import observe_item
from conceptree.observations.record import Observations


class Baseline(BaseModel):
    scores: Scores
    lead: Scores = Field(description="The checkpoint's scores less these, with paired intervals.")


class LevelReport(BaseModel):
    videos: int
    found_count: float
    true_count: float
    scores: Scores
    equal_split: Baseline
    kernel: Baseline | None = Field(description="Absent unless every video has frames.")
    cider: Estimate | None = Field(description="Of the captions of concepts that match a step.")


class TypeReport(BaseModel):
    """Frame accuracy within true steps, after one Hungarian matching for each group."""

    groups: int
    accuracy: Estimate
    kmeans: Estimate
    lead: Estimate


class Report(BaseModel):
    schema_version: Literal[1] = 1
    checkpoint: str
    high: LevelReport | None
    low: LevelReport | None
    concept_types: TypeReport | None
    failures: list[Failure] = Field([], description="Each scores 0, and so do its baselines.")


@dataclass(frozen=True)
class Outcome:
    """One video's analysis, beside what it was made from and what is true."""

    truth: Truth
    analysis: VideoAnalysis | None
    seen: Observations | None
    group: str | None = None

    def concepts(self, level: Level) -> list[Concept]:
        high = self.analysis.concepts if self.analysis else []
        return high if level == "high" else [low for each in high for low in each.children]

    def found(self, level: Level) -> list[Span]:
        return [(concept.start, concept.end) for concept in self.concepts(level)]

    def true(self, level: Level) -> list[Span]:
        return [(step.start, step.end) for step in getattr(self.truth, level)]


def evaluate(folder: Path, options: Options, progress: Progress = silent) -> Report:
    """Analyse a collection as `analyze` would, and score the items that truth.jsonl has."""
    items, truths = read_items(folder, options.split), read_truth(folder)
    if not any(item.id in truths for item in items):
        among = f" in the split {options.split}" if options.split else ""
        raise ConceptreeError("nothing_to_score", f"{folder / TRUTH} has no item{among}.")
    outcomes, failures = [], []
    results = conceptree.analyze_all([folder], **options.model_dump(exclude_defaults=True))
    for done, (item, result) in enumerate(zip(items, results, strict=True), 1):
        progress("analysing", done / len(items))
        if item.id not in truths:
            continue
        if isinstance(result, Failure):
            failures.append(result)
            outcomes.append(Outcome(truths[item.id], None, None))
        elif isinstance(result, VideoAnalysis):
            seen = observe_item(item, options)
            outcomes.append(Outcome(truths[item.id], result, seen, item.group))
    if len(failures) == len(outcomes):
        raise ConceptreeError(failures[0].error.code, failures[0].error.message)
    progress("scoring", 0.0)
    return score(outcomes).model_copy(update={"failures": failures})


def score(outcomes: Sequence[Outcome]) -> Report:
    return Report(
        checkpoint=next(each.analysis.checkpoint for each in outcomes if each.analysis),
        high=_level(outcomes, "high"),
        low=_level(outcomes, "low"),
        concept_types=_types(outcomes),
    )


def _level(outcomes: Sequence[Outcome], level: Level) -> LevelReport | None:
    outcomes = [each for each in outcomes if each.true(level)]
    if not outcomes:
        return None
    true = [each.true(level) for each in outcomes]
    table = measure([each.found(level) for each in outcomes], true)
    counted = [(each.seen, len(each.found(level))) for each in outcomes]

    def baseline(found: list[list[Span]]) -> Baseline:
        other = measure(found, true)
        return Baseline(scores=scores(other), lead=lead(table, other))

    pictured = all(len(seen.times) for seen, _ in counted if seen)
    return LevelReport(
        videos=len(outcomes),
        found_count=mean_count(table),
        true_count=float(np.mean([len(spans) for spans in true])),
        scores=scores(table),
        equal_split=baseline([equal_split(seen.length, n) if seen else [] for seen, n in counted]),
        kernel=baseline([kernel_split(seen, n) if seen else [] for seen, n in counted])
        if pictured
        else None,
        cider=_captions(outcomes, level),
    )


def _captions(outcomes: Sequence[Outcome], level: Level) -> Estimate | None:
    videos, captions, references = [], [], []
    for video, each in enumerate(outcomes):
        concepts = each.concepts(level)
        steps = sorted(getattr(each.truth, level), key=lambda step: step.start)
        iou = overlaps(each.found(level), [(step.start, step.end) for step in steps])
        for concept, step in ordered_matching(iou):
            if steps[step].text:
                videos.append(video)
                captions.append(concepts[concept].caption)
                references.append(steps[step].text)
    if len(references) < 2:  # CIDEr weighs words by their rarity among the references
        return None
    rows = np.column_stack([np.bincount(videos, cider(captions, references)), np.bincount(videos)])
    return estimate(rows[rows[:, 1] > 0], ratio)


def _types(outcomes: Sequence[Outcome]) -> TypeReport | None:
    groups = defaultdict(list)
    for each in outcomes:
        steps = [(step.start, step.end, step.text) for step in each.truth.high if step.text]
        if each.seen and len(each.seen.times) and steps:
            types = [(one.start, one.end, one.concept_type) for one in each.concepts("high")]
            labels = (concept_types.labels_at(each.seen.times, spans) for spans in (steps, types))
            frames = concept_types.Frames(next(labels), next(labels), each.seen.embeddings)
            groups[each.group, frames.features.shape[1]].append(frames)
    tasks = [videos for (group, _), videos in groups.items() if group and len(videos) > 1]
    if not tasks:
        return None
    ours, theirs = [], []
    for videos in tasks:
        true = [video.steps for video in videos]
        ours += concept_types.matched_frames(true, [video.types for video in videos])
        theirs += concept_types.matched_frames(true, concept_types.kmeans_labels(videos))
    found, baseline = (np.array(rows) * (100, 1) for rows in (ours, theirs))
    return TypeReport(
        groups=len(tasks),
        accuracy=estimate(found, ratio),
        kmeans=estimate(baseline, ratio),
        lead=difference(found, baseline, ratio),
    )
