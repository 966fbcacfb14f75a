"""Word error and processor time of each way to hear the narrated shorts, alone and joined.

    python benchmarks/hearing.py DATA [--only auto,small,base,peer] [--joined]

The transcripts that it is scored against are other recognisers', and have errors of their own.
`peer` is faster-whisper as people run it. The others are values of CONCEPTREE_WHISPER_SIZE.
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from video_speed import peer_model, word_error

from conceptree.datasets.collection import read_items
from conceptree.media.isolation import in_child
from conceptree.media.probe import probe
from conceptree.media.sound import RATE, Samples, mono_pieces
from conceptree.observations.listener import Listener
from conceptree.observations.transcription import hear
from conceptree.observations.voice import passages


def sound_of(video: Path) -> Samples:
    media = probe(video)
    assert media.sound
    return np.concatenate(list(in_child(mono_pieces, video, media, media.sound.track)))


def recogniser(name: str) -> Callable[[Samples], str]:
    if name == "peer":
        model = peer_model()
        return lambda sound: "".join(x.text for x in model.transcribe(sound, vad_filter=True)[0])

    def ours(sound: Samples) -> str:
        pieces = np.array_split(sound, len(sound) // (5 * RATE))
        heard = hear(passages(pieces), Listener(name, None), lambda second: None)
        return "".join(word.text for word in heard.words)

    return ours


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default="auto,small,base,peer")
    parser.add_argument("--joined", action="store_true", help="as one long video")
    arguments = parser.parse_args()
    lines = (arguments.data / "shorts/told.jsonl").read_text("utf-8").splitlines()
    said = {told["id"]: told["transcript"] for told in map(json.loads, lines)}
    videos = {item.id: item.video for item in read_items(arguments.data / "shorts") if item.video}
    sounds = [sound_of(videos[name]) for name in said]
    minutes = sum(map(len, sounds)) / RATE / 60
    for name in arguments.only.split(","):
        transcribe = recogniser(name)
        transcribe(sounds[0][: 5 * RATE])  # loads the model
        start = time.process_time()
        heard = [transcribe(x) for x in ([np.concatenate(sounds)] if arguments.joined else sounds)]
        seconds = (time.process_time() - start) / minutes
        error = word_error(" ".join(heard), " ".join(said.values()))
        print(f"{name}: word error {error}%, {seconds:.1f} processor seconds a minute", flush=True)


if __name__ == "__main__":
    main()
