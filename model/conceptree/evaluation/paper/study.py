"""A collection set up for the paper's experiments, and each method's spans on its held-out part."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from conceptree.core.checkpoint import open_checkpoint
from conceptree.core.device import chosen_device
from conceptree.core.errors import ConceptreeError
from conceptree.core.folders import make_writable
from conceptree.core.hierarchy import Level
from conceptree.core.progress import Progress
from conceptree.datasets.collection import TRUTH, read_items, read_truth
from conceptree.evaluation.paper.supervised import GRUSeg, GRUSupervised, train_supervised
from conceptree.evaluation.segments import Span
from conceptree.observations.grid import frame_edges
from conceptree.observations.record import Observations
from conceptree.training.resume import resumable
from conceptree.training.video.demonstrations import Demonstration, read_demonstrations
from conceptree.training.video.paper import Setup, fit_paper, observe_for
from conceptree.unhcle.variants import VariantName
from conceptree.video.frame_space import FrameSpace
from conceptree.video.loading import load_model
from conceptree.video.paper import PaperModel, even_sample

Found = list[list[Span]]  # for each validation video


class Video(NamedTuple):
    demonstration: Demonstration
    true: list[Span]

    @property
    def seen(self) -> Observations:
        return self.demonstration.seen


class Study:
    """Trained networks are kept under `out`, so that experiments share them."""

    def __init__(
        self, folder: Path, out: Path, setup: Setup, trimmed: bool, seed: int, progress: Progress
    ) -> None:
        self.out, self.setup, self.seed, self.progress = out, setup, seed, progress
        truths = read_truth(folder)
        make_writable(out)

        def videos(split: str) -> list[Video]:
            items = [
                item
                for item in read_items(folder, split)
                if (item.video or item.features) and item.id in truths and truths[item.id].high
            ]
            if not items:
                raise ConceptreeError(
                    "missing_training_data",
                    f"An experiment needs items of the split {split} that have a video or "
                    f"features, and steps in {TRUTH}. {folder} has none.",
                )
            found = [
                Video(each, [(step.start, step.end) for step in truths[each.name].high])
                for each in read_demonstrations(items, lambda i: observe_for(i, setup), progress)
            ]
            return [trim(video) for video in found] if trimmed else found

        self.training, self.validation = videos("train"), videos("validation")
        digest = hashlib.sha256()
        for video in self.training:
            digest.update(video.seen.embeddings.tobytes())
            digest.update(ascii(video.demonstration.commentary).encode())
        self._data = digest.hexdigest()

    def untrained(self, split: Callable[[Observations], list[Span]]) -> Found:
        return [split(video.seen) for video in self.validation]

    def network(self, variant: VariantName, frames: int | None = None) -> PaperModel:
        setup = replace(self.setup, variant=variant, frames=frames or self.setup.frames)
        identity = hashlib.sha256(repr((setup, self.seed, self._data)).encode()).hexdigest()
        folder = self.out / f"{variant}-{setup.frames}-{identity[:8]}"
        if not (folder / "video.safetensors").is_file():

            def progress(stage: str, fraction: float) -> None:
                self.progress(f"{variant}, {setup.frames} frames: {stage}", fraction)

            with resumable(folder / "unfinished", identity):
                (folder / "losses.jsonl").unlink(missing_ok=True)
                known = [video.demonstration for video in self.training]
                fit_paper(known, folder, setup, self.seed, progress)
        model = load_model(open_checkpoint(folder / "video.safetensors"))
        assert isinstance(model, PaperModel)
        return model

    def unhcle(self, variant: VariantName, frames: int | None = None) -> dict[Level, Found]:
        model = self.network(variant, frames)
        trees = [model.infer(video.seen, draft=False).captioned_steps for video in self.validation]
        return {
            "high": [
                [(high.actions[0, 0], high.actions[-1, 1]) for high in tree] for tree in trees
            ],
            "low": [
                [(a, b) for high in tree if high.children for a, b in high.actions]
                for tree in trees
            ],
        }

    def supervised(self, kind: type[GRUSupervised | GRUSeg]) -> Found:
        known, new = (
            np.stack([even_sample(video.seen, self.setup.frames) for video in videos])
            for videos in (self.training, self.validation)
        )
        dimension = known.shape[2]
        space = FrameSpace(dimension, min(self.setup.components or dimension, dimension))
        space.fit(list(known))
        space.to(chosen_device())
        shares = [
            [(start / video.seen.length, end / video.seen.length) for start, end in video.true]
            for video in self.training
        ]
        width, epochs = self.setup.network.width, 2 * self.setup.epochs
        log = self.log(kind.__name__)
        model = train_supervised(
            kind, space.project(known), shares, width, epochs, self.seed, log, self.progress
        )
        with torch.no_grad():
            found = model.spans(space.project(new))
        return [
            [(start * video.seen.length, end * video.seen.length) for start, end in spans]
            for video, spans in zip(self.validation, found, strict=True)
        ]

    def log(self, name: str) -> Path:
        """An empty file for the losses of a network that is too small to be worth keeping."""
        path = self.out / f"{name}.losses.jsonl"
        path.unlink(missing_ok=True)
        return path


def trim(video: Video) -> Video:
    """The authors' protocol: the true times cut out every frame that is in no step."""
    seen = video.seen
    true = np.array(video.true)
    kept = ((true[:, :1] <= seen.times) & (seen.times < true[:, 1:])).any(0)
    if not kept.any():
        name = video.demonstration.name
        raise ConceptreeError("bad_collection", f"No frame of item {name} lies in a true step.")
    edges = frame_edges(seen.times, seen.length)
    clock = np.concatenate([[0.0], np.cumsum(np.diff(edges) * kept)])
    times = np.interp(seen.times[kept], edges, clock)
    shorter = Observations(float(clock[-1]), times, seen.embeddings[kept], seen.encoder)
    spans = [(start, end) for start, end in np.interp(true, edges, clock).tolist() if end > start]
    return Video(video.demonstration._replace(seen=shorter), spans)
