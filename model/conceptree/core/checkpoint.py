"""Checkpoints: safetensors files that describe themselves. Nothing is unpickled; no torch."""

import hashlib
import logging
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import BaseModel, ValidationError
from safetensors import SafetensorError, safe_open

from conceptree.core.cache import write_atomically
from conceptree.core.errors import ConceptreeError
from conceptree.core.settings import Settings

Kind = Literal["video", "chess"]
Weights = dict[str, NDArray[Any]]

SHIPPED = Path(__file__).parent.parent / "checkpoints"
_SUFFIX = ".safetensors"
_FORMAT = 1
_CONFIG = "config.json.zlib"
Config = TypeVar("Config", bound=BaseModel)


class _Header(BaseModel):
    format_version: int
    kind: Kind
    encoder: str
    digest: str


@dataclass(frozen=True)
class Checkpoint:
    """A checkpoint file, of which only the header has been read."""

    path: Path
    kind: Kind
    encoder: str  # what turns the input into observations
    digest: str

    @property
    def id(self) -> str:
        """What an analysis records, such as video-3f9a1c."""
        return f"{self.kind}-{self.digest[:6]}"

    @property
    def name(self) -> str:
        """What a person knows it by, such as repairs/video.safetensors."""
        return _name(self.path)

    @property
    def shipped(self) -> bool:
        return self.path.parent == SHIPPED

    def wrong_encoder(self, given: str) -> ConceptreeError:
        return ConceptreeError(
            "wrong_encoder",
            f"{self.name} ({self.id}) was trained on {self.encoder}, and cannot "
            f"read {given}. Choose another checkpoint, or train one on such input.",
        )

    def load(self, config_type: type[Config]) -> tuple[Config, Weights]:
        """The config (sizes, vocabulary, labels) and the weights, checked against the digest."""
        try:
            weights = safetensors.numpy.load_file(self.path)
            if _digest(weights) != self.digest:
                raise ValueError("its content does not match its digest")
            config = config_type.model_validate_json(zlib.decompress(weights.pop(_CONFIG).data))
        except (OSError, SafetensorError, ValueError, KeyError, zlib.error) as error:
            raise _refusal(self.path, error) from error
        return config, weights

    def read_config(self, config_type: type[Config]) -> Config:
        """The config alone, which is quick however large the weights are."""
        try:
            with safe_open(self.path, framework="numpy") as file:
                return config_type.model_validate_json(zlib.decompress(file.get_tensor(_CONFIG)))
        except (OSError, SafetensorError, ValueError, zlib.error) as error:
            raise _refusal(self.path, error) from error


def save_checkpoint(
    path: Path, kind: Kind, encoder: str, config: BaseModel, weights: Mapping[str, NDArray[Any]]
) -> Checkpoint:
    packed = np.frombuffer(zlib.compress(config.model_dump_json().encode()), np.uint8)
    arrays = {name: np.asarray(array, order="C") for name, array in weights.items()}
    arrays[_CONFIG] = packed
    header = _Header(format_version=_FORMAT, kind=kind, encoder=encoder, digest=_digest(arrays))
    write_atomically(path, safetensors.numpy.save(arrays, {"conceptree": header.model_dump_json()}))
    return open_checkpoint(path)


def open_checkpoint(path: Path) -> Checkpoint:
    try:
        with safe_open(path, framework="numpy") as file:
            described = (file.metadata() or {}).get("conceptree")
        if described is None:
            raise ValueError("Conceptree did not write it")
        header = _Header.model_validate_json(described)
        if header.format_version > _FORMAT:
            raise ValueError("a later release of Conceptree wrote it")
    except (OSError, SafetensorError, ValueError) as error:
        raise _refusal(path, error) from error
    return Checkpoint(path, header.kind, header.encoder, header.digest)


def list_checkpoints() -> list[Checkpoint]:
    """The shipped checkpoints, then every readable one under the data folder's checkpoints/."""
    found = []
    for folder in (SHIPPED, Settings().checkpoint_dir):
        for path in sorted(folder.rglob(f"*{_SUFFIX}")):
            try:
                found.append(open_checkpoint(path))
            except ConceptreeError as error:
                logging.getLogger(__name__).warning(error.message)
    return found


def find_checkpoint(name: str | None, kind: Kind) -> Checkpoint:
    """By id, by file, or by the folder that `train` wrote; the shipped one if there is no name."""
    if name is None:
        return open_checkpoint(SHIPPED / f"{kind}{_SUFFIX}")
    found = next((listed for listed in list_checkpoints() if listed.id == name), None)
    if found is None:
        path = Path(name) / f"{kind}{_SUFFIX}" if Path(name).is_dir() else Path(name)
        if not path.is_file():
            raise ConceptreeError("unknown_checkpoint", f"There is no {kind} checkpoint {name}.")
        found = open_checkpoint(path)
    if found.kind != kind:
        raise ConceptreeError(
            "wrong_checkpoint", f"{name} is a {found.kind} checkpoint; this input needs {kind}."
        )
    return found


def _digest(arrays: Mapping[str, NDArray[Any]]) -> str:
    digest = hashlib.sha256()
    for name in sorted(arrays):
        digest.update(name.encode() + arrays[name].tobytes())
    return digest.hexdigest()


def _name(path: Path) -> str:
    """Training names every file alike, and a whole path is not for a server's clients to see."""
    return Path(path.parent.name, path.name).as_posix()


def _refusal(path: Path, error: Exception) -> ConceptreeError:
    cause = "its description is not valid" if isinstance(error, ValidationError) else error
    return ConceptreeError("bad_checkpoint", f"{_name(path)} is not a usable checkpoint: {cause}.")
