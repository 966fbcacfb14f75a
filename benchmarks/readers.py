"""Whether each reader of text takes linear time on long runs of what it treats specially.

    python benchmarks/readers.py [--full] [READER...]

Each run is read at one size and at four times that size. A linear reader then takes 4 times as
long, and a quadratic one 16 times. With --full, the larger size is the reader's limit.
"""

import argparse
import io
import json
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pysubs2.exceptions import Pysubs2Error

from conceptree.cooking.recipe import read_recipe
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import Concept, VideoAnalysis
from conceptree.core.settings import Settings
from conceptree.core.text import decode_text
from conceptree.datasets.spans import read_spans
from conceptree.media.cues import spoken_lines
from conceptree.media.subtitles import other_cues, read_subtitles
from conceptree_app.store.concept_types.type_names import TypeNames
from conceptree_app.store.editing.edits import MOST_CONCEPTS, EditedConcept, apply_edits

QUICK_BYTES = 80_000
MOST_RATIO = 9
NOISE_SECONDS = 0.05
CUE = "1\n00:00:01,000 --> 00:00:02,000\n"
ASS = (
    "[Script Info]\nScriptType: v4.00+\n[V4+ Styles]\n[Events]\n"
    "Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,"
)
MARKS = [*' \t\r\n<>{}[]()*#-.,:;&"\\/|1a♪', "\x1b[", " \n", "a\n", "1\n", "1 ", "1:", "1,"]
TAGS = ["<a", "<rt", "{\\", "&#1", "-->", "\nNOTE ", "[1]", "{1}", "\\N"]


class Reader(NamedTuple):
    read: Callable[[str], object]
    limit: int
    templates: list[str]  # a run takes the place of each @
    runs: list[str]


def from_file(read: Callable[[Path], object]) -> Callable[[str], object]:
    def write_and_read(text: str) -> object:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "input").write_bytes(text.encode())
            return read(path)

    return write_and_read


def save_twice(text: str) -> object:
    """Save a step of one caption for each character, and then again under new ids."""
    step = {"caption": "stir", "caption_source": "generated", "confidence": 1, "concept_type": ""}
    whole = Concept.model_validate(step | {"id": "all", "start": 0, "end": len(text)})
    model = VideoAnalysis(source="", checkpoint="", length=len(text), concepts=[whole])
    saved: list[Concept] = []
    for prefix in ("a" * 90, "b"):
        sent = [
            EditedConcept(id=f"{prefix}{at}", start=at, end=at + 1, caption="stir")
            for at in range(len(text))
        ]
        saved = apply_edits(
            sent, model=model, saved=saved, names=TypeNames({}, []), frames=None
        ).concepts
    return saved


def readers() -> dict[str, Reader]:
    text, subtitles = Settings().max_text_bytes, Settings().max_subtitle_bytes
    rolling = f"{CUE}@b\n\n{CUE}c\n@"
    return {
        "text": Reader(lambda run: decode_text(run.encode()), subtitles, ["@é"], MARKS),
        "subtitles": Reader(
            from_file(read_subtitles),
            subtitles,
            [f"{CUE}a@b", rolling, f"1@b\n{CUE}a"],
            [*MARKS, *TAGS, f"{CUE}a\n\n"],
        ),
        "other subtitles": Reader(
            lambda run: spoken_lines(other_cues(io.BytesIO(), run)),
            subtitles,
            ["@b", f"{ASS}a@b", "{1}{1}25\n{1}{2}a@b", "[1][2]a@b"],
            [*MARKS, *TAGS],
        ),
        "recipe": Reader(
            read_recipe,
            text,
            ["@b", "1. a@b", "Ingredients\n@a\n@", "Ingredients:@1. a\n@"],
            [*MARKS, "tsp. ", "step ", "1. a\n", "2. ", "。", "Method\n"],
        ),
        "numbered line": Reader(
            lambda run: read_recipe(" ".join(f"{n + 1}. a" for n in range(len(run) // 10))),
            text,
            ["@"],
            ["a"],
        ),
        "spans": Reader(
            from_file(read_spans),
            subtitles,
            ["a@b", "1,2,@b", "start,end\n@", f"{json.dumps([[1, 2]])}@1"],
            [*MARKS, "1,2\n", "[[1,2]]", "_start"],
        ),
        "edits": Reader(save_twice, MOST_CONCEPTS // 2, ["@"], ["a"]),
    }


def seconds(reader: Reader, template: str, run: str, size: int) -> float:
    repeats = (size - len(template)) // len(run.encode()) // template.count("@")
    text = template.replace("@", run * repeats)
    started = time.process_time()
    with suppress(ConceptreeError, Pysubs2Error):
        reader.read(text)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="READER")
    parser.add_argument("--full", action="store_true")
    arguments = parser.parse_args()
    failed = False
    for name, reader in readers().items():
        if arguments.names and name not in arguments.names:
            continue
        size = reader.limit if arguments.full else min(reader.limit, QUICK_BYTES)
        cases = [(template, run) for template in reader.templates for run in reader.runs]
        worst = slowest = 0.0
        for template, run in cases:
            short, long = (seconds(reader, template, run, part) for part in (size // 4, size))
            ratio = long / max(short, NOISE_SECONDS / 4)
            worst, slowest = max(worst, ratio), max(slowest, long)
            if ratio > MOST_RATIO:
                failed = True
                print(f"  {run!r} in {template[-20:]!r}: {ratio:.1f} times as long", flush=True)
        print(
            f"{name}: {len(cases)} runs of size {size:,}, worst ratio {worst:.1f}, "
            f"slowest {slowest:.2f} s",
            flush=True,
        )
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
