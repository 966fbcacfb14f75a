"""A zipped collection whose truth is the checked trees, for `conceptree evaluate` and `train`."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZipFile

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Concept
from conceptree.exports.cues import srt
from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import Stems
from conceptree.exports.remux import remuxed

_UNCHECKED = """Nobody has corrected the trees of these items, so truth.jsonl leaves them out.
If they are right as they are, export them again with `conceptree export --checked`.

"""


@contextmanager
def shareable(item: Exportable) -> Iterator[Exportable]:
    """As `write_collection` takes it: with a copy of its video, or with only its speech."""
    if not item.has_media and item.video.transcript:
        yield replace(item, media=None)
        return
    from conceptree.media.playable import make_playable

    with ExitStack() as stack:
        path = item.required_media()
        try:
            copy = stack.enter_context(remuxed(path))
        except ConceptreeError as error:
            if error.code != "decode_failed":  # such as DV, which no container of ours holds
                raise
            folder = Path(stack.enter_context(TemporaryDirectory()))
            copy = stack.enter_context(remuxed(make_playable(path, folder).path))
        yield replace(item, media=copy)


def write_collection(items: Iterable[Exportable], out: IO[bytes]) -> None:
    stems, unchecked = Stems(), []
    lines: dict[str, list[object]] = {"items.jsonl": [], "truth.jsonl": []}
    with ZipFile(out, "w") as archive:
        for item in items:
            analysis, name = item.video, stems.take(item.stem)
            steps = analysis.concepts
            fields: dict[str, object] = {"id": name, "duration": analysis.length}
            # Commentary is learned from, so it too must be a person's.
            commentary = [x.caption for x in steps] if item.is_checked else analysis.commentary
            if commentary:
                fields["commentary"] = commentary
            if analysis.transcript:
                fields["subtitles"] = path = f"subtitles/{name}.srt"
                archive.writestr(path, srt(analysis.transcript))
            if item.media:
                fields["video"] = path = f"videos/{name}{item.media.suffix}"
                with (
                    item.media.open("rb") as video,
                    archive.open(path, "w", force_zip64=True) as copy,
                ):
                    shutil.copyfileobj(video, copy)
            lines["items.jsonl"].append(fields)
            if item.is_checked:
                actions = [action for step in steps for action in step.children]
                truth = {"id": name, "high": _spans(steps), "low": _spans(actions)}
                lines["truth.jsonl"].append(truth)
            else:
                unchecked.append(f"{name}\n")
        for path, records in lines.items():
            archive.writestr(path, "".join(json.dumps(record) + "\n" for record in records))
        if unchecked:
            archive.writestr("unchecked.txt", _UNCHECKED + "".join(unchecked))


def _spans(concepts: list[Concept]) -> list[dict[str, object]]:
    return [{"start": c.start, "end": c.end, "text": c.caption} for c in concepts]
