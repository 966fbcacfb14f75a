"""Whisper through CTranslate2, converted from OpenAI's weights on first use."""

import math
import zlib
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptree.core.cores import cores
from conceptree.core.once import once
from conceptree.downloads.hub import model_folder
from conceptree.encoders.words import Word, whole_words
from conceptree.runtime.conversion import converted
from conceptree.runtime.gpu_fallback import opened
from conceptree.runtime.residency import turn_of, unloadable
from conceptree.runtime.rounding import in_8_bits

_FILES = ("config.json", "generation_config.json", "model.safetensors", "tokenizer.json",
          "tokenizer_config.json", "preprocessor_config.json", "added_tokens.json",
          "special_tokens_map.json", "vocab.json", "merges.txt", "normalizer.json")  # fmt: skip
# A token's mean surprise in nats, plus the probability that nobody speaks.
_MOST_DOUBT = 1.4
# For when a search gets stuck in a loop, which shows in how well its text compresses.
_OUT_OF_A_LOOP = {"beam_size": 3, "no_repeat_ngram_size": 4}
_MOST_REPETITIVE = 2.4


class Written(NamedTuple):
    words: list[Word]
    likelihood: float  # the log of a token's probability, on average


def size_for(setting: str) -> str:
    return "small" if setting == "auto" else setting


def workers() -> int:
    """How many pieces of sound are transcribed at once."""
    return min(cores(), 4)


@turn_of("whisper")
def languages(size: str, samples: NDArray[np.float32]) -> dict[str, float]:
    """Each language's code with its probability, for the first 30 seconds of sound at 16 kHz."""
    return dict(load(size).detect_language(samples)[2])


@turn_of("whisper")
def words(size: str, samples: NDArray[np.float32], language: str, persist: bool = True) -> Written:
    """What is said, less what Whisper only guesses. To `persist` is to try again after a loop."""
    transcribe = partial(
        load(size).transcribe,
        samples,
        language,
        temperature=0,  # sampling would give another transcript each time
        condition_on_previous_text=False,
        word_timestamps=True,
    )
    segments = list(transcribe(beam_size=1)[0])
    # One byte to a character: in UTF-8, any Hindi or Thai compresses as a loop does.
    text = bytes(ord(character) % 256 for segment in segments for character in segment.text)
    if len(text) >= _MOST_REPETITIVE * len(zlib.compress(text)):
        segments = list(transcribe(**_OUT_OF_A_LOOP)[0]) if persist else []
    kept = [x for x in segments if x.words and x.no_speech_prob - x.avg_logprob <= _MOST_DOUBT]
    found = whole_words(
        Word(start=word.start, end=word.end, text=word.word, probability=word.probability)
        for segment in kept
        for word in segment.words
    )
    scores = [segment.avg_logprob for segment in kept for _ in segment.tokens]
    return Written(found, fmean(scores) if scores else -math.inf)


@once
def folder(size: str) -> str:
    return converted(f"whisper-{size}-2", partial(_convert, size))


@unloadable
def load(size: str) -> Any:
    """A faster_whisper.WhisperModel, which `workers()` threads may use at once."""
    from faster_whisper import WhisperModel

    model = partial(WhisperModel, folder(size), num_workers=workers())

    def on_gpu() -> Any:
        tried = model("cuda", compute_type="float16")
        tried.detect_language(np.zeros(16000, np.float32))
        return tried

    on_cpu = partial(model, "cpu", compute_type="int8", cpu_threads=cores() // workers())
    return opened("whisper", on_gpu, on_cpu)


def _convert(size: str, target: str) -> None:
    from ctranslate2.converters import TransformersConverter

    class Converter(TransformersConverter):  # type: ignore[misc]
        def _load(self) -> Any:
            return in_8_bits(super()._load())

    source = str(model_folder(f"openai/whisper-{size}", _FILES))
    # Without a tokenizer.json beside the model, faster-whisper would fetch one.
    copied = ["tokenizer.json", "preprocessor_config.json"]
    Converter(source, copy_files=copied).convert(target)


def try_out(size: str) -> NDArray[np.float64]:
    """Run on a rising buzz, for each language's log-odds, which another device should repeat."""
    phase = np.cumsum(np.linspace(100, 200, 32000)) / 16000
    buzz = (phase % 1 - 0.5).astype(np.float32)
    words(size, buzz, "en")
    odds = np.log(np.clip([x for _, x in sorted(languages(size, buzz).items())], 1e-4, 1))
    return np.asarray(odds - odds.mean())
