"""Teaching by correcting, on captaincook4d: spans, names and skipped steps, beside baselines.

    python benchmarks/teaching.py DATA [--lessons 1 3 5]

One checkpoint learns from the first training videos of all eight recipes, and is not told another
video's recipe. Ridge is told it, and so is "apart", which is a checkpoint for each recipe.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from conceptree.core.hierarchy import Concept, VideoAnalysis
from conceptree.core.options import Options
from conceptree.datasets.collection import TrueSpan, read_items, read_truth
from conceptree.evaluation.intervals import estimate, ratio
from conceptree.evaluation.segments import soda_d
from conceptree.observations import grid
from conceptree.observations.item import observe_item
from conceptree.training.video.teaching import Lesson, teach
from conceptree.video.comparison import compare
from conceptree.video.loading import shipped_model
from conceptree.video.protocol import VideoModel
from conceptree.video.taught.inference import TaughtVideoModel
from conceptree.video.tree import build_tree

Steps = Sequence[TrueSpan]
Found = list[Concept]
RIDGE, SWITCH = 30.0, 0.5  # the baseline's, chosen on the same recipes as ours


class Recipe(NamedTuple):
    lessons: list[Lesson]
    others: list[Lesson]


def recipes_of(folder: Path) -> list[list[Lesson]]:
    """In the order of their names, each with its training videos first."""
    truth = read_truth(folder)
    recipes: dict[str | None, list[Lesson]] = {}
    for item in sorted(read_items(folder), key=lambda item: (item.group, item.split)):
        seen = observe_item(item, Options(speech=False))
        recipes.setdefault(item.group, []).append(Lesson(item.id, seen, truth[item.id].high))
    return list(recipes.values())


def analysed(model: VideoModel, video: Lesson) -> Found:
    return build_tree(model, video.seen, Options(), source=video.name, checkpoint="").concepts


def recut(lesson: Lesson) -> Iterator[Lesson]:
    """Copies of it, each without one step."""
    for cut in lesson.steps[1::4]:
        seen = lesson.seen
        frames = seen.embeddings[(seen.times < cut.start) | (seen.times >= cut.end)]
        length, times = float(len(frames)), seen.times[: len(frames)]
        rest = [step for step in lesson.steps if step is not cut]
        yield Lesson(
            lesson.name, replace(seen, length=length, times=times, embeddings=frames), rest
        )


def by_ridge(lessons: Sequence[Lesson], video: Lesson) -> Found:
    """Ridge regression on centred frames and position, with a penalty on each switch of name."""

    def features(each: Lesson) -> np.ndarray:
        place = each.seen.times[:, None] / each.seen.length
        bumps = np.exp(-(((place - np.linspace(0, 1, 10)) / 0.1) ** 2) / 2)
        return np.hstack([grid.centred(each.seen.embeddings), 0.3 * bumps])

    names = ["", *dict.fromkeys(step.text for lesson in lessons for step in lesson.steps)]
    labels = [names.index(x) for each in lessons for x in names_at(each.steps, each.seen.times)]
    x, y = np.vstack([features(each) for each in lessons]), np.eye(len(names))[labels]
    y /= np.sqrt(y.mean(0) * len(names) + 1e-3)  # a brief step's frames count for more
    scores = features(video) @ np.linalg.solve(x.T @ x + RIDGE * np.eye(x.shape[1]), x.T @ y)
    for t in range(1, len(scores)):
        scores[t] += np.maximum(scores[t - 1], scores[t - 1].max() - SWITCH)
    steps, end, name = [], len(scores), scores[-1].argmax()
    for t in reversed(range(len(scores))):
        if not t or scores[t - 1, name] < scores[t - 1].max() - SWITCH:
            steps.append(TrueSpan(start=t, end=end, text=names[name]))
            end, name = t, scores[t - 1].argmax()
    return _concepts([step for step in reversed(steps) if step.text], confidence=0)


def names_at(steps: Steps, times: np.ndarray) -> list[str]:
    return [next((x.text for x in steps if x.start <= t < x.end), "") for t in times]


def scores(concepts: Found, video: Lesson) -> tuple[float, float, float]:
    """SODA_d; a hundred times the seconds of true steps that are rightly named; those seconds."""
    found = [TrueSpan(start=x.start, end=x.end, text=x.caption) for x in concepts]
    times = np.arange(0.5, video.seen.length)
    true = [{x.text for x in video.steps if x.start <= t < x.end} for t in times]
    right = sum(name in names for name, names in zip(names_at(found, times), true, strict=True))
    spans = ([(x.start, x.end) for x in steps] for steps in (found, video.steps))
    return soda_d(*spans), 100 * right, sum(map(bool, true))


def skips(recipe: Recipe, found: Sequence[Found]) -> Counter[str]:
    """How often each flag is raised, and how often on a step that the video truly lacks."""
    lessons = [_concepts(lesson.steps, confidence=1) for lesson in recipe.lessons]
    # True steps may overlap, which `compare` does not mind.
    trees = [
        VideoAnalysis.model_construct(
            source="", checkpoint="", length=steps[-1].end, concepts=steps
        )
        for steps in (*lessons, *found)
    ]
    table, counts = compare(trees), Counter[str]()
    for video, row in zip(recipe.others, table.recordings[len(lessons) :], strict=True):
        done = {step.text for step in video.steps}
        for name, cell in zip(table.steps, row.steps, strict=True):
            if flag := "skipped" if cell.skipped else "not found" if cell.not_found else "":
                counts.update({flag: 1, f"rightly {flag}": name not in done})
    return counts


def _flags(counts: Counter[str]) -> str:
    flags = ("skipped", "not found")
    return ", ".join(f"{x} {counts[x]} times ({counts[f'rightly {x}']} true skips)" for x in flags)


def _concepts(steps: Steps, confidence: float) -> Found:
    same = {"caption_source": "generated", "confidence": confidence, "concept_type": ""}
    return [
        Concept(id=str(n), start=step.start, end=step.end, caption=step.text, **same)
        for n, step in enumerate(steps)
    ]


def report(method: str, recipes: Sequence[Recipe], found: Sequence[Sequence[Found]]) -> None:
    pairs = list(zip(recipes, found, strict=True))
    for part, chosen in (("all", pairs), ("tuning", pairs[::2]), ("held out", pairs[1::2])):
        rows = np.array([x for recipe, own in chosen for x in map(scores, own, recipe.others)])
        counts = sum((skips(*pair) for pair in chosen), Counter())
        print(
            f"  {method}, {part} ({len(rows)}): SODA_d {estimate(rows[:, 0]):}, "
            f"named {estimate(rows[:, 1:], ratio):}, {_flags(counts)}"
        )


def main(data: Path, counts: Sequence[int]) -> None:
    videos, shipped = recipes_of(data / "captaincook4d"), shipped_model()
    untaught = {x.name: analysed(shipped, x) for each in videos for x in each[min(counts) :]}
    for count in counts:
        recipes, began = [Recipe(x[:count], x[count:]) for x in videos], time.process_time()
        taught = TaughtVideoModel(teach([x for each in recipes for x in each.lessons])[0], shipped)
        print(f"{count} of each recipe, taught in {time.process_time() - began:.1f} s of CPU")
        report("untaught", recipes, [[untaught[x.name] for x in each.others] for each in recipes])
        ridge = [[by_ridge(each.lessons, x) for x in each.others] for each in recipes]
        report("ridge", recipes, ridge)
        report("taught", recipes, [[analysed(taught, x) for x in each.others] for each in recipes])
        apart = [(TaughtVideoModel(teach(each.lessons)[0], shipped), each) for each in recipes]
        report("apart", recipes, [[analysed(own, x) for x in each.others] for own, each in apart])
        for part, chosen in (("tuning", recipes[::2]), ("held out", recipes[1::2])):
            copies = [Recipe(x.lessons, [copy]) for x in chosen for copy in recut(x.lessons[0])]
            flags = sum((skips(x, [analysed(taught, x.others[0])]) for x in copies), Counter[str]())
            print(f"  re-cut lessons, {part} ({len(copies)}): {_flags(flags)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lessons", type=int, nargs="+", default=[1, 3, 5])
    arguments = parser.parse_args()
    with threadpool_limits(1, "blas"):
        main(arguments.data, arguments.lessons)
