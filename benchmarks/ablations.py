"""What each part of the shipped checkpoint adds: its score with that part taken out.

    python benchmarks/ablations.py DATA [--only check,picture,soft_dtw]

`video_quality.py --only controls` scores the segmenter untrained.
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

from conceptree.captions.picture_classifier import PictureClassifier
from conceptree.datasets.collection import read_items
from conceptree.reading import chooser
from conceptree.reading.citing import cited
from conceptree.reading.records import Notes, Reader, Record
from conceptree.reading.script import Script
from conceptree.training.video import segmenter


def check(data: Path, scratch: Path) -> None:
    print("Without the check, in either direction:")
    with patch.object(chooser, "checked", _unchecked):
        run = caption_quality.Run(data, None, scratch)
        run.shorts()
        run.transcripts()


def _unchecked(script: Script, notes: Notes, _: Reader) -> list[Record]:
    return [
        Record(*written, words or passage.words)
        for passage in notes.passages
        for written, words in zip(
            passage.written, cited(script, passage.words, passage.written), strict=True
        )
    ]


def picture(data: Path, scratch: Path) -> None:
    run = caption_quality.Run(data, None, scratch)
    print("SigLIP alone, without the probes:")
    with patch.object(PictureClassifier, "forward", _zero_shot):
        run.stills()
        run.head_camera()


def _zero_shot(classifier: PictureClassifier, pictures: Tensor) -> Tensor:
    logits = 100 * normalize(pictures) @ classifier.descriptions.T
    for kind in ("thing", "place", "act"):
        own = torch.tensor([each == kind for each, _ in classifier.config.names])
        logits[:, own] = logits[:, own].softmax(1)
    return logits


def soft_dtw(data: Path, scratch: Path) -> None:
    """The picture's segmenter, trained again on its spans alone."""
    run, kitchen = video_quality.Run(data, None, scratch), data / "captaincook4d"
    with patch.object(segmenter, "regeneration_losses", lambda *_: {}):
        checkpoint = run.retrained(read_items(kitchen, "train"))
    for split in (None, "validation"):
        run.spans(f"no soft-DTW, {split or 'all'}", kitchen, checkpoint=checkpoint, split=split)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (check, picture, soft_dtw)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default=",".join(parts))
    arguments = parser.parse_args()
    for name in arguments.only.split(","):
        with tempfile.TemporaryDirectory() as folder:
            parts[name](arguments.data.resolve(), Path(folder))
