"""Boundaries, through `analyze`, beside baselines and controls.

python benchmarks/video_quality.py DATA [--checkpoint C] [--only steps,speech,...]
"""

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from caption_quality import write_stills
from pydantic import BaseModel

import conceptree
from conceptree.boundaries.segmenter import Segmenter
from conceptree.core.checkpoint import find_checkpoint, save_checkpoint
from conceptree.core.hierarchy import VideoAnalysis
from conceptree.core.options import Options
from conceptree.core.weights import half_weights
from conceptree.datasets.collection import ITEMS, TRUTH, Item, read_items, read_rows, read_truth
from conceptree.encoders import siglip
from conceptree.evaluation.baselines import equal_split
from conceptree.evaluation.intervals import difference, estimate
from conceptree.evaluation.report import evaluate
from conceptree.evaluation.segments import soda_d
from conceptree.training.video.shipped import train_picture
from conceptree.video.loading import load_model
from conceptree.video.shipped.model import ShippedModel

SECONDS_A_STILL = 3


class Still(BaseModel):
    image: Path
    video: str
    split: str
    text: str


class Run:
    def __init__(self, data: Path, checkpoint: str | None, scratch: Path) -> None:
        self.data, self.scratch, self.youcook2 = data, scratch, data / "youcook2"
        self.trained = str(find_checkpoint(checkpoint, "video").path)
        self.untrained = _untrained(self.trained, scratch)

    def steps(self) -> None:
        kitchen, salads = self.data / "captaincook4d", self.data / "50salads"
        self.spans("captaincook4d, all", kitchen)
        self.spans("captaincook4d, validation", kitchen, split="validation")
        self.spans("50salads", salads)

    def held_out(self) -> None:
        """The picture's network, trained again without every second recipe, and scored on those."""
        kitchen = self.data / "captaincook4d"
        items = read_items(kitchen)
        unseen = sorted({item.group or "" for item in items})[::2]
        known = [item for item in items if item.group not in unseen and item.split == "train"]
        checkpoint = self.retrained(known)
        folder = self._collection("unseen", [x for x in items if x.group in unseen], kitchen)
        self.spans(f"unseen recipes, after {len(known)} videos", folder, checkpoint=checkpoint)
        self.spans("the same videos, every recipe seen", folder)

    def retrained(self, items: Sequence[Item]) -> str:
        """The checkpoint with a new network for the picture."""
        model = copy_of(self.trained)
        torch.manual_seed(0)
        model.picture = Segmenter(model.config.picture).to(model.picture.device)
        train_picture(model.picture, items, np.random.default_rng(0), self.scratch / "losses.jsonl")
        return saved(model, self.scratch / "retrained.safetensors")

    def speech(self) -> None:
        own = self._transcripts("own", shift=0)
        self.spans("speech alone", own)
        self.spans("speech and recipe", own, use_commentary=True)

    def controls(self) -> None:
        own, swapped = self._transcripts("own", shift=0), self._transcripts("swapped", shift=17)
        for folder in (self.data / "captaincook4d", self.data / "50salads"):
            self.spans(f"untrained: {folder.name}", folder, checkpoint=self.untrained)
        for name, folder, checkpoint in (
            ("untrained", own, self.untrained),
            ("another video's transcript", swapped, self.trained),
        ):
            self.spans(f"{name}: speech alone", folder, checkpoint=checkpoint)
            self.spans(f"{name}: with recipe", folder, checkpoint=checkpoint, use_commentary=True)

    def spliced(self) -> None:
        stills, random = self._stills(), np.random.default_rng(0)
        groups = {item.id: item.group for item in read_items(self.youcook2)}
        right = []
        for video in dict.fromkeys(still.video for still in stills):
            shown = [still for still in stills if still.video == video]
            others = [still.text for still in stills if groups[still.video] != groups[video]]
            recipe, false = [still.text for still in shown], str(random.choice(others))
            recipe.insert(random.integers(len(recipe) + 1), false)
            found = self._analysis(self._clip(shown), checkpoint=self.trained, commentary=recipe)
            places = [(step.start + step.end) / 2 // SECONDS_A_STILL for step in found.concepts]
            right.append(found.unmatched_commentary == [false] and places == [*range(len(shown))])
        print(f"spliced clips, {len(right)}: {estimate(100 * np.array(right))}% wholly right")

    def pizza(self) -> None:
        folder = self.data / "video" / "cooking"
        self.spans("pizza_bread", folder)
        self.spans("pizza_bread, with recipe", folder, use_commentary=True)

    def spans(self, name: str, folder: Path, **options: Any) -> None:
        report = evaluate(folder, Options(**{"checkpoint": self.trained, **options}))
        for level, scored in (("high", report.high), ("low", report.low)):
            if scored is None:
                continue
            print(f"{name}, {level}: SODA_d {scored.scores.soda_d}, {scored.found_count:.1f} spans")
            for label, other in (("equal", scored.equal_split), ("kernel", scored.kernel)):
                if other:
                    print(f"  {label} {other.scores.soda_d.value:.1f}, lead {other.lead.soda_d:+}")
            if scored.cider and not options.get("use_commentary"):
                print(f"  CIDEr on matched spans {scored.cider}")
        if folder.name == "own":
            self._against_blind(folder, **options)

    def _against_blind(self, folder: Path, **options: Any) -> None:
        """The best split that hears nothing: equal parts of the middle 70%."""
        truths, ours, blind = read_truth(folder), [], []
        analyses = self._analyses(folder, **{"checkpoint": self.trained, **options})
        for analysis in analyses:
            true = [(step.start, step.end) for step in truths[analysis.source].high]
            count = len(true) if options.get("use_commentary") else 9
            parts = np.array(equal_split(0.7 * analysis.length, count)) + 0.15 * analysis.length
            blind.append(soda_d(parts.tolist(), true))
            ours.append(soda_d([(step.start, step.end) for step in analysis.concepts], true))
        print(f"  blind {np.mean(blind):.1f}, lead {difference(ours, blind):+}")

    def _transcripts(self, name: str, shift: int) -> Path:
        """The validation videos that have speech, each with the transcript `shift` places on."""
        items = [item for item in read_items(self.youcook2, "validation") if item.subtitles]
        swapped = [
            item.model_copy(update={"subtitles": other.subtitles})
            for item, other in zip(items, items[shift:] + items[:shift], strict=True)
        ]
        return self._collection(name, swapped, self.youcook2)

    def _collection(self, name: str, items: Sequence[Item], truth_of: Path) -> Path:
        folder = self.scratch / name
        folder.mkdir(exist_ok=True)
        lines = [item.model_dump_json() for item in items]
        (folder / ITEMS).write_text("\n".join(lines), encoding="utf-8")
        (folder / TRUTH).write_bytes((truth_of / TRUTH).read_bytes())
        return folder

    def _stills(self) -> list[Still]:
        stills = read_rows(self.youcook2 / "stills.jsonl", Still)
        chosen = [still for still in stills if still.split == "validation"]
        return sorted(chosen, key=lambda still: (still.video, int(still.image.stem.split("_")[-1])))

    def _clip(self, stills: Sequence[Still]) -> Path:
        path = self.scratch / f"{stills[0].image.stem}-{len(stills)}.mp4"
        write_stills(path, [self.youcook2 / still.image for still in stills], SECONDS_A_STILL)
        return path

    def _analyses(self, path: Path, **options: Any) -> list[VideoAnalysis]:
        found = list(conceptree.analyze_all(path, **options))
        if others := [each for each in found if not isinstance(each, VideoAnalysis)]:
            raise SystemExit(others[0].model_dump_json())
        return [each for each in found if isinstance(each, VideoAnalysis)]

    def _analysis(self, path: Path, **options: Any) -> VideoAnalysis:
        return self._analyses(path, **options)[0]


def _untrained(trained: str, scratch: Path) -> str:
    """With the segmenter as it was before training."""
    model = copy_of(trained)
    torch.manual_seed(0)
    fresh = ShippedModel(model.config)
    model.picture = fresh.picture
    return saved(model, scratch / "untrained.safetensors")


def copy_of(checkpoint: str | None) -> ShippedModel:
    model = load_model.__wrapped__(find_checkpoint(checkpoint, "video"))
    assert isinstance(model, ShippedModel)
    return model


def saved(model: ShippedModel, path: Path) -> str:
    return str(save_checkpoint(path, "video", siglip.NAME, model.config, half_weights(model)).path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--checkpoint")
    parser.add_argument("--only", default="steps,speech,pizza,controls,spliced,held_out")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        run = Run(arguments.data.resolve(), arguments.checkpoint, Path(scratch))
        for section in arguments.only.split(","):
            getattr(run, section)()


if __name__ == "__main__":
    main()
