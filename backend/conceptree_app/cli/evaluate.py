"""`conceptree evaluate`: a checkpoint against a collection's true steps."""

from pathlib import Path
from typing import Annotated

import typer

from conceptree.facade.training import score
from conceptree_app.cli.terminal import progress_bar


def evaluate(
    collection: Annotated[Path, typer.Argument(help="A folder with items.jsonl and truth.jsonl.")],
    split: Annotated[str | None, typer.Option(help="Only the items of this split.")] = None,
    checkpoint: Annotated[str | None, typer.Option(help="A checkpoint's path or name.")] = None,
    use_commentary: Annotated[
        bool, typer.Option("--use-commentary", help="Align each item's own commentary.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON in place of tables.")] = False,
) -> None:
    """Score analyses against true steps, beside an equal split and kernel change points."""
    from conceptree.core.options import Options

    options = Options(split=split, checkpoint=checkpoint, use_commentary=use_commentary)
    with progress_bar() as progress:
        found = score(collection, options, progress)
    typer.echo(found.json.encode() if as_json else found.tables)
    raise typer.Exit(int(not found.complete))
