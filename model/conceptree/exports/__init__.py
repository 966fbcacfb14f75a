"""An analysis as other tools read it: one writer for each format, behind one lookup."""

import shutil
import tempfile
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal
from zipfile import ZipFile

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Analysis, Failure, Level, Notice
from conceptree.exports.card import write_card
from conceptree.exports.chapters import chaptered_extension, write_chaptered
from conceptree.exports.collection_zip import shareable, write_collection
from conceptree.exports.cues import write_srt, write_vtt
from conceptree.exports.elan import write_elan
from conceptree.exports.exportable import Exportable
from conceptree.exports.guide.markdown import write_markdown, write_markdown_zip
from conceptree.exports.label_studio import write_label_studio
from conceptree.exports.pgn import write_pgn
from conceptree.exports.plain import Stems
from conceptree.exports.recipe import write_recipe
from conceptree.exports.tables import write_csv, write_json
from conceptree.exports.vectors import write_vectors
from conceptree.exports.youtube import write_youtube

__all__ = [
    "FORMATS",
    "Exportable",
    "Format",
    "FormatName",
    "Level",
    "export",
    "export_all",
    "file_name",
    "find_format",
]

FormatName = Literal[
    "json", "csv", "vtt", "srt", "youtube", "video", "card", "markdown", "markdown-zip", "recipe",
    "label-studio", "elan", "collection", "vectors", "pgn",
]  # fmt: skip
_Writer = Callable[[Iterable[Exportable], IO[bytes]], None]


@dataclass(frozen=True)
class Format:
    """A way to write analyses."""

    title: str
    extension: str
    write: _Writer
    kinds: tuple[Literal["video", "chess"], ...] = ("video",)
    merges: bool = False  # several analyses make one file; else a zip holds a file for each
    binary: bool = False
    uses_media: bool = False


def _singly(write: Callable[[Exportable, IO[bytes]], None]) -> _Writer:
    def write_each(items: Iterable[Exportable], out: IO[bytes]) -> None:
        for item in items:
            write(item, out)

    return write_each


FORMATS: dict[FormatName, Format] = {
    "json": Format("JSON", "json", write_json, ("video", "chess"), merges=True),
    "csv": Format("CSV table", "csv", write_csv, ("video", "chess"), merges=True),
    "vtt": Format("WebVTT chapters", "vtt", _singly(write_vtt)),
    "srt": Format("SRT subtitles", "srt", _singly(write_srt)),
    "youtube": Format("YouTube chapters", "txt", _singly(write_youtube)),
    "video": Format(
        "Video with chapters", "mp4", _singly(write_chaptered), binary=True, uses_media=True
    ),
    "card": Format("Recipe card or guide", "html", _singly(write_card), uses_media=True),
    "markdown": Format("Markdown", "md", _singly(write_markdown)),
    "markdown-zip": Format(
        "Markdown with pictures", "zip", _singly(write_markdown_zip), binary=True, uses_media=True
    ),
    "recipe": Format("Recipe (schema.org)", "json", _singly(write_recipe), uses_media=True),
    "label-studio": Format("Label Studio tasks", "json", write_label_studio, merges=True),
    "elan": Format("ELAN tiers", "eaf", _singly(write_elan)),
    "collection": Format(
        "Collection", "zip", write_collection, merges=True, binary=True, uses_media=True
    ),
    "vectors": Format("Vectors", "npz", _singly(write_vectors), binary=True, uses_media=True),
    "pgn": Format("PGN", "pgn", _singly(write_pgn), ("chess",), merges=True),
}


def find_format(name: str) -> Format:
    for known, found in FORMATS.items():
        if name == known:
            return found
    message = f"There is no format {name!r}. Choose from: {', '.join(FORMATS)}."
    raise ConceptreeError("unsupported_format", message)


def export(
    analysis: Analysis,
    format: str,
    out: IO[bytes],
    *,
    media: Path | None = None,
    level: Level = "high",
    title: str | None = None,
    checked: bool | None = None,
    cover: str | None = None,
) -> None:
    """Write one analysis. `media` is its video; `level` serves the formats that hold only one.

    A collection gives the tree as truth if it is `checked`: by default, if a person wrote in it.
    `cover` is the web address of a recipe's picture, in place of one that the file holds itself.
    """
    with _suited(Exportable(analysis, media, level, title, checked, cover), format) as item:
        find_format(format).write([item], out)


def export_all(items: Iterable[Exportable | Failure], format: str, out: IO[bytes]) -> list[Failure]:
    """Write any number as one file, or as a zip where the format does not merge.

    Returns the failures among the items, and the analyses that could not be written. A zip of
    separate files also names them, in `skipped.txt`.
    """
    chosen = find_format(format)
    failures: list[Failure] = []

    def fail(item: Exportable, error: ConceptreeError) -> None:
        notice = Notice(code=error.code, message=error.message)
        failures.append(Failure(source=item.analysis.source, error=notice))

    def suited() -> Iterable[Exportable]:
        for item in items:
            if isinstance(item, Failure):
                failures.append(item)
                continue
            try:
                with _suited(item, format) as ready:
                    yield ready
            except ConceptreeError as error:
                fail(item, error)

    if chosen.merges:
        chosen.write(suited(), out)
        return failures
    stems = Stems()
    with ZipFile(out, "w") as archive:
        for item in suited():
            # A zip cannot take back a member whose writer failed halfway.
            with tempfile.TemporaryFile() as whole:
                try:
                    chosen.write([item], whole)
                except ConceptreeError as error:
                    fail(item, error)
                    continue
                whole.seek(0)
                name = f"{stems.take(item.stem)}.{_extension(item, format)}"
                with archive.open(name, "w", force_zip64=chosen.binary) as member:
                    shutil.copyfileobj(whole, member)
        if failures:
            reasons = "".join(f"{f.source}: {f.error.message}\n" for f in failures)
            archive.writestr(f"{stems.take('skipped')}.txt", reasons.encode(errors="replace"))
    return failures


def file_name(item: Exportable, format: str) -> str:
    """A name for the export of one analysis, valid on every system."""
    return f"{item.stem}.{_extension(item, format)}"


def require_kind(kind: str, format: str) -> None:
    """Refuse a format that does not suit a video, or a game."""
    if kind not in find_format(format).kinds:
        others = ", ".join(name for name, other in FORMATS.items() if kind in other.kinds)
        what = "A video" if kind == "video" else "A game"
        message = f"{what} cannot be exported as {format}. Choose from: {others}."
        raise ConceptreeError("unsupported_format", message)


def _extension(item: Exportable, format: str) -> str:
    if format == "video":
        return chaptered_extension(item.required_media())
    return find_format(format).extension


def _suited(item: Exportable, format: str) -> AbstractContextManager[Exportable]:
    """What can fail for one analysis of a merged file fails here, before it is written."""
    require_kind(item.analysis.kind, format)
    return shareable(item) if format == "collection" else nullcontext(item)
