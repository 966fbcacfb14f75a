"""A video's analysis beside the plain pipeline and PySceneDetect: time, memory and word error.

    python benchmarks/video_speed.py DATA [--seconds 300] [--only library,service,plain,scenedetect]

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
from typing import NamedTuple

import numpy as np
import psutil
from narrated import narrated_video
from service_load import ANALYSES, serving

from conceptree.core.hierarchy import TimedText
from conceptree.datasets.collection import read_items

WARM_UP_SECONDS = 121  # just long enough for the same size of Whisper
SHORT, OTHER_SHORT = "shorts/carnitas.webm", "shorts/onion_pasta.webm"  # 59 s, which OpenCV reads


class Inputs(NamedTuple):
    video: Path
    warm_up: Path
    data: Path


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


def run_library(inputs: Inputs) -> None:
    from conceptree.core.hierarchy import VideoAnalysis
    from conceptree.core.options import Options
    from conceptree.core.settings import Settings
    from conceptree.video.analysis import analyze_video

    video, warm_up, data = inputs
    drafts: list[VideoAnalysis] = []

    def on_draft(draft: VideoAnalysis) -> None:
        if not drafts:
            report("first draft", start, steps=len(draft.concepts))
        drafts.append(draft)

    with tempfile.TemporaryDirectory() as scratch:
        (models := Settings().cache_dir / "models").mkdir(parents=True, exist_ok=True)
        Path(scratch, "models").symlink_to(models)
        os.environ["CONCEPTREE_CACHE_DIR"] = scratch
        analyze_video(warm_up, Options(), source="")
        start = clocks()
        found = analyze_video(video, Options(), source="", on_draft=on_draft)
        heard = " ".join(line.text for line in found.transcript)
        report("library", start, steps=len(found.concepts), drafts=len(drafts), heard=heard)

        with timed("new detail"):
            analyze_video(video, Options(detail=2), source="")
        analyze_video(warm_up, Options(commentary="Boil water."), source="")
        recipe = "\n".join(read_items(data / "video/cooking")[0].commentary or [])
        with timed("new recipe"):
            analyze_video(video, Options(commentary=recipe), source="")
        with timed("cached, as a process") as more:
            command = [sys.executable, "-m", "conceptree_app", "analyze", str(video)]
            subprocess.run(command, capture_output=True, check=True)
            more["peak GB so far"] = None  # this process's memory would be counted with it


def run_service(inputs: Inputs) -> None:
    with serving() as client:

        def upload(video: Path) -> int:
            with video.open("rb") as file:
                analysis = client.post(ANALYSES, files={"file": file}).raise_for_status().json()
            while analysis["status"] in ("queued", "running"):
                time.sleep(0.25)
                analysis = client.get(f"{ANALYSES}/{analysis['id']}").json()
            if analysis["status"] != "done":
                raise SystemExit(analysis["error"])
            return len(analysis["result"]["concepts"])

        upload(inputs.warm_up)
        with timed("upload to done") as more:
            more["steps"] = upload(inputs.video)
        upload(inputs.data / OTHER_SHORT)
        with timed("a short, upload to done") as more:
            more["steps"] = upload(inputs.data / SHORT)


def run_plain(inputs: Inputs) -> None:
    import plain_pipeline as plain

    from conceptree.media.probe import probe
    from conceptree.observations.transcription import whisper_size

    plain.load_writer()
    said = [TimedText(start=0, end=2, text="Boil the water.")]
    plain.tree(plain.embed(plain.decode(inputs.warm_up)[:4]), said)
    for name, video in (("plain", inputs.video), ("a short, plain", inputs.data / SHORT)):
        transcribe = plain.Transcriber(whisper_size("auto", probe(video).length))
        with timed(name) as more:
            with timed(f"{name}: OpenCV"):
                frames = plain.decode(video)
            with timed(f"{name}: SigLIP"):
                embeddings = plain.embed(frames)
            with timed(f"{name}: Whisper"):
                lines = transcribe(video)
            with timed(f"{name}: the tree and its writer"):
                more["steps"] = len(plain.tree(embeddings, lines).concepts)
            if video == inputs.video:
                more["heard"] = " ".join(line.text for line in lines)


def run_scenedetect(inputs: Inputs) -> None:
    from scenedetect import ContentDetector, detect

    with timed("scenedetect") as more:
        more["shots"] = len(detect(str(inputs.video), ContentDetector()))


CONTENDERS = {
    "library": run_library,
    "service": run_service,
    "plain": run_plain,
    "scenedetect": run_scenedetect,
}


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
            rows.append({"peak GB so far": round(peak / 1e9, 2)} | json.loads(line))
    if child.returncode:
        raise SystemExit(f"{contender} failed")
    for row in rows:
        if "heard" in row:
            row["word error %"] = word_error(row.pop("heard"), said)
        figures = (f"{key} {value}" for key, value in row.items() if key != "name" and value)
        print(row["name"], *figures, sep=", ", flush=True)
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
    # Other words, or the writer would remember its answers.
    warm_up, _ = narrated_video(arguments.data, WARM_UP_SECONDS, arguments.videos, "train")
    if arguments.inside:
        CONTENDERS[arguments.inside](Inputs(video, warm_up, arguments.data))
        return

    wall: dict[str, float] = {}
    for contender in arguments.only.split(","):
        wall |= measure(contender, said)
    for one, other in (
        ("plain", "upload to done"),
        ("plain", "library"),
        ("a short, plain", "a short, upload to done"),
        ("first draft", "scenedetect"),
        ("new detail", "library"),
        ("new recipe", "library"),
        ("cached, as a process", "library"),
    ):
        if one in wall and other in wall:
            print(f"{one} / {other}: {wall[one] / wall[other]:.3g}")


if __name__ == "__main__":
    main()
