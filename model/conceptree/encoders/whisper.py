"""Whisper through CTranslate2, converted from OpenAI's weights on first use."""

import logging
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from conceptree.encoders.download import model_folder
from conceptree.encoders.loading import cores, on_gpu, once, quiet_transformers
from conceptree.settings import Settings

_FILES = ("config.json", "generation_config.json", "model.safetensors", "tokenizer.json",
          "tokenizer_config.json", "preprocessor_config.json", "added_tokens.json",
          "special_tokens_map.json", "vocab.json", "merges.txt", "normalizer.json")  # fmt: skip


def workers() -> int:
    """How many pieces of sound are transcribed at once."""
    return min(cores(), 4)


@once
def load(size: str) -> Any:
    """A faster_whisper.WhisperModel, which `workers()` threads may call at once."""
    from faster_whisper import WhisperModel

    folder = str(_converted(size))
    if on_gpu():
        try:
            model = WhisperModel(folder, "cuda", compute_type="float16", num_workers=workers())
            model.detect_language(np.zeros(16000, np.float32))  # CUDA's libraries load only now
        except (RuntimeError, ValueError) as error:
            # CTranslate2 is built against its own CUDA version, which need not be torch's.
            logging.getLogger(__name__).warning("Whisper runs on the CPU: %s", error)
        else:
            return model
    threads = cores() // workers()
    return WhisperModel(
        folder, "cpu", compute_type="int8", cpu_threads=threads, num_workers=workers()
    )


def _converted(size: str) -> Path:
    folder = Settings().cache_dir / "models" / f"whisper-{size}-1"
    if folder.exists():
        return folder
    from ctranslate2.converters import TransformersConverter

    source = model_folder(f"openai/whisper-{size}", _FILES)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".partial-") as scratch:
        partial = Path(scratch) / folder.name
        # Without a tokenizer.json beside the model, faster-whisper would fetch one.
        converter = TransformersConverter(
            str(source), copy_files=["tokenizer.json", "preprocessor_config.json"]
        )
        with quiet_transformers():
            converter.convert(str(partial), quantization="float16")
        try:
            partial.rename(folder)
        except OSError:
            if not folder.exists():  # else another process got there first
                raise
    return folder
