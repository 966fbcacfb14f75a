"""The obvious way to analyse a video, which Conceptree's speed is measured against.

It runs SigLIP, Whisper-small and the writer in transformers and fp32, and our marker and tree
builder.
"""

import itertools
import subprocess
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from transformers import AutoTokenizer, WhisperForConditionalGeneration, WhisperProcessor

from conceptree.core.hierarchy import TimedText, VideoAnalysis
from conceptree.core.options import Options
from conceptree.downloads.hub import REVISIONS
from conceptree.encoders import siglip
from conceptree.observations.record import Observations
from conceptree.reading.own.adapter import Adapter, frozen
from conceptree.reading.own.writer import Answer, Writer
from conceptree.video.loading import shipped_model
from conceptree.video.tree import build_tree

_RATE = 16_000
_BATCH = 16


def decode(video: Path) -> list[Image.Image]:
    """One frame a second, from OpenCV. Each is made small at once, to spare memory."""
    capture = cv2.VideoCapture(str(video))
    every, frames = round(capture.get(cv2.CAP_PROP_FPS)), []
    for number in itertools.count():
        found, pixels = capture.read()
        if not found:
            break
        if number % every == 0:
            image = Image.fromarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB))
            frames.append(image.resize((siglip.SIDE, siglip.SIDE), Image.Resampling.BICUBIC))
    return frames


def embed(frames: list[Image.Image]) -> NDArray[np.float32]:
    starts = range(0, len(frames), _BATCH)
    return np.concatenate([siglip.embed_images(frames[at : at + _BATCH]) for at in starts])


class Transcriber:
    """Greedy, one window after another. It is told the language, and times no single word."""

    def __init__(self, size: str) -> None:
        name = f"openai/whisper-{size}"
        self.processor = WhisperProcessor.from_pretrained(name, revision=REVISIONS[name])
        self.model = WhisperForConditionalGeneration.from_pretrained(name, revision=REVISIONS[name])

    @torch.inference_mode()
    def __call__(self, video: Path) -> list[TimedText]:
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
        heard = self.model.generate(
            **inputs, language="en", return_timestamps=True, return_segments=True
        )
        return [
            TimedText(
                start=float(segment["start"]),
                end=float(segment["end"]),
                text=self.processor.decode(segment["tokens"], skip_special_tokens=True).strip(),
            )
            for segment in heard["segments"][0]
            if segment["end"] > segment["start"]
        ]


class PlainWriter(Writer):
    """Greedy, in batches."""

    def __init__(self, adapter: Adapter) -> None:
        super().__init__(adapter)
        self.tokenizer = AutoTokenizer.from_pretrained(adapter.source)
        self.t5 = frozen("T5ForConditionalGeneration", adapter.source)
        adapter.merge(self.t5)

    def _written(self, count: int, prompts: Sequence[str]) -> list[list[Answer]]:
        answers = []
        for at in range(0, len(prompts), _BATCH):
            asked = self.tokenizer(prompts[at : at + _BATCH], padding=True, return_tensors="pt")
            out = self.t5.generate(
                **asked, max_new_tokens=80, output_scores=True, return_dict_in_generate=True
            )
            logs = self.t5.compute_transition_scores(
                out.sequences, out.scores, normalize_logits=True
            )
            for tokens, scores in zip(out.sequences[:, 1:], logs, strict=True):
                text = self.tokenizer.decode(tokens, skip_special_tokens=True)
                own = scores[tokens != 0]
                answers.append([Answer(text, float(own.mean().exp()), float(own.sum().exp()))])
        return answers


def load_writer() -> None:
    model = shipped_model()
    assert model.reader
    model.own_reader.writer = PlainWriter(model.reader.writer)


def tree(embeddings: NDArray[np.float32], lines: list[TimedText]) -> VideoAnalysis:
    times = np.arange(0.5, len(embeddings), dtype=np.float64)
    seen = Observations(float(len(times)), times, embeddings, siglip.NAME, [], lines, "en")
    return build_tree(shipped_model(), seen, Options(), source="", checkpoint="")
