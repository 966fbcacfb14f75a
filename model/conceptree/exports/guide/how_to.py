"""A guide as schema.org's HowTo."""

from typing import Any

from conceptree.exports.guide.content import Guide, Line, Step
from conceptree.exports.plain import json_ld


def how_to_markup(guide: Guide) -> str:
    """It leaves out the pictures, which the page around it holds already."""
    supplies = [{"@type": "HowToSupply", "name": text} for text in guide.needs]
    steps = [_step(position, step) for position, step in enumerate(guide.steps, 1)]
    return json_ld("HowTo", {"name": guide.title, "supply": supplies or None, "step": steps})


def _step(position: int, step: Step) -> dict[str, Any]:
    heading = step.heading
    parts = [*_parts(heading)[bool(step.actions) :], *(x for y in step.actions for x in _parts(y))]
    sentences = (text if text.endswith((".", "!", "?")) else f"{text}." for _, text in parts)
    marked: dict[str, Any] = {
        "@type": "HowToStep",
        "position": position,
        "name": heading.text,
        "text": " ".join(sentences),
        "itemListElement": [{"@type": kind, "text": text} for kind, text in parts],
    }
    if span := heading.concept:
        times = {"startOffset": span.start, "endOffset": span.end}
        marked["video"] = {"@type": "Clip", "name": heading.text, **times}
        if step.link:
            marked["url"] = marked["video"]["url"] = step.link
    return marked


def _parts(line: Line) -> list[tuple[str, str]]:
    return [("HowToDirection", line.text), *(("HowToTip", f"Caution: {x}") for x in line.cautions)]
