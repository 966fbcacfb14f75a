"""A converted T5 at work, in the process that is apart from PyTorch."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from conceptree.core.cores import cores
from conceptree.encoders.converted import opened

_TOKENS_AT_ONCE = 512


def generate(
    folder: str, prompts: Sequence[list[str]], longest: int, beams: int
) -> list[list[tuple[list[str], float]]]:
    """For each prompt, `beams` answers: their tokens, and the geometric mean of their chances."""
    results = _load(folder).translate_batch(
        prompts,
        max_batch_size=_TOKENS_AT_ONCE,
        batch_type="tokens",
        beam_size=beams,
        num_hypotheses=beams,
        max_decoding_length=longest,
        disable_unk=True,
        return_scores=True,
    )
    return [list(zip(x.hypotheses, map(math.exp, x.scores), strict=True)) for x in results]


@lru_cache(maxsize=2)
def _load(folder: str) -> Any:
    from ctranslate2 import Translator

    def on_gpu() -> Any:
        tried = Translator(folder, "cuda", compute_type="float32")  # T5 overflows float16
        tried.translate_batch([["</s>"]], max_decoding_length=1)
        return tried

    on_cpu = partial(Translator, folder, "cpu", compute_type="int8", intra_threads=cores())
    return opened("writer", on_gpu, on_cpu)
