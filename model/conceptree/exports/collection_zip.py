"""A zipped collection whose truth is the exported trees, for `conceptree evaluate` and `train`."""

import json
import re
import shutil
from collections.abc import Iterable
from typing import IO
from zipfile import ZipFile

from conceptree.core.hierarchy import Concept, VideoAnalysis
from conceptree.exports.cues import srt
from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import Stems


def write_collection(items: Iterable[Exportable], out: IO[bytes]) -> None:
    stems = Stems()
    lines: dict[str, list[object]] = {"items.jsonl": [], "truth.jsonl": []}
    with ZipFile(out, "w") as archive:
        for item in items:
            analysis, name = item.analysis, stems.take(item.stem)
            steps = analysis.concepts
            fields = {
                "id": name,
                "duration": analysis.length,
                "commentary": [step.caption for step in steps],
            }
            transcript = analysis.transcript if isinstance(analysis, VideoAnalysis) else []
            if transcript:
                fields["subtitles"] = path = f"subtitles/{name}.srt"
                archive.writestr(path, srt(transcript))
            if item.has_media or not transcript:
                extension = re.search(r"\.[A-Za-z][A-Za-z0-9]{1,3}$", analysis.source)
                fields["video"] = path = f"videos/{name}{extension[0] if extension else '.mp4'}"
                with (
                    item.required_media().open("rb") as video,
                    archive.open(path, "w", force_zip64=True) as copy,
                ):
                    shutil.copyfileobj(video, copy)
            actions = [action for step in steps for action in step.children]
            lines["items.jsonl"].append(fields)
            lines["truth.jsonl"].append({"id": name, "high": _spans(steps), "low": _spans(actions)})
        for path, records in lines.items():
            archive.writestr(path, "".join(json.dumps(record) + "\n" for record in records))


def _spans(concepts: list[Concept]) -> list[dict[str, object]]:
    return [{"start": c.start, "end": c.end, "text": c.caption} for c in concepts]
