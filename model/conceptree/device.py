"""Where the networks run."""

import torch

from conceptree.errors import ConceptreeError
from conceptree.settings import Settings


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
