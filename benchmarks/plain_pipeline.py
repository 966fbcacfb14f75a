"""The obvious way to analyse a video, which Conceptree's speed is measured against."""

import subprocess
from pathlib import Path

import cv2
import numpy as np
import torch
from PIL import Image
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from conceptree.encoders import siglip

_WHISPER = "openai/whisper-base"
_RATE = 16_000
_BATCH = 16


def decode(video: Path) -> list[Image.Image]:
    """One frame a second, from OpenCV. Each is made small at once, to spare memory."""
    capture = cv2.VideoCapture(str(video))
    every, frames = round(capture.get(cv2.CAP_PROP_FPS)), []
    for number in range(int(capture.get(cv2.CAP_PROP_FRAME_COUNT))):
        found, pixels = capture.read()
        if found and number % every == 0:
            image = Image.fromarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB))
            frames.append(image.resize((siglip.SIDE, siglip.SIDE), Image.Resampling.BICUBIC))
    return frames


def embed(frames: list[Image.Image]) -> None:
    """SigLIP in transformers: on a CPU, in fp32."""
    for start in range(0, len(frames), _BATCH):
        siglip.embed_images(frames[start : start + _BATCH])


class Transcriber:
    """Whisper-base in transformers: greedy, one window after another."""

    def __init__(self) -> None:
        self.processor = WhisperProcessor.from_pretrained(_WHISPER)
        self.model = WhisperForConditionalGeneration.from_pretrained(_WHISPER).eval()

    def __call__(self, video: Path) -> str:
        command = ["ffmpeg", "-i", str(video), "-ac", "1", "-ar", str(_RATE), "-f", "f32le", "-"]
        sound = subprocess.run(command, capture_output=True, check=True).stdout
        inputs = self.processor(
            np.frombuffer(sound, np.float32),
            sampling_rate=_RATE,
            return_tensors="pt",
            truncation=False,
            padding="longest",
            return_attention_mask=True,
        )
        with torch.inference_mode():
            tokens = self.model.generate(**inputs, language="en", return_timestamps=True)
        return str(self.processor.batch_decode(tokens, skip_special_tokens=True)[0])
