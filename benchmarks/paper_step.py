"""Training steps of the `paper` preset, at its published sizes, on real videos and commentary.

    python benchmarks/paper_step.py COLLECTION [ENCODER]

It takes up to two videos that have commentary through ResNet and BERT-base, makes two steps of Adam
on them, and analyses one with the saved checkpoint. It needs about 10 GB of memory.
"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from conceptree.core.options import Options
from conceptree.core.progress import silent
from conceptree.datasets.collection import read_items
from conceptree.training.curves import read_curves
from conceptree.training.video.demonstrations import read_demonstrations
from conceptree.training.video.paper import PUBLISHED, fit_paper, observe_for
from conceptree.video.loading import load_model, model_for
from conceptree.video.tree import build_tree


def main(collection: str, encoder: str = PUBLISHED.encoder) -> None:
    setup = replace(PUBLISHED, encoder=encoder, epochs=2)
    items = [item for item in read_items(Path(collection)) if item.commentary][:2]
    videos = read_demonstrations(items, lambda item: observe_for(item, setup), silent)
    with tempfile.TemporaryDirectory() as folder:
        began = time.process_time()
        checkpoint = fit_paper(videos, Path(folder), setup, 0, silent)
        print(f"Two steps at batch {len(videos)}: {time.process_time() - began:.0f} s of CPU time")
        curves = read_curves(Path(folder) / "losses.jsonl")
        for (_, term), (first, second) in curves.items():
            print(f"{term}: {first:.3f} -> {second:.3f}")
        first, second = map(sum, zip(*curves.values(), strict=True))
        print(f"loss: {first:.1f} -> {second:.1f}")
        size = sum(each.numel() for each in load_model(checkpoint).parameters())
        print(f"{size / 1e6:.0f} million parameters, {checkpoint.path.stat().st_size / 1e6:.0f} MB")
        seen = videos[0].seen
        analysis = build_tree(
            model_for(checkpoint, seen), seen, Options(), source="", checkpoint=""
        )
        print("low concepts in each high one:", [len(high.children) for high in analysis.concepts])


if __name__ == "__main__":
    main(*sys.argv[1:])
