"""The writer in use: T5 with our adapter, in 8-bit integers through CTranslate2."""

import hashlib
import math
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import torch
from tokenizers import Tokenizer

from conceptree.captions.adapter import Adapter, base_folder, pretrained_t5
from conceptree.captions.prompts import action_prompt
from conceptree.captions.smoothing import smooth
from conceptree.encoders.converted import open_converted
from conceptree.encoders.loading import cores

_LONGEST_ANSWER = 80  # tokens
_TOKENS_AT_ONCE = 512
_REMEMBERED = 20_000  # answers: a new detail level or recipe asks for the same ones again
_TYPICAL = (
    "hello and welcome back, today we are making soup",
    "chop two onions; fry them in 1/2 cup of oil for 10 minutes",
    "none",
    "then i add the carrots, salt and pepper, and let it simmer until soft",
    "need 300 grams of flour; whisk the eggs in a bowl; bake at 350",
)


class Answer(NamedTuple):
    text: str
    likelihood: float  # the geometric mean of its tokens' probabilities


class Writer:
    def __init__(self, adapter: Adapter) -> None:
        self.adapter = adapter
        self._answers: dict[str, Answer] = {}

    def answer(self, prompts: Sequence[str]) -> list[Answer]:
        """The likeliest token at every step, so a prompt gives the same answer on every run."""
        known = {prompt: self._answers.get(prompt) for prompt in prompts}
        if new := [prompt for prompt, answer in known.items() if answer is None]:
            translator, tokenizer = self._model
            results = translator.translate_batch(
                [encoding.tokens for encoding in tokenizer.encode_batch(new)],
                max_batch_size=_TOKENS_AT_ONCE,
                batch_type="tokens",
                beam_size=1,
                max_decoding_length=_LONGEST_ANSWER,
                disable_unk=True,
                return_scores=True,
            )
            if len(self._answers) > _REMEMBERED:
                self._answers.clear()
            for prompt, result in zip(new, results, strict=True):
                text = tokenizer.decode(list(map(tokenizer.token_to_id, result.hypotheses[0])))
                known[prompt] = self._answers[prompt] = Answer(text, math.exp(result.scores[0]))
        return [answer for prompt in prompts if (answer := known[prompt])]

    @cached_property
    def _model(self) -> tuple[Any, Any]:
        source = base_folder(self.adapter.config.base, self.adapter.config.revision)
        digest = hashlib.sha256(self.adapter.config.model_dump_json().encode())
        for weights in self.adapter.parameters():
            digest.update(weights.detach().cpu().numpy().tobytes())
        name = f"writer-1-{digest.hexdigest()[:12]}"
        translator = open_converted(name, lambda folder: self._convert(source, folder), _opened)
        return translator, Tokenizer.from_file(str(source / "tokenizer.json"))

    def _convert(self, source: Path, folder: str) -> None:
        from ctranslate2.converters import TransformersConverter

        merged = pretrained_t5(source)
        self.adapter.merge(merged)
        tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
        tokenizer.enable_padding()
        asked = [action_prompt(*pair) for pair in pairwise(_TYPICAL)]
        smooth(
            merged,
            *(
                torch.tensor([x.ids for x in tokenizer.encode_batch(texts)])
                for texts in (asked, _TYPICAL[1:])
            ),
        )
        converter = TransformersConverter(str(source))
        converter.load_model = lambda *_, **__: merged
        converter.convert(folder, quantization="int8")


def _opened(folder: str) -> Any:
    from ctranslate2 import Translator

    return Translator(folder, "cpu", compute_type="int8", intra_threads=cores())
