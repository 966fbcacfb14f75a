"""What speed costs in quality: sparse frames in SODA_d, and 8-bit SigLIP in word F1.

    python benchmarks/video_speed_cost.py DATA [--only sampling,precision]

Word error is measured by video_speed.py.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from conceptree.core.hierarchy import Concept
from conceptree.core.options import Options
from conceptree.datasets.collection import read_items, read_truth
from conceptree.encoders import frames, siglip
from conceptree.evaluation.intervals import difference
from conceptree.evaluation.segments import soda_d
from conceptree.evaluation.wording import word_f1
from conceptree.observations.item import observe_item
from conceptree.observations.record import Observations
from conceptree.observations.sampling import sample_features
from conceptree.video.loading import shipped_model
from conceptree.video.tree import build_tree


def steps_of(seen: Observations) -> list[Concept]:
    model = shipped_model()
    return build_tree(model, seen, Options(), source="", checkpoint="").concepts


def compare(name: str, plain: list[float], fast: list[float]) -> None:
    print(f"{name}: {np.mean(plain):.1f} -> {np.mean(fast):.1f}, {difference(fast, plain):+}")


def sampling(data: Path) -> None:
    folder = data / "captaincook4d"
    truths, plain, fast, shares = read_truth(folder), list[float](), list[float](), []
    for item in read_items(folder):
        every = observe_item(item, Options())
        rows = sample_features(every.embeddings, len(every.times) / every.length)
        some = replace(every, times=every.times[rows], embeddings=every.embeddings[rows])
        true = [(step.start, step.end) for step in truths[item.id].high]
        for scores, seen in ((plain, every), (fast, some)):
            scores.append(soda_d([(step.start, step.end) for step in steps_of(seen)], true))
        shares.append(len(rows) / len(every.times))
    compare(f"SODA_d of {len(plain)} videos, from {np.mean(shares):.0%} of the frames", plain, fast)


def precision(data: Path) -> None:
    lines = (data / "youcook2/stills.jsonl").read_text("utf-8").splitlines()
    stills = [still for still in map(json.loads, lines) if still["split"] == "validation"]
    plain, fast, cosines = list[float](), list[float](), []
    for still in stills:
        with Image.open(data / "youcook2" / still["image"]) as image:
            square = siglip.square(image)[None]
        exact, rounded = siglip.embed_squares(square), frames.embed_frames(square)
        cosines.append(float(exact[0] @ rounded[0]))
        for scores, vector in ((plain, exact), (fast, rounded)):
            seen = Observations(3.0, np.array([1.5]), vector, siglip.NAME)
            scores.append(100 * word_f1(steps_of(seen)[0].caption, still["text"]))
    compare(f"Word F1 of {len(stills)} stills, fp32 to 8 bits", plain, fast)
    print(f"cosine between the two: mean {np.mean(cosines):.3f}, least {min(cosines):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default="sampling,precision")
    arguments = parser.parse_args()
    for part in arguments.only.split(","):
        {"sampling": sampling, "precision": precision}[part](arguments.data)


if __name__ == "__main__":
    main()
