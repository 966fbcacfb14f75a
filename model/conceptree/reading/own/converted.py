"""T5 with one of our adapters in its weights, converted to 8-bit integers for CTranslate2."""

from copy import deepcopy
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

import torch
from tokenizers import Tokenizer

from conceptree.reading.own.adapter import Adapter, frozen
from conceptree.reading.own.prompts import passage_prompt
from conceptree.reading.own.smoothing import smooth
from conceptree.runtime.conversion import converted
from conceptree.runtime.rounding import in_8_bits

Part = Literal["marker", "writer"]  # the marker is the encoder alone

_TYPICAL = (
    "hello and welcome back, today we are making soup",
    "chop two onions; fry them in 1/2 cup of oil for 10 minutes",
    "none",
    "then i add the carrots, salt and pepper, and let it simmer until soft",
    "Need 300 grams of flour; whisk the eggs in a bowl; Warning do not bake at 350",
)


class ConvertedT5:
    def __init__(self, part: Part, adapter: Adapter) -> None:
        self.part, self.adapter = part, adapter

    @cached_property
    def name(self) -> str:
        return f"{self.part}-3-{self.adapter.digest()}"

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return self.adapter.tokenizer

    @cached_property
    def folder(self) -> str:
        on_cpu = deepcopy(self.adapter).cpu()
        return converted(self.name, partial(_convert, self.part, on_cpu, on_cpu.source))


def _convert(part: Part, adapter: Adapter, source: Path, folder: str) -> None:
    from ctranslate2.converters import TransformersConverter
    from ctranslate2.specs import TransformerEncoderModelSpec

    merged = frozen("T5ForConditionalGeneration", source)
    adapter.merge(merged)
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    tokenizer.enable_padding()
    asked = [passage_prompt(*map(str.split, pair)) for pair in pairwise(_TYPICAL)]
    batches = (tokenizer.encode_batch(texts) for texts in (asked, _TYPICAL[1:]))
    states = merged.encoder.final_layer_norm.weight.clone()
    smooth(merged, *(torch.tensor([x.ids for x in batch]) for batch in batches))
    if part == "marker":  # its states are read as they are, and by no decoder
        merged.encoder.final_layer_norm.weight.copy_(states)

    class Converter(TransformersConverter):  # type: ignore[misc]
        def load_model(self, *_: Any, **__: Any) -> Any:
            return merged

        def _load(self) -> Any:
            whole = in_8_bits(super()._load())
            if part == "writer":
                return whole
            encoder = TransformerEncoderModelSpec(whole.encoder)
            encoder.config.layer_norm_epsilon = merged.config.layer_norm_epsilon
            encoder.register_vocabulary([f"{n}" for n in range(merged.config.vocab_size)])
            return encoder

    Converter(str(source)).convert(folder)
