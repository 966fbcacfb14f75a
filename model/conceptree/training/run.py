"""One training run, of any preset: it resumes after a kill, and works under torchrun."""

import hashlib
import logging
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from conceptree.core.cache import write_atomically
from conceptree.core.checkpoint import Checkpoint, find_checkpoint, open_checkpoint
from conceptree.core.errors import ConceptreeError
from conceptree.core.folders import files_in, make_writable
from conceptree.core.progress import Progress, silent
from conceptree.datasets.collection import ITEMS, is_collection, read_items
from conceptree.media.probe import SUFFIXES
from conceptree.training import curves, processes
from conceptree.training.choices import Preset
from conceptree.training.resume import resumable
from conceptree.unhcle.variants import VariantName

LOG = "losses.jsonl"
_CHESS = {".pgn", ".csv", ".tsv", ".zip"}
_WRITTEN = (".safetensors", ".svg", LOG)


def train(
    sources: Sequence[Path],
    out: Path,
    *,
    preset: Preset | None = None,
    variant: VariantName | None = None,
    epochs: int | None = None,
    seed: int = 0,
    use_times: bool = False,
    start: str | None = None,
    progress: Progress = silent,
) -> Checkpoint | None:
    """Write a checkpoint and its loss curves into `out`. Under torchrun, one process does."""
    for source in sources:
        if not source.exists():
            raise ConceptreeError("not_found", f"There is no file or folder {source}.")
    preset = preset or default_preset(sources)
    if variant and preset not in ("paper", "paper-small"):
        raise ConceptreeError("bad_option", "Only the presets paper and paper-small have variants.")
    if use_times and preset != "collection":
        raise ConceptreeError("bad_option", f"--use-times does not go with the preset {preset}.")
    if start and preset not in ("reader", "titler"):
        raise ConceptreeError("bad_option", f"--from does not go with the preset {preset}.")
    known = find_checkpoint(start, "video") if start else None
    if use_times and epochs:
        logging.getLogger(__name__).warning("--use-times learns in one pass: --epochs is unused.")
    with processes.joined(), tempfile.TemporaryDirectory() as scratch:
        first = not processes.rank()
        options = preset, variant, epochs, seed, processes.count(), version("conceptree")
        identity = repr((options, known and known.digest, _inputs(sources, out)))
        folder = out if first else Path(scratch)
        make_writable(folder)
        # All is written beside the state, so an earlier result stays whole until this one is.
        work = folder / "unfinished"
        with resumable(work, hashlib.sha256(identity.encode()).hexdigest()):
            (work / LOG).unlink(missing_ok=True)
            if use_times:
                from conceptree.training.video.teaching import train_taught

                path = train_taught(sources, work, work / LOG, progress)
            else:
                path = _train(preset, sources, work, variant, known, epochs, seed, progress)
            write_atomically(
                folder / "losses.svg", curves.svg(curves.read_curves(work / LOG)).encode()
            )
            for file in (work / LOG, path):
                Path(file).replace(folder / file.name)
        return open_checkpoint(out / path.name) if first else None


def default_preset(sources: Sequence[Path]) -> Preset:
    kinds: set[Preset] = {_preset_of(source) for source in sources}
    if len(kinds) != 1:
        raise ConceptreeError(
            "bad_source", "Give either games or videos: a checkpoint reads one kind."
        )
    return kinds.pop()


def _preset_of(source: Path) -> Preset:
    files = files_in(source) if source.is_dir() else [source]
    if is_collection(source) or any(file.suffix.lower() in SUFFIXES for file in files):
        return "collection"
    if any(_CHESS & {suffix.lower() for suffix in file.suffixes} for file in files):
        return "chess"
    raise ConceptreeError(
        "bad_source",
        f"{source} is none of these: a folder with an {ITEMS}, videos, a PGN, a table of games.",
    )


def _inputs(sources: Sequence[Path], out: Path) -> list[tuple[int, int]]:
    """The size and date of each file that training may read."""
    files: list[Path] = []
    for source in sources:
        if is_collection(source):
            paths = [(item.video, item.features, item.subtitles) for item in read_items(source)]
            files += [source / ITEMS, *(path for each in paths for path in each if path)]
        elif source.is_dir():
            work = (out / "unfinished").resolve()
            files += [
                path
                for path in files_in(source)
                if not path.name.endswith(_WRITTEN) and not path.resolve().is_relative_to(work)
            ]
        else:
            files.append(source)
    return [(file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.is_file()]


def _train(
    preset: Preset,
    sources: Sequence[Path],
    out: Path,
    variant: VariantName | None,
    start: Checkpoint | None,
    epochs: int | None,
    seed: int,
    progress: Progress,
) -> Path:
    if preset == "chess":
        from conceptree.training.chess.train import train_chess

        return train_chess(sources, out, epochs=epochs, seed=seed, progress=progress)
    if preset == "video":
        from conceptree.training.video.shipped import train_video

        return train_video(sources, out, epochs=epochs, seed=seed, progress=progress)
    if preset == "reader":
        from conceptree.training.reader.train import train_reader

        return train_reader(sources, out, start=start, epochs=epochs, seed=seed, progress=progress)
    if preset == "titler":
        from conceptree.training.reader.titler import train_titler

        return train_titler(sources, out, start=start, epochs=epochs, seed=seed, progress=progress)
    if preset == "grouper":
        from conceptree.training.grouper.train import train_grouper

        return train_grouper(sources, out, epochs=epochs, seed=seed, progress=progress)
    if preset == "collection":
        from conceptree.training.video.custom import train_collection

        return train_collection(sources, out, epochs=epochs, seed=seed, progress=progress)

    from conceptree.training.video.paper import SETUPS, train_paper

    setup = SETUPS[preset]
    setup = replace(setup, variant=variant or setup.variant, epochs=epochs or setup.epochs)
    return train_paper(sources, out, setup, seed=seed, progress=progress)
