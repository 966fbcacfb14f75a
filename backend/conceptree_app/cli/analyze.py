"""`conceptree analyze`: the concepts of videos, games and collections."""

import sys
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Analysis, Failure
from conceptree.exports import FORMATS, Exportable, FormatName, export, export_all
from conceptree_app.cli.garbage import collect_seldom
from conceptree_app.cli.terminal import progress_bar

if TYPE_CHECKING:
    from conceptree.pipeline import Outcome

Result = tuple["Outcome", Path | None]  # with its media


def analyze(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH...",
            help='Videos, links, subtitles, PGNs, folders or collections; "-" is moves on stdin.',
        ),
    ],
    subtitles: Annotated[
        Path | None, typer.Option(help="A subtitle file, used in place of speech.")
    ] = None,
    commentary: Annotated[
        Path | None, typer.Option(help='A text file: a recipe to align, or "0:00 Intro" lines.')
    ] = None,
    use_commentary: Annotated[
        bool, typer.Option("--use-commentary", help="Align each collection item's own commentary.")
    ] = False,
    no_speech: Annotated[
        bool, typer.Option("--no-speech", help="Use neither subtitles nor sound.")
    ] = False,
    language: Annotated[
        str | None, typer.Option(help="The speech's language code; else it is detected.")
    ] = None,
    detail: Annotated[
        float, typer.Option(min=0.25, max=4, help="Below 1 is coarser, above 1 is finer.")
    ] = 1.0,
    steps: Annotated[
        int | None, typer.Option(min=1, max=200, help="How many steps to find.")
    ] = None,
    spans: Annotated[
        Path | None, typer.Option(help="The steps' times, if known: JSON, truth.jsonl or CSV.")
    ] = None,
    split: Annotated[str | None, typer.Option(help="Of a collection, only this split.")] = None,
    checkpoint: Annotated[str | None, typer.Option(help="A checkpoint's path or id.")] = None,
    format: Annotated[FormatName, typer.Option(help="What to print.")] = "json",
) -> None:
    """Find the concepts of each video or game, and print one JSON line for each."""
    collect_seldom()
    choices = {
        "subtitles": subtitles,
        "commentary": commentary,
        "use_commentary": use_commentary,
        "speech": not no_speech,
        "language": language,
        "detail": detail,
        "steps": steps,
        "spans": spans,
        "split": split,
        "checkpoint": checkpoint,
    }
    results = (result for path in paths for result in _results(path, choices))
    failed = _print_lines(results) if format == "json" else _print_export(results, format)
    raise typer.Exit(int(failed))


def _results(path: str, choices: dict[str, Any]) -> Iterator[Result]:
    from conceptree.core.settings import Settings
    from conceptree.core.text import decode_text
    from conceptree.facade.games import analyze_moves
    from conceptree.pipeline import guarded, outcomes_with_media

    def pasted() -> Iterator["Outcome"]:
        text = decode_text(sys.stdin.buffer.read(Settings().max_text_bytes + 1))
        return analyze_moves(text, source="-", checkpoint=str(checkpoint) if checkpoint else None)

    checkpoint = choices["checkpoint"]
    if path == "-":
        yield from ((outcome, None) for outcome in guarded(path, pasted))
        return
    with progress_bar() as progress:
        yield from outcomes_with_media(path, choices, progress)


def _print_lines(results: Iterator[Result]) -> bool:
    failed = False
    for outcome, _ in results:
        failed |= _error(outcome) is not None
        if sys.stdout.isatty() and sys.stderr.isatty():
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)  # the progress bar's line
        sys.stdout.buffer.write(outcome.model_dump_json().encode() + b"\n")
        sys.stdout.buffer.flush()
    return failed


def _print_export(results: Iterator[Result], format: FormatName) -> bool:
    """Other formats have no place for an error, so errors go to standard error."""
    first = list(islice(results, 2))
    zipped = len(first) > 1 and not FORMATS[format].merges
    if (zipped or FORMATS[format].binary) and sys.stdout.isatty():
        what = "a zip of one file for each input" if zipped else "not text"
        raise ConceptreeError("binary_output", f"The output is {what}. Send it to a file with >.")
    errors: list[str | None] = []

    def items() -> Iterator[Exportable | Failure]:
        for outcome, media in chain(first, results):
            if isinstance(outcome, Analysis) and (error := _error(outcome)):
                errors.append(error)
            yield outcome if isinstance(outcome, Failure) else Exportable(outcome, media)

    if len(first) > 1:
        failures = export_all(items(), format, sys.stdout.buffer)
        errors += [_error(failure) for failure in failures]
    elif isinstance(item := next(items()), Failure):
        errors.append(_error(item))
    else:
        export(item.analysis, format, sys.stdout.buffer, media=item.media)
    sys.stdout.buffer.flush()
    for error in errors:
        typer.echo(error, err=True)
    return bool(errors)


def _error(outcome: "Outcome") -> str | None:
    error = getattr(outcome, "error", None)
    return error and f"{outcome.source}: {error.message}"
