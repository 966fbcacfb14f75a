"""The `reader` preset: a newly taught reader, and all else from the shipped checkpoint."""

from collections.abc import Sequence
from pathlib import Path

from conceptree.core.checkpoint import Checkpoint
from conceptree.core.progress import Progress, silent
from conceptree.reading.own.weights import ReaderConfig, ReaderWeights
from conceptree.training.parts import own_copy, save_with
from conceptree.training.reader.labels import read_lessons
from conceptree.training.reader.marker import train_marker
from conceptree.training.reader.pairs import general_terms, supplied_stems, usual_types
from conceptree.training.reader.writer import train_writer


def train_reader(
    sources: Sequence[Path],
    out: Path,
    *,
    start: Checkpoint | None = None,
    epochs: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Path:
    """It goes on from the reader of `start`, if there is one."""
    lessons, log = read_lessons(sources), out / "losses.jsonl"
    known = own_copy(start).reader if start else None
    first_marker, first_writer = (known.marker, known.writer) if known else (None, None)
    marker = train_marker(lessons, first_marker, epochs, seed, log, progress)
    writer = train_writer(lessons, first_writer, epochs, seed, log, progress)
    reader = ReaderWeights(
        ReaderConfig(
            marker=marker.adapter.config,
            writer=writer.config,
            supplied=supplied_stems(lessons.labelled),
            general=general_terms(lessons.outlines()),
            usual=usual_types(lessons.outlines()),
        )
    )
    reader.marker, reader.writer = marker, writer
    return save_with(reader, out)
