"""`conceptree import-youcook2`: the published data set, as a collection."""

from pathlib import Path
from typing import Annotated

import typer

from conceptree.facade.training import youcook2_collection
from conceptree_app.cli.terminal import progress_bar


def import_youcook2(
    annotations: Annotated[Path, typer.Argument(help="youcookii_annotations_trainval.json")],
    features: Annotated[Path, typer.Argument(help="The unpacked folder of ResNet-34 CSV files.")],
    out: Annotated[Path, typer.Option(help="The folder for the new collection.")],
    splits: Annotated[
        Path | None,
        typer.Option(help="The folder of *_duration_totalframe.csv, if not near the other two."),
    ] = None,
) -> None:
    """Turn YouCook2's annotations and features into a collection."""
    with progress_bar() as progress:
        count, missing, uncounted = youcook2_collection(
            annotations, features, out, progress, splits
        )
    if missing:
        typer.echo(
            f"Left out, for want of features: {len(missing)}, such as {missing[0]}.", err=True
        )
    if uncounted:
        typer.echo(
            f"Times estimated, for want of a frame count: {len(uncounted)}, such as "
            f"{uncounted[0]}. Give --splits the folder of YouCook2's *_duration_totalframe.csv.",
            err=True,
        )
    typer.echo(f"Videos in {out}: {count}.")
