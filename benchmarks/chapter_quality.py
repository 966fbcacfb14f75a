"""Steps and titles against makers' chapters and tutorials' steps, beside simple baselines.

python benchmarks/chapter_quality.py DATA [--half tuned]

The constants were chosen on every second video, from the first, or on a set's training split. The
default is the rest.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

import conceptree
from conceptree.core.hierarchy import VideoAnalysis
from conceptree.datasets.collection import ITEMS, TRUTH, read_items, read_truth
from conceptree.evaluation.baselines import equal_split
from conceptree.evaluation.intervals import estimate
from conceptree.evaluation.segments import soda_d
from conceptree.evaluation.wording import word_f1
from conceptree.features.speech import said_during

_QUOTED_WORDS = 8


def score(collection: Path, first: int, most: int | None) -> None:
    truths = read_truth(collection)
    with tempfile.TemporaryDirectory() as half:
        every = read_items(collection)
        halves = [[x for x in every if x.split == name] for name in ("train", "validation")]
        chosen = halves[first] if all(halves) else every[first::2]
        items = (item.model_dump_json() for item in chosen[:most])
        (Path(half) / ITEMS).write_text("\n".join(items), "utf-8")
        free, given = _analyses(half), _analyses(half, spans=collection / TRUTH)
    ours, equal, titles, quotes, words = [], [], [], [], []
    for found in free:
        true = [(step.start, step.end) for step in truths[found.source].high]
        ours.append(soda_d([(step.start, step.end) for step in found.concepts], true))
        equal.append(soda_d(equal_split(found.length, len(found.concepts)), true))
        words += [len(step.caption.split()) for step in found.concepts]
    for found in given:
        steps = sorted(truths[found.source].high, key=lambda step: (step.start, step.end))
        for step, own in zip(steps, found.concepts, strict=True):
            said = said_during(found.transcript, step.start, step.end).split()
            titles.append(100 * word_f1(own.caption, step.text))
            quotes.append(100 * word_f1(" ".join(said[:_QUOTED_WORDS]), step.text))
    print(f"{collection.name}: {len(free)} videos, and {len(given)} over their true spans")
    print(f"  SODA_d {np.mean(ours):.1f}, as many equal parts {np.mean(equal):.1f}")
    print(f"  lead {estimate(np.subtract(ours, equal))}")
    print(f"  title F1 {estimate(np.array(titles))}, the first words {np.mean(quotes):.1f}")
    print(f"  {np.mean(words):.1f} words in a title")


def _analyses(folder: str, spans: Path | None = None) -> list[VideoAnalysis]:
    found = list(conceptree.analyze_all(folder, spans=spans))
    for failure in (x for x in found if isinstance(x, conceptree.Failure)):
        print(f"  {failure.source}: {failure.error.message}")
    return [x for x in found if isinstance(x, VideoAnalysis)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=("tuned", "held-out"), default="held-out")
    parser.add_argument("--only", default="chapters,tutorials,long-chapters")
    parser.add_argument("--most", type=int, help="videos of each set")
    arguments = parser.parse_args()
    for name in arguments.only.split(","):
        score(arguments.data / name, int(arguments.half == "held-out"), arguments.most)
