"""Label Studio tasks, with the tree as a prediction. docs/exports.md has the project's set-up."""

import json
from collections.abc import Iterable, Iterator
from pathlib import PureWindowsPath
from statistics import fmean
from typing import IO
from urllib.parse import quote

from conceptree.core.hierarchy import Analysis
from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import one_line


def write_label_studio(items: Iterable[Exportable], out: IO[bytes]) -> None:
    tasks = (json.dumps(_task(item.analysis)) for item in items)
    out.write(b"[\n" + ",\n".join(tasks).encode() + b"\n]\n")


def _task(analysis: Analysis) -> dict[str, object]:
    name = PureWindowsPath(one_line(analysis.source)).name
    prediction = {
        "model_version": analysis.checkpoint,
        "score": fmean([concept.confidence for concept in analysis.concepts] or [0]),
        "result": list(_regions(analysis)),
    }
    return {
        "data": {"video": f"/data/local-files/?d=videos/{quote(name)}", "source": analysis.source},
        "predictions": [prediction],
    }


def _regions(analysis: Analysis) -> Iterator[dict[str, object]]:
    for number, high in enumerate(analysis.concepts, 1):
        for place, concept in enumerate((high, *high.children)):
            # Our ids may hold any character; Label Studio's may not.
            region = {
                "id": f"c{number}_{place}",
                "to_name": "audio",
                "original_length": analysis.length,
                "score": concept.confidence,
                **({"parentID": f"c{number}_0"} if place else {}),
            }
            span = {"start": concept.start, "end": concept.end, "channel": 0}
            label = {**span, "labels": ["Action" if place else "Step"]}
            yield {**region, "from_name": "level", "type": "labels", "value": label}
            caption = {**span, "text": [concept.caption]}
            yield {**region, "from_name": "caption", "type": "textarea", "value": caption}
