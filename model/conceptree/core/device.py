"""Where the networks run."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from conceptree.core.errors import ConceptreeError
from conceptree.core.settings import Settings


def chosen_device() -> torch.device:
    """CUDA when there is one, unless CONCEPTREE_DEVICE says otherwise."""
    wanted = Settings().device
    if wanted == "cpu":
        return torch.device("cpu")
    if torch.cuda.is_available():
        return torch.device("cuda")
    if wanted == "cuda":
        raise ConceptreeError(
            "no_cuda", "CONCEPTREE_DEVICE is cuda, but PyTorch finds no GPU. Set it to auto or cpu."
        )
    return torch.device("cpu")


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
