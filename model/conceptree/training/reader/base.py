"""The frozen models under the reader's adapters, made ready for training."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from numpy.random import Generator
from tokenizers import Tokenizer
from torch import Tensor, nn

from conceptree.core.device import chosen_device
from conceptree.core.progress import Progress
from conceptree.reading.own.adapter import Adapter, AdapterConfig, base_folder, frozen
from conceptree.training.loop import AnyBatch, Schedule, fit

_SORTED_BATCHES = 40


class Pretrained(NamedTuple):
    name: str
    revision: str
    architecture: str  # its class in transformers


T5 = Pretrained(
    "google/flan-t5-base", "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2", "T5ForConditionalGeneration"
)
SMOLLM = Pretrained(
    "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    "31b70e2e869a7173562077fd711b654946d38674",
    "LlamaForCausalLM",
)


class Base:
    def __init__(self, pretrained: Pretrained = T5) -> None:
        self.name, self.revision, architecture = pretrained
        folder, self.device = base_folder(self.name, self.revision), chosen_device()
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.model: Any = frozen(architecture, folder).to(self.device)
        self.halved = _has_bfloat16(self.device)
        for layer in list(self.model.modules()):
            if hasattr(layer, "act"):
                layer.act = nn.GELU("tanh")  # the same function, as one operation in place of eight
            if isinstance(layer, nn.Linear) and self.halved:
                layer.to(torch.bfloat16)

    def precision(self) -> torch.autocast:
        """bfloat16 where the hardware has it, and else full precision: T5 overflows float16."""
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.halved)

    def adapter_config(self, names: str, rank: int) -> AdapterConfig:
        """For the linear layers whose names match. No gradient need pass below the first."""
        layers = {
            name: (layer.in_features, layer.out_features)
            for name, layer in self.model.named_modules()
            if isinstance(layer, nn.Linear) and re.match(names, name)
        }
        return AdapterConfig(base=self.name, revision=self.revision, rank=rank, layers=layers)


def fit_passes(
    stage: str,
    adapter: Adapter,
    passes: Sequence[Sequence[AnyBatch]],
    terms: Callable[[AnyBatch], dict[str, Tensor]],
    rate: float,
    log: Path,
    progress: Progress,
) -> None:
    """Each epoch has batches of its own, and all are cut to the shortest."""
    count, remaining = min(map(len, passes)), iter(passes)
    schedule = Schedule(len(passes), count, rate)
    fit(stage, adapter, lambda: next(remaining)[:count], terms, schedule, log, progress)


def like_lengths(lengths: Sequence[int], size: int, random: Generator) -> Iterator[list[int]]:
    """Shuffled batches of row numbers, such that little of each is padding."""
    order, batches = random.permutation(len(lengths)).tolist(), []
    for start in range(0, len(order), size * _SORTED_BATCHES):
        part = sorted(order[start : start + size * _SORTED_BATCHES], key=lengths.__getitem__)
        batches += [part[n : n + size] for n in range(0, len(part), size)]
    return (batches[n] for n in random.permutation(len(batches)))


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return any(has for name, has in torch.cpu.get_capabilities().items() if "bf16" in name)
