"""What a killed training run needs in order to go on. Like a checkpoint, it holds no pickle."""

import itertools
import logging
import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import safetensors.torch
import torch
from pydantic import BaseModel
from safetensors import SafetensorError
from torch import Tensor, nn

from conceptree.core.cache import write_atomically
from conceptree.core.errors import ConceptreeError
from conceptree.training import processes

_files: ContextVar[Iterator[Path] | None] = ContextVar("resume_files", default=None)


class Position(BaseModel):
    """How far a stage has come."""

    steps: int = 0
    lines: list[str] = []  # of the log, one for each finished epoch
    sums: dict[str, float] = {}  # of the terms in this epoch so far


@contextmanager
def resumable(folder: Path, identity: str) -> Iterator[None]:
    """Each `fit` in this block keeps its state in `folder`, which goes when the block succeeds.

    `identity` stands for the data and the options: the state of another run is never taken up.
    """
    mark = folder / "identity"
    if mark.is_file() and mark.read_bytes() != identity.encode() and any(folder.glob("stage-*")):
        raise ConceptreeError(
            "other_run",
            f"{folder.parent} holds an unfinished run with other data or options. Repeat its "
            f"command to finish it, choose another folder, or delete {folder}.",
        )
    write_atomically(mark, identity.encode())
    token = _files.set(folder / f"stage-{number}.state" for number in itertools.count(1))
    try:
        yield
    except BaseException:
        if not any(folder.glob("stage-*")):
            shutil.rmtree(folder)
        raise
    finally:
        _files.reset(token)
    shutil.rmtree(folder)


def next_state_file() -> Path | None:
    files = _files.get()
    return next(files) if files else None


def save(
    path: Path, module: nn.Module, optimizer: torch.optim.Optimizer, position: Position
) -> None:
    # Copied, since safetensors refuses tied weights.
    tensors = {f"module/{name}": value.clone() for name, value in module.state_dict().items()}
    for index, moments in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{index}/{name}": value for name, value in moments.items()}
    tensors["random/cpu"] = torch.get_rng_state()
    if torch.cuda.is_initialized():  # type: ignore[no-untyped-call]
        tensors["random/cuda"] = torch.cuda.get_rng_state()
    tensors["position"] = torch.tensor(list(position.model_dump_json().encode()), dtype=torch.uint8)
    packed = safetensors.torch.save({name: each.contiguous() for name, each in tensors.items()})
    write_atomically(path, packed)


def read(path: Path | None) -> tuple[Position, dict[str, Tensor]]:
    """The first process's state, so that machines need no shared disk; else a fresh start."""
    content = processes.bytes_of(0, path.read_bytes() if path and path.is_file() else b"")
    if not content:
        return Position(), {}
    try:
        tensors = safetensors.torch.load(content)
        return Position.model_validate_json(tensors.pop("position").numpy().tobytes()), tensors
    except (SafetensorError, KeyError, ValueError):
        logging.getLogger(__name__).warning("%s is damaged, so its stage starts again.", path)
        return Position(), {}


def restore(
    tensors: dict[str, Tensor], module: nn.Module, optimizer: torch.optim.Optimizer
) -> None:
    weights = {}
    moments: dict[int, dict[str, Tensor]] = defaultdict(dict)
    for key, value in tensors.items():
        part, _, name = key.partition("/")
        if part == "module":
            weights[name] = value
        elif part == "optimizer":
            index, _, name = name.partition("/")
            moments[int(index)][name] = value
    module.load_state_dict(weights)
    optimizer.load_state_dict(optimizer.state_dict() | {"state": moments})
    torch.set_rng_state(tensors["random/cpu"])
    if "random/cuda" in tensors and torch.cuda.is_available():
        torch.cuda.set_rng_state(tensors["random/cuda"])
