"""A converted T5 at work, in the worker process."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptree.core.cores import cores
from conceptree.runtime.gpu_fallback import opened
from conceptree.runtime.residency import turn_of, unloadable

_TOKENS_AT_ONCE = 1536  # shared among the beams, since each holds its own copy of a prompt
# A search ends once so many answers for each beam have ended. With one, short answers end it early.
PATIENCE = 2


@turn_of("t5")
def generate(
    folder: str, prompts: Sequence[list[str]], longest: int, beams: int
) -> list[list[tuple[list[str], float]]]:
    """For each prompt, `beams` answers: their tokens, and the geometric mean of their chances."""
    results = _load(folder).translate_batch(
        prompts,
        max_batch_size=_TOKENS_AT_ONCE // beams,
        batch_type="tokens",
        beam_size=beams,
        num_hypotheses=beams,
        patience=PATIENCE,
        max_decoding_length=longest,
        disable_unk=True,
        return_scores=True,
    )
    return [list(zip(x.hypotheses, map(math.exp, x.scores), strict=True)) for x in results]


# It takes no turn: it is small, and titling a step again would swap it for the titler each time.
def encode(folder: str, texts: Sequence[list[int]]) -> list[NDArray[np.float32]]:
    """Each text's (tokens, width) states. One at a time, so that none depends on its company."""
    from ctranslate2 import Device

    found = []
    for ids in texts:
        states = _encoder(folder).forward_batch([ids]).last_hidden_state
        found.append(np.array(states.to_device(Device.cpu), np.float32)[0])
    return found


@unloadable
def _encoder(folder: str) -> Any:
    from ctranslate2 import Encoder

    def on_gpu() -> Any:
        tried = Encoder(folder, "cuda", compute_type="float32")
        tried.forward_batch([[1]])
        return tried

    on_cpu = partial(Encoder, folder, "cpu", compute_type="int8", intra_threads=cores())
    return opened("writer", on_gpu, on_cpu)


@unloadable
def _load(folder: str) -> Any:
    from ctranslate2 import Translator

    def on_gpu() -> Any:
        tried = Translator(folder, "cuda", compute_type="float32")  # T5 overflows float16
        tried.translate_batch([["</s>"]], max_decoding_length=1)
        return tried

    on_cpu = partial(Translator, folder, "cpu", compute_type="int8", intra_threads=cores())
    return opened("writer", on_gpu, on_cpu)
