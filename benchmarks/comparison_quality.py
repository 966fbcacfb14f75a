"""How well Compare lines up two cooks' steps, on YouCook2's transcripts of one dish.

python benchmarks/comparison_quality.py DATA [--dishes 10]

Two true steps are taken to be the same if their captions are each other's likest, by word F1.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, islice, product
from pathlib import Path

from conceptree import analyze
from conceptree.activities.types import type_of
from conceptree.core.hierarchy import Analysis
from conceptree.datasets.collection import TrueSpan, read_items, read_truth
from conceptree.evaluation.wording import word_f1
from conceptree.video.comparison import compare

_ALIKE = 0.3  # the least word F1 of two true steps that are the same

Video = tuple[Analysis, Sequence[TrueSpan]]
Columns = Sequence[Sequence[object]]  # of each video's steps


def ways(analyses: Sequence[Analysis]) -> dict[str, Columns]:
    parts = min(len(analysis.concepts) for analysis in analyses)
    steps = [analysis.concepts for analysis in analyses]
    return {
        "Compare": [[x.step for x in row.timeline] for row in compare(analyses).recordings],
        "the same type": [[type_of(x.caption, "high") or x.caption for x in own] for own in steps],
        "the same place": [[n * parts // len(own) for n in range(len(own))] for own in steps],
    }


def count(first: Video, second: Video, columns: Columns) -> Counter[str]:
    """Of the same true steps and of the others: how many there are, and how many line up."""

    def column(video: Video, own: Sequence[object], true: TrueSpan) -> object:
        overlaps = [min(x.end, true.end) - max(x.start, true.start) for x in video[0].concepts]
        return own[overlaps.index(max(overlaps))] if max(overlaps) > 0 else None

    counts = Counter[str]()
    for ours, theirs in product(first[1], second[1]):
        likeness = word_f1(ours.text, theirs.text)
        rivals = [word_f1(ours.text, x.text) for x in second[1]]
        rivals += [word_f1(x.text, theirs.text) for x in first[1]]
        kind = "same" if likeness >= max(*rivals, _ALIKE) else "other"
        place = column(first, columns[0], ours)
        counts[kind] += 1
        counts[f"{kind} in line"] += place is not None and place == column(
            second, columns[1], theirs
        )
    return counts


def report(pairs: Sequence[Sequence[Video]]) -> None:
    totals: dict[str, Counter[str]] = {}
    for first, second in pairs:
        for way, columns in ways([first[0], second[0]]).items():
            totals.setdefault(way, Counter()).update(count(first, second, columns))
    for way, n in totals.items():
        print(
            f"{way}: {n['same in line']} of {n['same']} same steps line up, "
            f"and {n['other in line']} of {n['other']} pairs of others"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--dishes", type=int, default=10)
    arguments = parser.parse_args()
    folder = arguments.data / "youcook2"
    truth = read_truth(folder)
    items = sorted((x for x in read_items(folder) if x.subtitles), key=lambda x: x.group or "")
    dishes = (list(own)[:2] for _, own in groupby(items, key=lambda x: x.group))
    pairs = islice((own for own in dishes if len(own) == 2), arguments.dishes)
    report(
        [[(analyze(x.subtitles), truth[x.id].high) for x in own if x.subtitles] for own in pairs]
    )


if __name__ == "__main__":
    main()
