"""The writer in use: T5 with our adapter, in 8-bit integers through CTranslate2."""

import hashlib
from collections.abc import Sequence
from copy import deepcopy
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import torch
from pydantic import TypeAdapter
from tokenizers import Tokenizer

from conceptree.captions.adapter import Adapter, base_folder, pretrained_t5
from conceptree.captions.prompts import action_prompt
from conceptree.captions.smoothing import smooth
from conceptree.core.cache import recalled
from conceptree.encoders import apart, t5
from conceptree.encoders.converted import converted
from conceptree.encoders.download import watcher

_LONGEST_ANSWER = 80  # tokens
_AT_ONCE = 256  # prompts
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


_ANSWERS = TypeAdapter(dict[str, list[Answer]])


class Writer:
    def __init__(self, adapter: Adapter) -> None:
        self.adapter = adapter
        self._answers: dict[tuple[int, str], list[Answer]] = {}

    def answer(self, prompts: Sequence[str]) -> list[Answer]:
        """The likeliest token at every step, so a prompt gives the same answer on every run."""
        return [answers[0] for answers in self.alternatives(prompts, 1)]

    def alternatives(self, prompts: Sequence[str], count: int) -> list[list[Answer]]:
        """Each prompt's likeliest answers by beam search, best first."""
        known = {prompt: self._answers.get((count, prompt), []) for prompt in prompts}
        if new := [prompt for prompt, answers in known.items() if not answers]:
            name = f"{self._name}-{_LONGEST_ANSWER}-{count}"
            found = recalled(name, new, _ANSWERS, partial(self._written, count))
            if len(self._answers) > _REMEMBERED:
                self._answers.clear()
            self._answers |= {(count, prompt): answers for prompt, answers in found.items()}
            known |= found
        return [known[prompt] for prompt in prompts]

    def _written(self, count: int, prompts: Sequence[str]) -> list[list[Answer]]:
        folder, tokenizer = self._model
        asked = [encoding.tokens for encoding in tokenizer.encode_batch(prompts)]
        written, at_once = [], _AT_ONCE // count
        for start in range(0, len(asked), at_once):
            if start:  # hours of speech take minutes, and a silent job counts as stalled
                watcher.get()("tree", start / len(asked))
            work = partial(t5.generate, folder, asked[start : start + at_once], _LONGEST_ANSWER)
            written += apart.Call(partial(work, count)).result()
        return [
            [Answer(tokenizer.decode(list(map(tokenizer.token_to_id, x))), p) for x, p in answers]
            for answers in written
        ]

    @cached_property
    def _name(self) -> str:
        digest = hashlib.sha256(self.adapter.config.model_dump_json().encode())
        for weights in self.adapter.parameters():
            digest.update(weights.detach().cpu().numpy().tobytes())
        return f"writer-1-{digest.hexdigest()[:12]}"

    @cached_property
    def _model(self) -> tuple[str, Any]:
        source = base_folder(self.adapter.config.base, self.adapter.config.revision)
        on_cpu = Writer(deepcopy(self.adapter).cpu())
        folder = converted(self._name, partial(on_cpu._convert, source))
        return folder, Tokenizer.from_file(str(source / "tokenizer.json"))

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
