"""Write the first page's sample: the drawn pizza, narrated by a synthetic voice.

It needs `pip install piper-tts` and FFmpeg. The voice is Piper's, trained on LJ Speech, which is in
the public domain.
"""

import subprocess
import tempfile
import wave
from pathlib import Path

from huggingface_hub import hf_hub_download

from tests.browser import drawn_pizza

TARGET = Path(__file__).parents[2] / "frontend" / "src" / "library" / "pizza.webm"
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
SPOKEN = [
    "Put the dough on a floured board. Then we're going to roll it out nice and thin.",
    "Now I pour on half a cup of tomato sauce, and spread it with a spoon. No salt today.",
    "Next, grate 200 grams of mozzarella. Sprinkle the cheese all over the sauce.",
    "I lay the pepperoni on top, and add some basil. You could use mushrooms instead.",
    "The pizza goes into the oven. Bake it at 450 degrees for 12 minutes.",
    "Cut the pizza into slices, and serve it hot. Thanks for watching!",
]


def write_narration(path):
    from piper import PiperVoice

    hf_hub_download("rhasspy/piper-voices", f"{VOICE}.json")
    voice = PiperVoice.load(hf_hub_download("rhasspy/piper-voices", VOICE))
    second = 2 * voice.config.sample_rate  # bytes
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, voice.config.sample_rate, 0, "NONE", ""))
        for scene in SPOKEN:
            pause = bytes(second // 4 * 2)
            said = b"".join(pause + each.audio_int16_bytes for each in voice.synthesize(scene))
            sound.writeframes(said.ljust(drawn_pizza.SCENE_SECONDS * second, b"\0"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        clip, narration = Path(folder, "clip.webm"), Path(folder, "narration.wav")
        drawn_pizza.write_clip(clip, width=640, rate=6)
        write_narration(narration)
        inputs = ["-i", clip, "-i", narration]
        codecs = ["-c:v", "libvpx-vp9", "-crf", "42", "-b:v", "0", "-cpu-used", "5", "-b:a", "24k"]
        subprocess.run(["ffmpeg", "-y", "-v", "error", *inputs, *codecs, TARGET], check=True)
