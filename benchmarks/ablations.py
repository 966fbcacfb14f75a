"""What each part of the shipped checkpoint adds: its score with that part taken out.

    python benchmarks/ablations.py DATA [--only writer,picture,soft_dtw]

`video_quality.py --only controls` scores the two segmenters untrained.
"""

import argparse
import tempfile
from pathlib import Path
from unittest.mock import patch

import caption_quality
import torch
import video_quality
from torch import Tensor
from torch.nn.functional import normalize

from conceptree.captions import spoken
from conceptree.captions.sight import Sight
from conceptree.datasets.collection import read_items
from conceptree.training.video import segmenter
from conceptree.video.shipped import naming


def writer(data: Path, scratch: Path) -> None:
    model = video_quality.copy_of(None)
    assert model.adapter
    for weights in model.adapter.up:
        weights.data.zero_()
    print("Without the adapter:")
    caption_quality.Run(
        data, video_quality.saved(model, scratch / "plain.safetensors"), scratch
    ).shorts()
    print("Without the check against the speech:")
    with patch.object(spoken, "grounded", lambda caption, *_: caption):
        run = caption_quality.Run(data, None, scratch)
        run.shorts()
        run.transcripts()


def picture(data: Path, scratch: Path) -> None:
    run = caption_quality.Run(data, None, scratch)
    print("Without CIR's vote:")
    with patch.object(naming, "_CIR_WEIGHT", 0.0):
        run.stills()
    print("SigLIP alone, without the probes:")
    with patch.object(Sight, "forward", _zero_shot):
        run.stills()
        run.head_camera()


def _zero_shot(sight: Sight, pictures: Tensor) -> Tensor:
    logits = 100 * normalize(pictures) @ sight.descriptions.T
    for kind in ("thing", "place", "act"):
        own = torch.tensor([each == kind for each, _ in sight.config.names])
        logits[:, own] = logits[:, own].softmax(1)
    return logits


def soft_dtw(data: Path, scratch: Path) -> None:
    """The picture's segmenter, trained again on its spans alone."""
    run, kitchen = video_quality.Run(data, None, scratch), data / "captaincook4d"
    with patch.object(segmenter, "_regeneration", lambda *_: {}):
        checkpoint = run.retrained(read_items(kitchen, "train"))
    for split in (None, "validation"):
        run.spans(f"no soft-DTW, {split or 'all'}", kitchen, checkpoint=checkpoint, split=split)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (writer, picture, soft_dtw)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default=",".join(parts))
    arguments = parser.parse_args()
    for name in arguments.only.split(","):
        with tempfile.TemporaryDirectory() as folder:
            parts[name](arguments.data.resolve(), Path(folder))
