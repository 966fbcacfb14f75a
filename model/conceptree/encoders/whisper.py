"""Whisper through CTranslate2, converted from OpenAI's weights on first use."""

import zlib
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptree.core.cores import cores
from conceptree.core.hierarchy import TimedText
from conceptree.core.memory import give_back_memory
from conceptree.core.once import once
from conceptree.encoders.converted import converted, opened
from conceptree.encoders.download import model_folder

_FILES = ("config.json", "generation_config.json", "model.safetensors", "tokenizer.json",
          "tokenizer_config.json", "preprocessor_config.json", "added_tokens.json",
          "special_tokens_map.json", "vocab.json", "merges.txt", "normalizer.json")  # fmt: skip
_BEAMS = 3
# For when a search gets stuck in a loop, which shows in how well its text compresses.
_OUT_OF_A_LOOP = {"beam_size": _BEAMS, "no_repeat_ngram_size": 4}
_MOST_REPETITIVE = 2.4
_MOST_TOKENS = 224  # Whisper writes no more at once
# A token's mean surprise in nats, plus the probability that nobody speaks.
_MOST_DOUBT = 1.4


def workers() -> int:
    """How many pieces of sound are transcribed at once."""
    return min(cores(), 4)


class Hearing:
    """Up to 30 seconds of sound at 16 kHz, encoded once for its language, words and their times.

    faster-whisper's `transcribe` encodes it again for the language, and often for the last words.
    """

    def __init__(self, model: Any, samples: NDArray[np.float32]) -> None:
        from faster_whisper.audio import pad_or_trim

        features = model.feature_extractor(samples)[..., :-1]
        self._model, self._frames = model, features.shape[-1]
        self._encoded = model.encode(pad_or_trim(features))

    def languages(self) -> dict[str, float]:
        """Each language's code, with its probability."""
        (found,) = self._model.model.detect_language(self._encoded)
        return {token.strip("<|>"): probability for token, probability in found}

    def words(self, language: str, hint: str = "") -> list[TimedText] | None:
        """Each with the space that goes before it, and no words where Whisper is only guessing.

        None if they are more than it can write at once. A `hint` has words to expect, and brings
        a wider search.
        """
        from faster_whisper.tokenizer import Tokenizer

        tokenizer = Tokenizer(self._model.hf_tokenizer, True, "transcribe", language)
        expected = [tokenizer.sot_prev, *tokenizer.encode(f" {hint}")] if hint else []
        prompt = [*expected, *tokenizer.sot_sequence, tokenizer.no_timestamps]
        for search in ({"beam_size": _BEAMS} if hint else {"beam_size": 1}, _OUT_OF_A_LOOP):
            (result,) = self._model.model.generate(
                self._encoded, [prompt], return_scores=True, return_no_speech_prob=True, **search
            )
            tokens = [token for token in result.sequences_ids[0] if token < tokenizer.eot]
            # One byte to a character: in UTF-8, any Hindi or Thai compresses as a loop does.
            text = bytes(ord(character) % 256 for character in tokenizer.decode(tokens))
            if len(text) < _MOST_REPETITIVE * len(zlib.compress(text)):
                break
        if len(tokens) >= _MOST_TOKENS - 1:
            return None
        doubt = -result.scores[0] + result.no_speech_prob
        if not tokens or doubt > _MOST_DOUBT:
            return []
        (aligned,) = self._model.find_alignment(tokenizer, [tokens], self._encoded, self._frames)
        return [TimedText(start=w["start"], end=w["end"], text=w["word"]) for w in aligned]


@once
def load(size: str) -> Any:
    """A faster_whisper.WhisperModel, which `workers()` threads may use at once. See apart.py."""
    from faster_whisper import WhisperModel

    folder = converted(f"whisper-{size}-1", partial(_convert, size))
    model = partial(WhisperModel, folder, num_workers=workers())

    def on_gpu() -> Any:
        tried = model("cuda", compute_type="float16")
        tried.detect_language(np.zeros(16000, np.float32))
        return tried

    on_cpu = partial(model, "cpu", compute_type="int8", cpu_threads=cores() // workers())
    loaded = opened("whisper", on_gpu, on_cpu)
    give_back_memory()  # the weights as they were before rounding
    return loaded


def _convert(size: str, folder: str) -> None:
    from ctranslate2.converters import TransformersConverter

    source = str(model_folder(f"openai/whisper-{size}", _FILES))
    # Without a tokenizer.json beside the model, faster-whisper would fetch one.
    copied = ["tokenizer.json", "preprocessor_config.json"]
    TransformersConverter(source, copy_files=copied).convert(folder, quantization="float16")


def try_out(size: str) -> NDArray[np.float64]:
    """Run on a rising buzz, for each language's log-odds, which another device should repeat."""
    phase = np.cumsum(np.linspace(100, 200, 32000)) / 16000
    hearing = Hearing(load(size), (phase % 1 - 0.5).astype(np.float32))
    hearing.words("en")
    odds = np.log(np.clip([chance for _, chance in sorted(hearing.languages().items())], 1e-4, 1))
    return np.asarray(odds - odds.mean())
