"""Whether captions that mean the same have one type, and how many steps recur across videos.

python benchmarks/type_quality.py [--pairs PAIRS.jsonl] [--labels LABELS.jsonl...]
"""

import argparse
import json
import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from conceptree.activities.names import name_key
from conceptree.activities.types import type_of

OWN_PAIRS = Path(__file__).parent.parent / "model" / "types" / "pairs.txt"
VIDEOS = 80
TYPERS: dict[str, Callable[[str], str]] = {
    "types": lambda caption: type_of(caption, "high"),
    "the same words": name_key,
}


def report_pairs(name: str, pairs: Sequence[tuple[str, str, bool]]) -> None:
    told = Counter(same for _, _, same in pairs)
    for method, typer in TYPERS.items():
        joined = Counter(same for a, b, same in pairs if typer(a) == typer(b) != "")
        print(
            f"{name}, {method}: {joined[True]} of {told[True]} like pairs have one type, "
            f"and {joined[False]} of {told[False]} unlike ones"
        )


def report_steps(videos: Sequence[Sequence[str]]) -> None:
    for method, typer in TYPERS.items():
        typed = [[typer(title) for title in titles] for titles in videos]
        holders = Counter(kind for kinds in typed for kind in set(kinds) if kind)
        steps = [kind for kinds in typed for kind in kinds]
        recurring = sum(holders[kind] > 1 for kind in steps) / len(steps)
        largest, size = Counter(filter(None, steps)).most_common(1)[0]
        print(
            f"{len(steps)} steps of {len(videos)} videos, {method}: {recurring:.1%} recur; "
            f"the largest type, {largest}, has {size / len(steps):.1%}"
        )


def report_speed(captions: Sequence[str]) -> None:
    type_of("load the model", "high")
    start = time.process_time()
    for caption in captions:
        type_of(caption, "high")
    print(f"{1000 * (time.process_time() - start) / len(captions):.2f} ms a caption")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=Path, help='lines of {"a", "b", "same"}')
    parser.add_argument("--labels", type=Path, nargs="+", default=[], help="outlined transcripts")
    arguments = parser.parse_args()
    own = [re.split(" ([=/]) ", line) for line in OWN_PAIRS.read_text("utf-8").splitlines()]
    report_speed([caption for a, _, b in own for caption in (a, b)])
    report_pairs(OWN_PAIRS.name, [(a, b, sign == "=") for a, sign, b in own])
    if arguments.pairs:
        rows = map(json.loads, arguments.pairs.read_text("utf-8").splitlines())
        report_pairs(arguments.pairs.name, [(x["a"], x["b"], x["same"]) for x in rows])
    videos: dict[str, list[str]] = {}
    for file in arguments.labels:
        for row in map(json.loads, file.read_text("utf-8").splitlines()):
            if row["split"] == "validation":
                titles = (label[3] for label in row["labels"] if label[0] == "step")
                videos.setdefault(row["id"], []).extend(titles)
    if videos:
        report_steps(list(videos.values())[:VIDEOS])


if __name__ == "__main__":
    main()
