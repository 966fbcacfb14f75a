"""`conceptree experiment`: one of the paper's experiments, on any collection."""

from pathlib import Path
from typing import Annotated

import typer

from conceptree.facade.training import Experiment, PaperPreset, run_experiment
from conceptree_app.cli.terminal import progress_bar
from conceptree_app.cli.train import Epochs, Seed


def experiment(
    name: Annotated[Experiment, typer.Argument(help="Which experiment.")],
    collection: Annotated[
        Path, typer.Argument(help="With train and validation splits, and a truth.jsonl.")
    ],
    out: Annotated[Path, typer.Option(help="Keeps the trained networks, for other experiments.")],
    trimmed: Annotated[
        bool, typer.Option("--trimmed", help="Cut out all time between steps, as the authors do.")
    ] = False,
    preset: Annotated[PaperPreset, typer.Option(help="The networks' size.")] = "paper-small",
    epochs: Epochs = None,
    seed: Seed = 0,
) -> None:
    """Run one of the paper's experiments, and print its tables."""
    with progress_bar() as progress:
        tables = run_experiment(
            name,
            collection,
            out,
            preset=preset,
            epochs=epochs,
            trimmed=trimmed,
            seed=seed,
            progress=progress,
        )
    typer.echo(tables)
