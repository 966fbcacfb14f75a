"""A video's analysis beside the plain pipeline and PySceneDetect: time, memory and word error.

    python benchmarks/video_speed.py DATA [--seconds 300] [--only conceptree,scenedetect,plain]

Each runs in a process of its own, on the CPU, with its models loaded and its cache empty.
Processor time and memory include child processes. Needs ffmpeg, espeak-ng, psutil and scenedetect.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import psutil
from narrated import narrated_video

from conceptree.datasets.collection import read_items

WARM_UP_SECONDS = 31  # just more than Whisper hears at once


def family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


def clocks() -> tuple[float, float]:
    """Seconds on the wall, and on the processor."""
    return time.perf_counter(), sum(sum(p.cpu_times()[:4]) for p in family(psutil.Process()))


def report(name: str, since: tuple[float, float], **more: object) -> None:
    wall, cpu = np.subtract(clocks(), since).round(2).tolist()
    print(json.dumps({"name": name, "wall": wall, "cpu": cpu, **more}), flush=True)


@contextmanager
def timed(name: str) -> Iterator[dict[str, object]]:
    more: dict[str, object] = {}
    start = clocks()
    yield more
    report(name, start, **more)


def run_conceptree(video: Path, warm_up: Path, data: Path) -> None:
    from conceptree.core.cache import FolderCache
    from conceptree.core.hierarchy import VideoAnalysis
    from conceptree.core.options import Options
    from conceptree.video.analysis import analyze_video

    drafts: list[VideoAnalysis] = []

    def on_draft(draft: VideoAnalysis) -> None:
        if not drafts:
            report("first draft", start, steps=len(draft.concepts))
        drafts.append(draft)

    with tempfile.TemporaryDirectory() as scratch:
        cache, other = FolderCache(Path(scratch, "timed")), FolderCache(Path(scratch, "warm"))
        analyze_video(warm_up, Options(), source="", cache=other)
        start = clocks()
        found = analyze_video(video, Options(), source="", cache=cache, on_draft=on_draft)
        heard = " ".join(line.text for line in found.transcript)
        report("conceptree", start, steps=len(found.concepts), drafts=len(drafts), heard=heard)

        with timed("new detail"):
            analyze_video(video, Options(detail=2), source="", cache=cache)
        analyze_video(warm_up, Options(commentary="Boil water."), source="", cache=other)
        recipe = "\n".join(read_items(data / "video/cooking")[0].commentary or [])
        with timed("new recipe"):
            analyze_video(video, Options(commentary=recipe), source="", cache=cache)


def run_scenedetect(video: Path, warm_up: Path, data: Path) -> None:
    from scenedetect import ContentDetector, detect

    with timed("scenedetect") as more:
        more["shots"] = len(detect(str(video), ContentDetector()))


def run_plain(video: Path, warm_up: Path, data: Path) -> None:
    import plain_pipeline

    transcribe = plain_pipeline.Transcriber()
    plain_pipeline.embed(plain_pipeline.decode(warm_up)[:1])
    with timed("plain") as more:
        with timed("plain: OpenCV"):
            frames = plain_pipeline.decode(video)
        with timed("plain: SigLIP"):
            plain_pipeline.embed(frames)
        with timed("plain: Whisper"):
            more["heard"] = transcribe(video)


CONTENDERS = {"conceptree": run_conceptree, "scenedetect": run_scenedetect, "plain": run_plain}


def word_error(heard: str, said: str) -> float:
    """Edit distance in words, as a percentage of those said, after Whisper's own normalizer."""
    from transformers.models.whisper.english_normalizer import EnglishTextNormalizer

    found, true = (EnglishTextNormalizer({})(text).split() for text in (heard, said))
    row = steps = np.arange(len(found) + 1)
    for word in true:
        replaced = row[:-1] + (np.array(found) != word)
        row = np.concatenate([[row[0] + 1], np.minimum(replaced, row[1:] + 1)])
        row = np.minimum.accumulate(row - steps) + steps
    return round(100 * float(row[-1]) / len(true), 1)


def measure(contender: str, said: str) -> dict[str, float]:
    """Run one contender, print its rows, and return their wall times."""
    command = [sys.executable, __file__, *sys.argv[1:], "--inside", contender]
    environment = os.environ | {"CONCEPTREE_DEVICE": "cpu"}
    peak, rows = 0, []
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as child:

        def watch_memory() -> None:
            nonlocal peak
            while child.poll() is None:
                with suppress(psutil.Error):
                    members = family(psutil.Process(child.pid))
                    # A child that has not yet left its fork would count the parent twice.
                    own = [p for p in members[1:] if p.cmdline() != members[0].cmdline()]
                    peak = max(peak, sum(p.memory_info().rss for p in (members[0], *own)))
                time.sleep(0.1)

        threading.Thread(target=watch_memory, daemon=True).start()
        for line in child.stdout or []:
            rows.append(json.loads(line) | {"peak GB so far": round(peak / 1e9, 2)})
    if child.returncode:
        raise SystemExit(f"{contender} failed")
    for row in rows:
        if "heard" in row:
            row["word error %"] = word_error(row.pop("heard"), said)
        print(", ".join(f"{key} {value}" for key, value in row.items()).removeprefix("name "))
    return {row["name"]: row["wall"] for row in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--only", default=",".join(CONTENDERS))
    parser.add_argument("--videos", type=Path, default=Path(tempfile.gettempdir(), "narrated"))
    parser.add_argument("--inside", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    video, said = narrated_video(arguments.data, arguments.seconds, arguments.videos)
    warm_up, _ = narrated_video(arguments.data, WARM_UP_SECONDS, arguments.videos)
    if arguments.inside:
        CONTENDERS[arguments.inside](video, warm_up, arguments.data)
        return

    wall: dict[str, float] = {}
    for contender in arguments.only.split(","):
        wall |= measure(contender, said)
    for one, other in (
        ("plain", "conceptree"),
        ("first draft", "scenedetect"),
        ("new detail", "conceptree"),
        ("new recipe", "conceptree"),
    ):
        if one in wall and other in wall:
            print(f"{one} / {other}: {wall[one] / wall[other]:.3g}")


if __name__ == "__main__":
    main()
