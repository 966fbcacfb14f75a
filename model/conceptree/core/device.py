"""Where the networks run."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import torch
from threadpoolctl import threadpool_limits

from conceptree.core.errors import ConceptreeError
from conceptree.core.settings import Settings


def chosen_device() -> torch.device:
    """CUDA when it works, unless CONCEPTREE_DEVICE says otherwise."""
    wanted = Settings().device
    if wanted == "cpu":
        return torch.device("cpu")
    fault = cuda_fault()
    if fault and wanted == "cuda":
        message = f"CONCEPTREE_DEVICE is cuda, but {fault}. Set it to auto or cpu."
        raise ConceptreeError("no_cuda", message)
    return torch.device("cpu" if fault else "cuda")


@cache
def cuda_fault() -> str:
    """Why CUDA cannot be used; nothing if it can. A GPU may be found, and yet have no kernels."""
    if not torch.cuda.is_available():
        return "PyTorch finds no GPU" if torch.version.cuda else "this PyTorch has no CUDA"
    # Some products, such as a bmm of inner size 1, would go to Triton, which needs a C compiler.
    torch.backends.python_native.triton.enabled = False  # type: ignore[attr-defined]
    try:
        own = torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))  # torchrun sets it
        ones = torch.ones(2, 2, device=own)
        (ones @ ones).sum().item()
    except RuntimeError as error:
        fault = f"the GPU failed a first product ({str(error).strip().splitlines()[0]})"
        logging.getLogger(__name__).warning("CUDA is not used: %s.", fault)
        return fault
    return ""


@contextmanager
def one_thread() -> Iterator[None]:
    """For small products. PyTorch's and NumPy's threads spin while they wait for each other, so
    on a busy machine, as while Whisper listens, several are many times slower than one.
    """
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with threadpool_limits(1, "blas"):
            yield
    finally:
        torch.set_num_threads(before)


@contextmanager
def quick_products() -> Iterator[None]:
    """Round the factors of matrix products, where the hardware is quicker for it.

    This holds for the whole process, so it is for training alone.
    """
    before = torch.get_float32_matmul_precision()
    torch.set_float32_matmul_precision("medium")
    try:
        yield
    finally:
        torch.set_float32_matmul_precision(before)
