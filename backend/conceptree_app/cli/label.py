"""`conceptree label`: opening labels alone, at full speed."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from conceptree_app.cli.garbage import collect_seldom

if TYPE_CHECKING:
    from conceptree.games import LabelledGame


def label(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="PGN...",
            help="Files of games (also .gz, .zst, .zip), folders of them, or links to Lichess "
            'or Chess.com; "-" reads stdin.',
        ),
    ],
    strict: Annotated[
        bool, typer.Option("--strict", help="Check every move, not only those that can be named.")
    ] = False,
    checkpoint: Annotated[str | None, typer.Option(help="A checkpoint's path or name.")] = None,
) -> None:
    """Name each game's opening, as one JSON line a game."""
    # The products are small: NumPy's other threads would only spin, at twice the CPU time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imported here, so that --help need not wait for them.
    from pydantic_core import to_json

    from conceptree.core.errors import ConceptreeError

    collect_seldom()
    write, failed = sys.stdout.buffer.write, False
    for source in _sources(paths):
        try:
            for game in _games(source, strict, checkpoint):
                line = {
                    "source": game.source,
                    "game": game.game,
                    "tags": game.tags,
                    "opening": game.opening,
                    "warnings": game.warnings,
                    "checked_plies": game.checked_plies,
                }
                if game.error:
                    line["error"], failed = game.error, True
                write(to_json(line) + b"\n")
        except ConceptreeError as error:
            failed = True
            notice = {"code": error.code, "message": error.message}
            write(to_json({"source": _printable(source), "error": notice}) + b"\n")
    sys.stdout.buffer.flush()
    raise typer.Exit(int(failed))


def _sources(paths: list[str]) -> Iterator[str]:
    from conceptree.core.folders import files_in
    from conceptree.games.files import holds_games

    for given in paths:
        inside = files_in(Path(given)) if given != "-" and Path(given).is_dir() else []
        yield from [str(path) for path in inside if holds_games(path)] or [given]


def _games(source: str, strict: bool, checkpoint: str | None) -> Iterator["LabelledGame"]:
    from conceptree.games import label_games
    from conceptree.games.sites.source import source_of

    linked = source.lower().startswith(("http://", "https://"))
    given = sys.stdin.buffer if source == "-" else source_of(source) if linked else Path(source)
    return label_games(given, source=_printable(source), checkpoint=checkpoint, strict=strict)


def _printable(source: str) -> str:
    """A file's name may hold bytes that are no text, which JSON cannot carry."""
    return source.encode(errors="replace").decode()
