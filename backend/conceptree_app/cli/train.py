"""`conceptree train`: a checkpoint from a user's own videos, features or games."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from conceptree.core.progress import silent
from conceptree.facade import training
from conceptree.facade.training import Preset, VariantName
from conceptree_app.cli.terminal import progress_bar

Epochs = Annotated[
    int | None, typer.Option(min=1, help="Passes over the data.", show_default="the preset's")
]
Seed = Annotated[
    int, typer.Option(min=0, max=2**32 - 1, help="On a CPU, the same seed gives the same weights.")
]


def train(
    sources: Annotated[
        list[Path],
        typer.Argument(
            metavar="SOURCE...",
            help="Collections, folders of videos (with same-name .txt commentary), or games.",
        ),
    ],
    out: Annotated[Path, typer.Option(help="The folder for the checkpoint and its loss curves.")],
    preset: Annotated[
        Preset | None,
        typer.Option(help="What to train.", show_default="collection, or chess for games"),
    ] = None,
    variant: Annotated[
        VariantName | None,
        typer.Option(help="With a paper preset: which model.", show_default="unhcle-commentary"),
    ] = None,
    epochs: Epochs = None,
    seed: Seed = 0,
    use_times: Annotated[
        bool,
        typer.Option("--use-times", help="Learn the steps' names and times from truth.jsonl."),
    ] = False,
    start: Annotated[
        str | None,
        typer.Option("--from", help="With reader or titler: a checkpoint to go on teaching."),
    ] = None,
) -> None:
    """Train a checkpoint. If it is stopped, the same command goes on from where it was."""
    first = os.environ.get("RANK", "0") == "0"  # under torchrun, one process speaks for all
    with (
        progress_bar() if first else nullcontext(silent) as progress,
        _epoch_lines() if first else nullcontext(),
    ):
        checkpoint = training.train(
            sources,
            out,
            preset=preset,
            variant=variant,
            epochs=epochs,
            seed=seed,
            use_times=use_times,
            start=start,
            progress=progress,
        )
    if checkpoint:
        _show_curves(out)
        typer.echo(f"Trained {checkpoint.id}. Use it with --checkpoint {out}", err=True)
        typer.echo(checkpoint.path)


@contextmanager
def _epoch_lines() -> Iterator[None]:
    logger, handler = logging.getLogger("conceptree.training"), logging.StreamHandler(sys.stderr)
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)


def _show_curves(out: Path) -> None:
    from rich.console import Console
    from rich.table import Table

    console, table = Console(stderr=True), Table("Stage", "Loss", "First", "", "Last", box=None)
    for stage, term, first, last, sparkline in training.loss_curves(out):
        curve = "" if console.options.ascii_only else sparkline
        table.add_row(stage, term, f"{first:.3g}", curve, f"{last:.3g}")
    console.print(table)
