"""Where the networks run."""

import logging
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import torch
from threadpoolctl import threadpool_limits

from conceptree.core.errors import ConceptreeError
from conceptree.core.settings import Settings

_OLDEST_DRIVERS = {"12": 525, "13": 580}  # by CUDA's major version


def chosen_device() -> torch.device:
    """CUDA when it works, unless CONCEPTREE_DEVICE says otherwise."""
    wanted = Settings().device
    if wanted == "cpu":
        return torch.device("cpu")
    fault = cuda_fault()
    if fault and wanted == "cuda":
        message = f"CONCEPTREE_DEVICE is cuda, but {fault}. Set it to auto or cpu."
        raise ConceptreeError("no_cuda", message)
    return torch.device("cpu") if fault else _own_gpu()


def _own_gpu() -> torch.device:
    """Under torchrun, the rank's. PyTorch's current device holds for one thread only."""
    rank = os.environ.get("LOCAL_RANK")
    return torch.device(f"cuda:{rank}" if rank else "cuda")


def nvidia_driver() -> str:
    """The version of the driver, if it lists a GPU and CUDA_VISIBLE_DEVICES does not hide all."""
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return ""
    command = ["nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader"]
    try:
        listed = subprocess.run(command, capture_output=True, text=True, timeout=20, check=True)
    except (OSError, subprocess.SubprocessError):
        return ""
    found = re.search(r"\d+(\.\d+)+", listed.stdout)
    return found[0] if found else ""


@cache
def cuda_fault() -> str:
    """Why CUDA cannot be used; nothing if it can. A GPU may be found, and yet have no kernels."""
    if not torch.cuda.is_available():
        if not torch.version.cuda:
            return "this PyTorch has no CUDA"
        driver, needed = nvidia_driver(), _OLDEST_DRIVERS.get(torch.version.cuda.split(".")[0], 0)
        if driver and int(driver.split(".")[0]) < needed:
            cuda = f"CUDA {torch.version.cuda}"
            return _told(f"the NVIDIA driver is {driver}, and {cuda} needs {needed} or later")
        return "PyTorch finds no GPU"
    # Some products, such as a bmm of inner size 1, would go to Triton, which needs a C compiler.
    torch.backends.python_native.triton.enabled = False  # type: ignore[attr-defined]
    try:
        ones = torch.ones(2, 2, device=_own_gpu())
        (ones @ ones).sum().item()
    except RuntimeError as error:
        return _told(f"the GPU failed a first product ({str(error).strip().splitlines()[0]})")
    return ""


def _told(fault: str) -> str:
    logging.getLogger(__name__).warning("CUDA is not used: %s.", fault)
    return fault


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
