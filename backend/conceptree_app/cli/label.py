"""`conceptree label`: opening labels alone, at full speed."""

import os
import sys
from typing import Annotated

import typer

from conceptree_app.cli.garbage import collect_seldom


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
    from conceptree.facade.games import game_files, labels_of

    collect_seldom()
    write, failed = sys.stdout.buffer.write, False
    for source in (file for given in paths for file in game_files(given)):
        given = sys.stdin.buffer if source == "-" else source
        try:
            games = labels_of(
                given, source=_printable(source), checkpoint=checkpoint, strict=strict
            )
            for game in games:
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


def _printable(source: str) -> str:
    """A file's name may hold bytes that are no text, which JSON cannot carry."""
    return source.encode(errors="replace").decode()
