"""Training in several processes, as torchrun starts them. Alone, each function does nothing.

The loss terms call parts of a network rather than its `forward`, which DistributedDataParallel
cannot follow, so the gradients are summed here.
"""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

import numpy as np
import torch
from torch import Tensor, distributed, nn

from conceptree.core.device import chosen_device

# One process may still be embedding videos while another, which has them cached, waits.
_PATIENCE = timedelta(hours=12)


@contextmanager
def joined() -> Iterator[None]:
    """Join the other processes, if torchrun started any."""
    if int(os.environ.get("WORLD_SIZE", "1")) < 2:
        yield
        return
    on_gpu = chosen_device().type == "cuda"
    if on_gpu:
        torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", "0")))
    backend = "cpu:gloo,cuda:nccl" if on_gpu and distributed.is_nccl_available() else "gloo"
    distributed.init_process_group(backend, timeout=_PATIENCE)
    try:
        yield
    finally:
        distributed.destroy_process_group()


def count() -> int:
    together = distributed.is_available() and distributed.is_initialized()
    return distributed.get_world_size() if together else 1


def rank() -> int:
    """0 is the process that writes files."""
    return distributed.get_rank() if count() > 1 else 0


def bytes_of(source: int, content: bytes) -> bytes:
    """One process's `content`, in all of them."""
    if count() == 1:
        return content
    size = torch.tensor(len(content))
    distributed.broadcast(size, source)
    own = rank() == source
    array = np.frombuffer(content, np.uint8).copy() if own else np.zeros(int(size), np.uint8)
    if len(array):
        distributed.broadcast(torch.from_numpy(array), source)
    return array.tobytes()


def copy_first(module: nn.Module) -> None:
    if count() > 1:
        for tensor in module.state_dict().values():
            distributed.broadcast(tensor, 0)


def sum_gradients(parameters: Sequence[Tensor]) -> None:
    """A parameter that no process used keeps no gradient, so that the optimiser skips it."""
    if count() == 1:
        return
    used = parameters[0].new_tensor([each.grad is not None for each in parameters])
    own = [torch.zeros_like(each) if each.grad is None else each.grad for each in parameters]
    flat = torch.cat([used, *(gradient.flatten() for gradient in own)])
    distributed.all_reduce(flat)
    used, *sums = torch.split(flat, [len(parameters), *(each.numel() for each in parameters)])
    for parameter, users, total in zip(parameters, used.tolist(), sums, strict=True):
        parameter.grad = (
            torch.empty_like(parameter).copy_(total.view_as(parameter)) if users else None
        )


def sum_terms(terms: dict[str, float]) -> dict[str, float]:
    """Batches differ in their terms, so the names travel too: as JSON, which is no pickle."""
    if count() == 1:
        return terms
    sums: dict[str, float] = {}
    for source in range(count()):
        for name, value in json.loads(bytes_of(source, json.dumps(terms).encode())).items():
            sums[name] = sums.get(name, 0.0) + value
    return sums
