"""Stored analyses as files: the same for the routes and for `conceptree export`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO, NamedTuple
from zipfile import ZipFile

from sqlalchemy import select

from conceptree import exports
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Failure, Notice
from conceptree.exports import FORMATS, Exportable, FormatName, Level
from conceptree.exports.plain import file_stem
from conceptree.facade.presenting import cover_moment
from conceptree_app.errors import Problem
from conceptree_app.store.chess.downloads import GamesFormat, written
from conceptree_app.store.chess.selection import Filters, Uploads
from conceptree_app.store.chess.summary import GamesSummary
from conceptree_app.store.chess.texts import stored_games
from conceptree_app.store.database import Store
from conceptree_app.store.editing.revisions import current_tree, is_checked
from conceptree_app.store.library import analyses
from conceptree_app.store.tables import AnalysisRow
from conceptree_app.store.uploads.media import cache_of, require_original


class Wanted(NamedTuple):
    """What to write. With `checked`, the caller vouches for trees that nobody has corrected.

    `picture_address` makes a web address of an analysis's id and a second, if a server is running.
    """

    format: FormatName
    level: Level = "high"
    checked: bool = False
    picture_address: Callable[[str, float], str] | None = None


def export_one(store: Store, owner: str, analysis_id: str, wanted: Wanted, out: IO[bytes]) -> str:
    """Write one analysis, and return a name for the file."""
    format = wanted.format
    with store.session() as session:
        row = analyses.owned(session, analysis_id, owner)
        result = analyses.model_result(row)
    exports.require_kind(row.kind, format)
    name = f"{file_stem(row.title.replace('/', '-'))}.{FORMATS[format].extension}"
    if format == "pgn" or (format == "csv" and isinstance(result, GamesSummary)):
        _write_games(store, Uploads(owner, (row.id,), repeats=True), format, out)
    elif isinstance(result, GamesSummary):
        out.write(result.model_dump_json().encode() + b"\n")
    else:
        with _exportable(store, owner, row.id, wanted) as item:
            exports.export(
                item.analysis,
                format,
                out,
                media=item.media,
                level=item.level,
                title=item.title,
                checked=item.checked,
                cover=item.cover,
            )
            name = exports.file_name(item, format)
    return name


def export_many(
    store: Store, owner: str, ids: Sequence[str], wanted: Wanted, out: IO[bytes]
) -> tuple[str, list[Failure]]:
    """Write these analyses, or with no ids all that the format suits.

    Returns a name for the file, and the analyses that it lacks.
    """
    format = wanted.format
    trees, uploads, failures = _chosen(store, owner, ids, format)
    chosen = FORMATS[format]
    extension = ("jsonl" if format == "json" else chosen.extension) if chosen.merges else "zip"
    count = len(trees) + len(uploads) + len(failures)

    def write_trees(file: IO[bytes]) -> list[Failure]:
        return exports.export_all(_items(store, owner, trees, failures, wanted), format, file)

    games = Uploads(owner, tuple(uploads))
    if not uploads:
        failures = write_trees(out)
    elif format == "json":
        failures = write_trees(out)
        for analysis_id in uploads:
            export_one(store, owner, analysis_id, wanted, out)
    elif not trees:
        _write_games(store, games, "pgn" if format == "pgn" else "csv", out)
    else:  # a row for each concept and a row for each game do not fit one table
        extension = "zip"
        with ZipFile(out, "w") as archive:
            with archive.open("concepts.csv", "w") as table:
                failures = write_trees(table)
            with archive.open("games.csv", "w") as table:
                _write_games(store, games, "csv", table)
    if len(failures) == count:
        reason = (
            failures[0].error.message if failures else "No finished analysis suits that format."
        )
        raise ConceptreeError("nothing_to_export", f"There is nothing to export. {reason}")
    return f"conceptree-{format}.{extension}", failures


def _chosen(
    store: Store, owner: str, ids: Sequence[str], format: FormatName
) -> tuple[list[AnalysisRow], list[str], list[Failure]]:
    """What to write as trees, the ids to write game by game, and what cannot be written."""
    suitable = (
        select(AnalysisRow)
        .where(analyses.in_library(owner), AnalysisRow.status == "done")
        .where(AnalysisRow.kind.in_(FORMATS[format].kinds))
        .order_by(AnalysisRow.created_at)
    )
    with store.session() as session:
        given = [analyses.owned(session, analysis_id, owner) for analysis_id in dict.fromkeys(ids)]
        rows = given or session.scalars(suitable).all()
    trees: list[AnalysisRow] = []
    uploads: list[str] = []
    failures = []
    for row in rows:
        try:
            exports.require_kind(row.kind, format)
            if row.status != "done":
                raise Problem(409, "not_finished", f"It has no result: it is {row.status}.")
        except ConceptreeError as error:
            failures.append(_failure(row.title, error))
        else:
            if row.concept_count is None or format == "pgn":
                uploads.append(row.id)
            else:
                trees.append(row)
    return trees, uploads, failures


def _items(
    store: Store, owner: str, rows: list[AnalysisRow], failed: list[Failure], wanted: Wanted
) -> Iterator[Exportable | Failure]:
    """One at a time, so that only one video is ever fetched from a bucket."""
    yield from failed
    for row in rows:
        try:
            with _exportable(store, owner, row.id, wanted) as item:
                yield item
        except Problem as error:  # its file is lost, or it was deleted meanwhile
            yield _failure(row.title, error)


@contextmanager
def _exportable(store: Store, owner: str, analysis_id: str, wanted: Wanted) -> Iterator[Exportable]:
    with store.session() as session:
        row = analyses.owned(session, analysis_id, owner)
        analysis = current_tree(session, row).analysis
        checked = wanted.checked or (wanted.format == "collection" and is_checked(session, row))
    cover, at = None, cover_moment(analysis.concepts)
    if wanted.picture_address and row.media.has_picture and at is not None:
        cover = wanted.picture_address(row.id, at)
    with ExitStack() as stack:
        media = None
        if FORMATS[wanted.format].uses_media:
            key = require_original(store.files, row.media_id, row.source)
            media = stack.enter_context(store.files.local_copy(key))
        cache = cache_of(store.files, row.media_id)
        yield Exportable(analysis, media, wanted.level, row.title, checked, cover, cache)


def _write_games(store: Store, uploads: Uploads, format: GamesFormat, out: IO[bytes]) -> None:
    for chunk in written(stored_games(store.engine, uploads, Filters()), format):
        out.write(chunk)


def _failure(source: str, error: ConceptreeError) -> Failure:
    return Failure(source=source, error=Notice(code=error.code, message=error.message))
