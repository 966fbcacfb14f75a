"""A recipe's steps that are not in the video, and ingredients.

python benchmarks/recipe_quality.py DATA [--only missing,...] [--split S] [--own CHECKPOINT]
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch

from conceptree.cooking.kitchen import things
from conceptree.core.checkpoint import find_checkpoint
from conceptree.core.options import Options
from conceptree.datasets.collection import Item, read_items, read_truth
from conceptree.evaluation.intervals import estimate
from conceptree.evaluation.segments import soda_d
from conceptree.language.english import stems
from conceptree.observations.item import observe_item
from conceptree.video.analysis import analyze_video, answers_kept
from conceptree.video.loading import model_for
from conceptree.video.protocol import Inference

DRAWS = 5  # of a slipped step, and of another dish, for each video


class Run:
    def __init__(self, data: Path, split: str, own: str | None) -> None:
        self.data, self.split, self.own = data, split, own

    def missing(self) -> None:
        """A slipped step is of the same dish. Under half of its things are said or in a step."""

        def lacking(item: Item, other: Item, named: frozenset[str]) -> list[str]:
            steps = other.commentary or [] if other.group == item.group else []
            return [x for x in steps if 2 * len(things(x) & named) < len(things(x))]

        self._placed(self.data / "youcook2", None, lacking)

    def missing_own(self) -> None:
        """With `--own`, trained on captaincook4d. A slipped step is of another of its recipes."""

        def lacking(item: Item, other: Item, named: frozenset[str]) -> list[str]:
            return [
                x for x in other.commentary or [] if 2 * len(things(x) & named) < len(things(x))
            ]

        if self.own:
            self._placed(self.data / "captaincook4d", self.own, lacking)

    def transcripts(self) -> None:
        """An ingredient is named if a true step has one of its things."""
        counts, named = [], []
        for item in read_items(self.data / "youcook2", self.split):
            if item.subtitles:
                found = analyze_video(item, Options(), source=item.id).ingredients
                true = stems(" ".join(item.commentary or []))
                counts.append(len(found))
                named += [bool(things(each.name) & true) for each in found]
        print(f"transcripts: {np.mean(counts):.1f} a video, {np.mean(named):.1%} named")

    def _placed(
        self,
        folder: Path,
        checkpoint: str | None,
        lacking: Callable[[Item, Item, frozenset[str]], list[str]],
    ) -> None:
        items, truths, random = read_items(folder), read_truth(folder), np.random.default_rng(0)
        scores: dict[str, list[float]] = {}

        def note(name: str, values: Sequence[float]) -> None:
            scores.setdefault(name, []).extend([float(np.mean(values))] if values else [])

        for item, inference in self._inferences(items, checkpoint):
            recipe, true = item.commentary or [], [(x.start, x.end) for x in truths[item.id].high]
            said = [line.text for line in inference.observed.observations.transcript]
            own = inference.place(recipe)
            note("own recipe: refused", [not own.steps])
            note("own recipe: steps lost", [1 - len(own.steps) / len(recipe)])
            note("own recipe: SODA_d", [soda_d(own.spans.tolist(), true) / 100])

            named = stems(" ".join(recipe + said))
            false = sorted({x for other in items for x in lacking(item, other, named)})
            tries = []
            for step in random.permutation(false)[:DRAWS]:
                at = int(random.integers(len(recipe) + 1))
                tries.append((at, inference.place([*recipe[:at], str(step), *recipe[at:]])))
            note("slipped step: not found", [at not in x.steps for at, x in tries])
            kept = [len({*x.steps} - {at}) / len(recipe) for at, x in tries]
            note("slipped step: true steps lost", [1 - share for share in kept])
            note("slipped step: SODA_d", [soda_d(x.spans.tolist(), true) / 100 for _, x in tries])

            others = [x.commentary or [] for x in items if x.group != item.group]
            drawn = random.permutation(len(others))[:DRAWS]
            note("another dish: refused", [not inference.place(others[n]).steps for n in drawn])

            moves = [(a, b) for a in own.steps for b in range(len(recipe)) if abs(a - b) > 1]
            found, there = [], []
            for a, b in random.permutation(moves)[:DRAWS]:
                moved = recipe.copy()
                moved.insert(b, moved.pop(a))
                placed = inference.place(moved)
                start, end = placed.spans[placed.steps.index(b)] if b in placed.steps else (0, 0)
                found.append(b in placed.steps)
                there.append(start < true[a][1] and true[a][0] < end)
            note("moved step: found", found)
            note("moved step: meets its true span", there)
        for name, values in scores.items():
            print(f"{folder.name}, {len(values)} videos, {name} {estimate(100 * np.array(values))}")

    def _inferences(
        self, items: list[Item], checkpoint: str | None
    ) -> Iterator[tuple[Item, Inference]]:
        """Each video is read once, for all the recipes that are tried on it."""
        for item in items:
            if item.split == self.split and (item.subtitles or item.features):
                seen = observe_item(item, Options())
                model = model_for(find_checkpoint(checkpoint, "video"), seen)
                with answers_kept(seen):
                    inference = model.infer(seen, False)
                yield item, inference


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default="missing,missing_own,transcripts")
    parser.add_argument("--split", default="validation")
    parser.add_argument("--own")
    arguments = parser.parse_args()
    run = Run(arguments.data.resolve(), arguments.split, arguments.own)
    for section in arguments.only.split(","):
        with torch.inference_mode():
            getattr(run, section)()


if __name__ == "__main__":
    main()
