"""Label Studio tasks, with the tree as a prediction. docs/exports.md has the project's set-up."""

import json
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import IO
from urllib.parse import quote

from conceptree.activities.names import is_placeholder
from conceptree.core.hierarchy import Analysis, Concept
from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import one_line, warning

# Label Studio shows frame N from (N - 1) / frameRate seconds on, whatever the file's own rate is.
_FRAME_RATE = 25
_ACTION, _UNNAMED = "(action)", "(unnamed step)"


def write_label_studio(items: Iterable[Exportable], out: IO[bytes]) -> None:
    videos = [(item.analysis, item.video_name) for item in items]
    # Every task offers every name, so that a step which was missed can be given its label.
    names = [_label(step) for analysis, _ in videos for step in analysis.concepts]
    labels = [{"value": name} for name in dict.fromkeys([*names, _UNNAMED, _ACTION])]
    tasks = (json.dumps(_task(*video, labels)) for video in videos)
    out.write(b"[\n" + ",\n".join(tasks).encode() + b"\n]\n")


def _label(step: Concept) -> str:
    # Label Studio takes a "$" in a label for the name of a field of the task.
    return _UNNAMED if is_placeholder(step.caption) else one_line(step.caption).replace("$", "＄")


def _task(analysis: Analysis, name: str, labels: list[dict[str, str]]) -> dict[str, object]:
    prediction = {
        "model_version": analysis.checkpoint,
        "score": fmean([concept.confidence for concept in analysis.concepts] or [0]),
        "result": list(_regions(analysis)),
    }
    video = f"/data/local-files/?d=videos/{quote(name)}"
    data = {"video": video, "source": analysis.source, "labels": labels}
    return {"data": data, "predictions": [prediction]}


def _regions(analysis: Analysis) -> Iterator[dict[str, object]]:
    for number, high in enumerate(analysis.concepts, 1):
        for place, concept in enumerate((high, *high.children)):
            # Our ids may hold any character; Label Studio's may not.
            region = {
                "id": f"c{number}_{place}",
                "to_name": "video",
                "score": concept.confidence,
                **({"parentID": f"c{number}_0"} if place else {}),
            }
            first = round(concept.start * _FRAME_RATE) + 1
            span = {
                "ranges": [{"start": first, "end": max(first, round(concept.end * _FRAME_RATE))}]
            }
            label = {**span, "timelinelabels": [_ACTION if place else _label(high)]}
            yield {**region, "from_name": "step", "type": "timelinelabels", "value": label}
            caption = {**span, "text": [concept.caption, *map(warning, concept.cautions or ())]}
            yield {**region, "from_name": "caption", "type": "textarea", "value": caption}
