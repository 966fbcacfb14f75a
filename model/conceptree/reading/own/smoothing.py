"""SmoothQuant (Xiao et al. 2023) for T5, whose activations have a few huge channels.

Rounding those to 8 bits wipes out the rest, and the writer then drops words. So each channel's
size is shared between the activations and the weights that read them, which changes no result.
"""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn


@torch.no_grad()
def smooth(t5: Any, prompts: Tensor, answers: Tensor) -> None:
    """`prompts` and `answers` are a few typical ones, as tokens."""
    # Each weight that scales some channels, with the layers that read those channels.
    links: list[tuple[Tensor, list[nn.Linear]]] = []
    memory: list[nn.Linear] = []
    for block in [*t5.encoder.block, *t5.decoder.block]:
        first, *crosses, last = block.layer
        own, dense = first.SelfAttention, last.DenseReluDense
        links += [(first.layer_norm.weight, [own.q, own.k, own.v]), (own.v.weight, [own.o])]
        links += [
            (last.layer_norm.weight, [dense.wi_0, dense.wi_1]),
            (dense.wi_1.weight, [dense.wo]),
        ]
        for cross in crosses:
            other = cross.EncDecAttention
            links += [(cross.layer_norm.weight, [other.q]), (other.v.weight, [other.o])]
            memory += [other.k, other.v]
    links.append((t5.encoder.final_layer_norm.weight, memory))

    peaks: dict[int, Tensor] = {}

    def record(number: int, _: nn.Module, given: Any) -> None:
        peaks[number] = given[0].abs().flatten(0, -2).amax(0)

    for number, (_, readers) in enumerate(links):
        readers[0].register_forward_pre_hook(partial(record, number))
    t5(prompts, attention_mask=prompts > 0, labels=answers)
    for number, (source, readers) in enumerate(links):
        weights = torch.cat([reader.weight for reader in readers]).abs().amax(0)
        peak = peaks[number].clamp(min=peaks[number].median())  # a few prompts wake few channels
        scale = (peak / weights.clamp(min=1e-5)).sqrt().clamp(min=1e-3)
        source.div_(scale if source.ndim == 1 else scale[:, None])
        for reader in readers:
            reader.weight.mul_(scale)
