"""How often search finds the right moment, and how often it rightly finds nothing.

python benchmarks/search_quality.py DATA
"""

import sys
from collections.abc import Mapping
from pathlib import Path

from search_questions import ANSWERED, UNANSWERED

from conceptree import analyze
from conceptree.core.hierarchy import Analysis
from conceptree.core.options import Options
from conceptree.observations.file import observe
from conceptree.search.frames import Frames
from conceptree.search.moments import Moment, find_moments
from conceptree.search.question import ask

Library = Mapping[str, tuple[Analysis, Frames | None]]
EARLY = 2.0  # seconds: a hit may land this much before its answer, and never after it


def hits(library: Library, text: str, picture: bool) -> list[tuple[str, Moment]]:
    question = ask(text, picture=picture)
    found = [(name, x) for name, seen in library.items() for x in find_moments(question, *seen)]
    return sorted(found, key=lambda hit: -hit[1].score)


def report(library: Library, part: slice, picture: bool) -> str:
    answered, unanswered = list(ANSWERED)[part], UNANSWERED[part]
    right = 0
    firsts = {text: x[0] for text in answered + unanswered if (x := hits(library, text, picture))}
    for text in answered + [text for text in unanswered if text in firsts]:
        name, first = firsts.get(text, ("", None))
        spans = ANSWERED.get(text, {}).get(name, [])
        if first and any(start - EARLY <= first.time <= end for start, end in spans):
            right += 1
        elif picture:
            print(f"  {text}", first and (name, round(first.time, 1), first.matched, first.text))
    found, false = (len(firsts.keys() & asked) for asked in (answered, unanswered))
    return (
        f"of {len(answered)} with an answer, {found} get a hit and {right} the right one first; "
        f"of {len(unanswered)} without, {false} get one"
    )


def main(data: Path) -> None:
    files = [*(data / "shorts").glob("*.webm"), *(data / "video" / "cooking").glob("*.m??")]
    library = {file.stem: (analyze(file), Frames.of(observe(file, Options()))) for file in files}
    for name, part in (("tuning", slice(40)), ("held out", slice(40, None))):
        print(f"{name}, words alone: {report(library, part, False)}")
        print(f"{name}, with the picture: {report(library, part, True)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
