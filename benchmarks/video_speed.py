"""A video's analysis beside faster-whisper, the plain pipeline and PySceneDetect.

    python benchmarks/video_speed.py DATA [--seconds 300] [--only shorts,peer,library,service,...]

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
from typing import Any, NamedTuple

import numpy as np
import psutil
from narrated import joined_video, narrated_video
from serving import ANALYSES, clocks, family, scratch_folders, serving

from conceptree.core.hierarchy import TimedText
from conceptree.datasets.collection import read_items

WARM_UP_SECONDS = 45  # long enough for drafts
SHORT, OTHER_SHORT = "shorts/carnitas.webm", "shorts/onion_pasta.webm"  # 59 s, which OpenCV reads
SIX_SHORTS = ("eggs_with_tomato.webm", "prime_rib.webm", "ramen.webm", "sausage_rice.webm",
              "korean_beef.mp4", "smash_burger.mp4")  # fmt: skip


class Inputs(NamedTuple):
    """Each video is made when it is first asked for, and kept in `folder`."""

    data: Path
    seconds: int
    folder: Path

    @property
    def video(self) -> Path:
        return narrated_video(*self)[0]

    @property
    def warm_up(self) -> Path:
        """Other words, or the writer would remember its answers."""
        return narrated_video(self.data, WARM_UP_SECONDS, self.folder, "train")[0]

    @property
    def real_speech(self) -> dict[str, Path]:
        six = joined_video([self.data / "shorts" / name for name in SIX_SHORTS], self.folder)
        return {"a short": self.data / SHORT, "six shorts": six}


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
    from conceptree.video.analysis import analyze_video

    video, warm_up, data = inputs.video, inputs.warm_up, inputs.data
    drafts: list[VideoAnalysis] = []

    def on_draft(draft: VideoAnalysis) -> None:
        if not drafts:
            report("first draft", start, steps=len(draft.concepts))
        drafts.append(draft)

    with scratch_folders():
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


def time_uploads(warm_up: Path, videos: dict[str, Path]) -> None:
    with scratch_folders() as folder, serving(folder) as client:

        def upload(video: Path) -> int:
            with video.open("rb") as file:
                analysis = client.post(ANALYSES, files={"file": file}).raise_for_status().json()
            while analysis["status"] in ("queued", "running"):
                time.sleep(0.25)
                analysis = client.get(f"{ANALYSES}/{analysis['id']}").json()
            if analysis["status"] != "done":
                raise SystemExit(analysis["error"])
            return len(analysis["result"]["concepts"])

        upload(warm_up)
        for name, video in videos.items():
            with timed(name) as more:
                more["steps"] = upload(video)


def run_service(inputs: Inputs) -> None:
    time_uploads(inputs.warm_up, {"upload to done": inputs.video})


def run_shorts(inputs: Inputs) -> None:
    videos = {f"{name}, upload to done": video for name, video in inputs.real_speech.items()}
    time_uploads(inputs.data / OTHER_SHORT, videos)


def peer_model() -> Any:
    """What people run for the bare words: faster-whisper's small model in 8 bits."""
    from faster_whisper import WhisperModel

    from conceptree.core.cores import cores
    from conceptree.encoders import whisper

    return WhisperModel(whisper.folder("small"), "cpu", compute_type="int8", cpu_threads=cores())


def run_peer(inputs: Inputs) -> None:
    model = peer_model()
    model.detect_language(np.zeros(16000, np.float32))
    for name, video in inputs.real_speech.items():
        with timed(f"{name}, peer"):
            list(model.transcribe(str(video), vad_filter=True)[0])


def run_plain(inputs: Inputs) -> None:
    import plain_pipeline as plain

    plain.load_writer()
    transcribe = plain.Transcriber("small")
    said = [TimedText(start=0, end=2, text="Boil the water.")]
    plain.tree(plain.embed(plain.decode(inputs.warm_up)[:4]), said)
    for name, video in (("plain", inputs.video), ("a short, plain", inputs.data / SHORT)):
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

    video = inputs.video
    with timed("scenedetect") as more:
        more["shots"] = len(detect(str(video), ContentDetector()))


CONTENDERS = {
    "shorts": run_shorts,
    "peer": run_peer,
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


def resident_bytes(processes: list[psutil.Process]) -> int:
    """A library that several of them share counts once for each."""
    # A child that has not yet left its fork would count its parent twice.
    own = [x for x in processes if (parent := x.parent()) and x.cmdline() != parent.cmdline()]
    return sum(process.memory_info().rss for process in own)


def measure(contender: str, inputs: Inputs) -> dict[str, float]:
    """Run one contender, print its rows, and return their wall times."""
    command = [sys.executable, __file__, *sys.argv[1:], "--inside", contender]
    environment = os.environ | {"CONCEPTREE_DEVICE": "cpu"}
    peak, rows = 0, []
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as child:

        def watch_memory() -> None:
            nonlocal peak
            while child.poll() is None:
                with suppress(psutil.Error):
                    client = contender in ("shorts", "service")  # which is no part of the server
                    peak = max(peak, resident_bytes(family(psutil.Process(child.pid))[client:]))
                time.sleep(0.1)

        threading.Thread(target=watch_memory, daemon=True).start()
        for line in child.stdout or []:
            rows.append({"peak GB so far": round(peak / 1e9, 2)} | json.loads(line))
    if child.returncode:
        raise SystemExit(f"{contender} failed")
    for row in rows:
        if "heard" in row:
            row["word error %"] = word_error(row.pop("heard"), narrated_video(*inputs)[1])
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
    inputs = Inputs(arguments.data, arguments.seconds, arguments.videos)
    if arguments.inside:
        CONTENDERS[arguments.inside](inputs)
        return

    wall: dict[str, float] = {}
    for contender in arguments.only.split(","):
        wall |= measure(contender, inputs)
    for one, other in (
        ("a short, peer", "a short, upload to done"),
        ("six shorts, peer", "six shorts, upload to done"),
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
