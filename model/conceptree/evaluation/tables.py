"""Figures as Markdown, which reads well in a terminal and goes straight into a report."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from conceptree.evaluation.scores import Scores

if TYPE_CHECKING:
    from conceptree.evaluation.report import LevelReport, Report


def markdown(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def report_text(report: "Report") -> str:
    parts = [f"Checkpoint {report.checkpoint}. Brackets hold 95% bootstrap intervals over videos."]
    for name, level in (("High", report.high), ("Low", report.low)):
        if level:
            parts += _level(name, level)
    if types := report.concept_types:
        parts.append(
            f"Concept types in {types.groups} groups, frame accuracy: {types.accuracy}. "
            f"k-means: {types.kmeans}. Lead: {types.lead:+}."
        )
    parts += [
        f"{each.source} failed, and scores 0: {each.error.message}" for each in report.failures
    ]
    return "\n\n".join(parts)


def _level(name: str, level: "LevelReport") -> list[str]:
    def row(method: str, scores: Scores, sign: str = "") -> list[str]:
        return [method, *(format(figure, sign) for _, figure in scores)]

    rivals = {"equal split": level.equal_split, "kernel": level.kernel}
    rows = [
        row("checkpoint", level.scores),
        *(row(rival, each.scores) for rival, each in rivals.items() if each),
        *(row(f"lead over {rival}", each.lead, "+") for rival, each in rivals.items() if each),
    ]
    return [
        f"{name} concepts in {level.videos} videos: {level.found_count:.1f} found a video, "
        f"{level.true_count:.1f} true. Each baseline gets the count that was found.",
        markdown(["Method", "SODA_d", "Localisation F1", "TW-IoU", "Authors' TW-IoU"], rows),
        *([f"CIDEr-D of the concepts that match a step: {level.cider}."] if level.cider else []),
    ]
