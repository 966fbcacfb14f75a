"""A checkpoint with a newly taught reader, and all else from the shipped one."""

from collections.abc import Sequence
from pathlib import Path

from conceptree.core.checkpoint import find_checkpoint, save_checkpoint
from conceptree.core.progress import Progress, silent
from conceptree.core.weights import half_weights
from conceptree.reading.weights import ReaderConfig, ReaderWeights
from conceptree.training.reader.labels import read_lessons
from conceptree.training.reader.marker import train_marker
from conceptree.training.reader.pairs import general_terms, supplied_stems
from conceptree.training.reader.writer import train_writer
from conceptree.video.shipped.model import ShippedConfig

_KEPT = ("picture.", "captioner.", "sight.")


def train_reader(
    sources: Sequence[Path],
    out: Path,
    *,
    epochs: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Path:
    lessons, log = read_lessons(sources), out / "losses.jsonl"
    marker = train_marker(lessons.labelled, epochs, seed, log, progress)
    writer = train_writer(lessons, epochs, seed, log, progress)
    reader = ReaderWeights(
        ReaderConfig(
            marker=marker.adapter.config,
            writer=writer.config,
            supplied=supplied_stems(lessons.labelled),
            general=general_terms(lessons.labelled),
        )
    )
    reader.marker, reader.writer = marker, writer
    shipped = find_checkpoint(None, "video")
    config, weights = shipped.load(ShippedConfig)
    config = config.model_copy(update={"reader": reader.config, "adapter": None})
    weights = {name: x for name, x in weights.items() if name.startswith(_KEPT)}
    weights |= {f"reader.{name}": array for name, array in half_weights(reader).items()}
    return save_checkpoint(
        out / "video.safetensors", "video", shipped.encoder, config, weights
    ).path
