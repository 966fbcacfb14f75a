"""Training checkpoints and scoring them. `--help` imports this, so each call imports its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from conceptree.core.progress import Progress
from conceptree.training.choices import Experiment, PaperPreset, Preset
from conceptree.unhcle.variants import VariantName

if TYPE_CHECKING:
    from conceptree.core.checkpoint import Checkpoint
    from conceptree.core.options import Options
    from conceptree.datasets.youcook2 import Imported

__all__ = [
    "Experiment",
    "LossCurve",
    "PaperPreset",
    "Preset",
    "Scores",
    "VariantName",
    "loss_curves",
    "run_experiment",
    "score",
    "train",
    "youcook2_collection",
]


class LossCurve(NamedTuple):
    stage: str
    term: str
    first: float
    last: float
    sparkline: str


class Scores(NamedTuple):
    json: str
    tables: str
    complete: bool  # no item failed


def train(
    sources: Sequence[Path],
    out: Path,
    *,
    preset: Preset | None,
    variant: VariantName | None,
    epochs: int | None,
    seed: int,
    use_times: bool,
    start: str | None,
    progress: Progress,
) -> "Checkpoint | None":
    """Under torchrun, only the process that writes the checkpoint returns it."""
    from conceptree.training import run

    return run.train(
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


def loss_curves(out: Path) -> Iterator[LossCurve]:
    """Those of the training that wrote into `out`."""
    from conceptree.training.curves import read_curves, sparkline
    from conceptree.training.run import LOG

    for (stage, term), values in read_curves(out / LOG).items():
        yield LossCurve(stage, term, values[0], values[-1], sparkline(values))


def score(collection: Path, options: "Options", progress: Progress) -> Scores:
    """A checkpoint against a collection's true steps, beside the baselines."""
    from conceptree.evaluation import report, tables

    found = report.evaluate(collection, options, progress)
    return Scores(found.model_dump_json(), tables.report_text(found), not found.failures)


def run_experiment(
    name: Experiment,
    collection: Path,
    out: Path,
    *,
    preset: PaperPreset,
    epochs: int | None,
    trimmed: bool,
    seed: int,
    progress: Progress,
) -> str:
    """The tables of one of the paper's experiments."""
    from conceptree.evaluation.paper.experiments import EXPERIMENTS
    from conceptree.evaluation.paper.study import Study
    from conceptree.training.video.paper import SETUPS

    setup = replace(SETUPS[preset], epochs=epochs or SETUPS[preset].epochs)
    return EXPERIMENTS[name](Study(collection, out, setup, trimmed, seed, progress))


def youcook2_collection(
    annotations: Path, features: Path, out: Path, progress: Progress, splits: Path | None
) -> "Imported":
    from conceptree.datasets.youcook2 import import_youcook2

    return import_youcook2(annotations, features, out, progress, splits)
