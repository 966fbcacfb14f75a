"""How an encoder comes into memory: once, quietly, and in the precision that suits the device."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from conceptree.core.settings import Settings


@contextmanager
def quiet_transformers() -> Iterator[None]:
    """Hide the bars, and the report of unused weights that loading half of a model gives."""
    from transformers.utils import logging

    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()


def pretrained(architecture: Any, folder: Path) -> Any:
    """A transformers model on the chosen device, in half precision if that is a GPU."""
    import torch

    from conceptree.core.device import chosen_device

    device = chosen_device()
    dtype = torch.float16 if device.type == "cuda" else torch.float32
    with quiet_transformers():
        return architecture.from_pretrained(folder, dtype=dtype).to(device).eval()


def on_gpu() -> bool:
    """Whether the encoders run on CUDA. With CONCEPTREE_DEVICE=cpu, torch is not even imported."""
    if Settings().device == "cpu":
        return False
    from conceptree.core.device import chosen_device

    return chosen_device().type == "cuda"
