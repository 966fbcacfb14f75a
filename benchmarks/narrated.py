"""The benchmarks' long videos: a clip looped at 720p under espeak-ng, and real shorts joined."""

import subprocess
import tempfile
import wave
from collections.abc import Iterator
from pathlib import Path

from conceptree.datasets.collection import read_items
from conceptree.media.subtitles import read_subtitles

_RATE = 22_050  # espeak-ng's, in 16-bit mono


def narrated_video(
    data: Path, seconds: int, folder: Path, split: str = "validation"
) -> tuple[Path, str]:
    """The video and the words spoken in it. Both are kept in `folder` for the next run."""
    folder.mkdir(parents=True, exist_ok=True)
    video, words = folder / f"{split}-{seconds}.mp4", folder / f"{split}-{seconds}.txt"
    if not words.exists():
        clip = folder / "720p.mp4"
        if not clip.exists():
            source = data / "video/cooking/pizza_bread.mp4"
            _ffmpeg("-i", source, "-vf", "scale=1280:720,fps=30", "-preset", "veryfast", clip)
        with tempfile.TemporaryDirectory() as scratch:
            sound = Path(scratch) / "narration.wav"
            spoken = _narrate(_lines(data, split), seconds, sound)
            inputs = ("-stream_loop", "-1", "-i", clip, "-i", sound)
            _ffmpeg(*inputs, "-t", seconds, "-c:v", "copy", "-aac_coder", "fast", video)
        words.write_text(" ".join(spoken), "utf-8")
    return video, words.read_text("utf-8")


def joined_video(shorts: list[Path], folder: Path) -> Path:
    """One after another, at 360 by 640."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (video := folder / f"joined-{len(shorts)}.mp4").exists():
        count = range(len(shorts))
        graph = "".join(f"[{n}:v]scale=360:640,setsar=1,fps=30[v{n}];" for n in count)
        graph += "".join(f"[v{n}][{n}:a]" for n in count) + f"concat={len(shorts)}:v=1:a=1"
        inputs = [argument for short in shorts for argument in ("-i", short)]
        partial = video.with_stem("partial")
        _ffmpeg(*inputs, "-filter_complex", graph, "-preset", "veryfast", partial)
        partial.replace(video)
    return video


def _lines(data: Path, split: str) -> Iterator[str]:
    for item in read_items(data / "youcook2", split):
        if item.subtitles:
            yield from (_joined(line.text) for line in read_subtitles(item.subtitles))


def _joined(text: str) -> str:
    """The transcripts split contractions, as in "do n't"."""
    return text.replace(" '", "'").replace(" n't", "n't")


def _narrate(lines: Iterator[str], seconds: int, target: Path) -> list[str]:
    """One line straight after another: there is no silence for voice detection to skip."""
    spoken = []
    with wave.open(str(target), "wb") as sound:
        sound.setparams((1, 2, _RATE, 0, "NONE", ""))
        for line in lines:
            command = ["espeak-ng", "-v", "en-us", "-s", "160", "--stdout", "--stdin"]
            wav = subprocess.run(command, input=line.encode(), capture_output=True, check=True)
            samples = wav.stdout[44:]
            room = seconds * _RATE - sound.tell()
            if len(samples) // 2 <= room:
                sound.writeframes(samples)
                spoken.append(line)
            elif room < 2 * _RATE:
                break
        sound.writeframes(bytes(2 * (seconds * _RATE - sound.tell())))
    return spoken


def _ffmpeg(*arguments: object) -> None:
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-y", *map(str, arguments)], check=True)
