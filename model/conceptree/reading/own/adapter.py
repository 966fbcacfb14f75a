"""A low-rank adapter (LoRA, Hu et al. 2021) over a pretrained model."""

import hashlib
from functools import partial
from pathlib import Path
from typing import Any

import torch
from pydantic import BaseModel
from tokenizers import Tokenizer
from torch import Tensor, nn

from conceptree.core.once import once
from conceptree.downloads.hub import model_folder
from conceptree.runtime.loading import quiet_transformers

_FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
_SCALE = 2.0


class AdapterConfig(BaseModel):
    base: str
    revision: str
    rank: int
    layers: dict[str, tuple[int, int]]  # each adapted linear layer's inputs and outputs


class Adapter(nn.Module):
    def __init__(self, config: AdapterConfig) -> None:
        super().__init__()
        self.config, sizes = config, config.layers.values()
        self.down = nn.ParameterList(torch.randn(config.rank, n) / (3 * n) ** 0.5 for n, _ in sizes)
        self.up = nn.ParameterList(torch.zeros(n, config.rank) for _, n in sizes)

    def attach(self, base: nn.Module) -> None:
        """For training: each layer adds the adapter's output to its own."""

        def added(
            down: Tensor, up: Tensor, _: nn.Module, given: tuple[Tensor], out: Tensor
        ) -> Tensor:
            return out + (given[0] @ down.T * _SCALE) @ up.T

        for name, down, up in zip(self.config.layers, self.down, self.up, strict=True):
            base.get_submodule(name).register_forward_hook(partial(added, down, up))

    @torch.no_grad()
    def merge(self, base: nn.Module) -> None:
        """For use: the same sum, made once in the layers' weights."""
        for name in self.config.layers:
            base.get_parameter(f"{name}.weight").add_(self.change(name))

    def change(self, layer: str) -> Tensor:
        number = list(self.config.layers).index(layer)
        change: Tensor = _SCALE * self.up[number] @ self.down[number]
        return change.detach().cpu()

    def digest(self) -> str:
        digest = hashlib.sha256(self.config.model_dump_json().encode())
        for weights in self.parameters():
            digest.update(weights.detach().cpu().numpy().tobytes())
        return digest.hexdigest()[:12]

    @property
    def source(self) -> Path:
        return base_folder(self.config.base, self.config.revision)

    @property
    def tokenizer(self) -> Tokenizer:
        return _tokenizer(self.source)


@once
def _tokenizer(source: Path) -> Tokenizer:
    return Tokenizer.from_file(str(source / "tokenizer.json"))


def base_folder(base: str, revision: str) -> Path:
    return model_folder(base, _FILES, revision)


def frozen(architecture: str, folder: Path) -> Any:
    """On the CPU, in full precision."""
    import transformers

    with quiet_transformers():
        # On texts so short, plain attention trains a sixth faster than PyTorch's fused kind.
        model = getattr(transformers, architecture).from_pretrained(
            folder, attn_implementation="eager", dtype=torch.float32
        )
    return model.requires_grad_(False).eval()
