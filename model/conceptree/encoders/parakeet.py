"""NVIDIA's Parakeet TDT in ONNX Runtime: speech in 25 European languages, with each word's time."""

import shutil
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from conceptree.core.once import once
from conceptree.downloads.hub import model_folder
from conceptree.encoders.words import Word, whole_words
from conceptree.runtime.conversion import converted
from conceptree.runtime.residency import turn_of, unloadable
from conceptree.runtime.sessions import cpu_session, run_and_release

NAME = "nvidia/parakeet-tdt-0.6b-v3"
LANGUAGES = frozenset(
    {"bg", "cs", "da", "de", "el", "en", "es", "et", "fi", "fr", "hr", "hu", "it", "lt", "lv", "mt",
     "nl", "pl", "pt", "ro", "ru", "sk", "sl", "sv", "uk"}
)  # fmt: skip
MELS, WIDTH, JOINT = 128, 1024, 640
_RATE, _HOP, _WINDOW, _FFT = 16_000, 160, 400, 512
_HOPS_A_FRAME, _HEADS = 8, 8
_FRAME = _HOPS_A_FRAME * _HOP / _RATE  # seconds
_BLANK = 8192  # the last token. After it come the logits of moving on by 0 to 4 frames.
_MOST_TOKENS_A_FRAME = 10


class _Model(NamedTuple):
    encoder: Any
    step: Any
    tokenizer: Any
    filters: NDArray[np.float32]  # (frequencies, MELS)


@turn_of("parakeet")
def words(samples: NDArray[np.float32]) -> list[Word]:
    """What is said in sound at 16 kHz, decoded greedily. Threads may call it at once."""
    model = load()
    frames = _encoded(model, samples)
    found: list[Word] = []
    last, state = _BLANK, np.zeros((4, JOINT), np.float32)
    at = written_here = 0
    while at < len(frames):
        given = {"frame": frames[at], "token": np.array([last], np.int64), "state": state}
        (logits,), after = model.step.run(None, given)
        token, move = int(logits[: _BLANK + 1].argmax()), int(logits[_BLANK + 1 :].argmax())
        if token != _BLANK:
            last, state, written_here = token, after, written_here + 1
            text = model.tokenizer.id_to_token(token).replace("▁", " ")
            probability = float(softmax(logits[: _BLANK + 1])[token])
            if not text.startswith("<"):  # <unk>, for a sign that it cannot write
                start, end = at * _FRAME, (at + max(move, 1)) * _FRAME
                found.append(Word(start=start, end=end, text=text, probability=probability))
        if move or token == _BLANK or written_here == _MOST_TOKENS_A_FRAME:
            at, written_here = at + max(move, 1), 0
    return whole_words(found)


def _encoded(model: _Model, samples: NDArray[np.float32]) -> NDArray[np.float32]:
    """(frames, JOINT)."""
    mels = _log_mels(samples, model.filters)
    count = -(-len(mels) // _HOPS_A_FRAME)
    angles = np.outer(np.arange(count - 1, -count, -1), 1e4 ** -(np.arange(0, WIDTH, 2) / WIDTH))
    distances = np.stack([np.sin(angles), np.cos(angles)], -1).reshape(1, -1, WIDTH)
    places = np.arange(count, dtype=np.int64)
    given = {
        "mels": mels[None, None],
        "distances": distances.astype(np.float32),
        "distance_of": np.tile(count - 1 - places[:, None] + places, (1, _HEADS, 1, 1)),
    }
    return np.asarray(run_and_release(model.encoder, given)[0][0])


def _log_mels(samples: NDArray[np.float32], filters: NDArray[np.float32]) -> NDArray[np.float32]:
    """(hops, MELS), as ParakeetFeatureExtractor makes them, which would need PyTorch."""
    emphasised = np.pad(np.append(samples[:1], samples[1:] - 0.97 * samples[:-1]), _WINDOW // 2)
    windows = np.lib.stride_tricks.sliding_window_view(emphasised, _WINDOW)[:-_HOP:_HOP]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW).astype(np.float32), _FFT)) ** 2
    mels = np.log(power @ filters + 2**-24)
    return np.asarray((mels - mels.mean(0)) / (mels.std(0, ddof=1) + 1e-5), np.float32)


@unloadable
def load() -> _Model:
    from faster_whisper.feature_extractor import FeatureExtractor
    from tokenizers import Tokenizer

    folder = _folder()
    encoder, step = (cpu_session(folder / name) for name in ("encoder.onnx", "step.onnx"))
    filters = FeatureExtractor.get_mel_filters(_RATE, _FFT, MELS).T.astype(np.float32)
    return _Model(encoder, step, Tokenizer.from_file(str(folder / "tokenizer.json")), filters)


@once
def _folder() -> Path:
    return Path(converted("parakeet-int8-2", _convert))


def _convert(folder: str) -> None:
    from conceptree.encoders import parakeet_int8

    source = model_folder(NAME, ("model.safetensors", "tokenizer.json"))
    Path(folder).mkdir()
    shutil.copyfile(source / "tokenizer.json", Path(folder, "tokenizer.json"))
    parakeet_int8.write(source / "model.safetensors", Path(folder))


def try_out() -> NDArray[np.float32]:
    """Run on a rising buzz, for the encoder's frames."""
    phase = np.cumsum(np.linspace(100, 200, 2 * _RATE)) / _RATE
    buzz = (phase % 1 - 0.5).astype(np.float32)
    if len(words(buzz)) > 2:
        raise ValueError("Expected no sentence in a buzz.")
    return _encoded(load(), buzz)
