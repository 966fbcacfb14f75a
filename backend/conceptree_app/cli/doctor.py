"""`conceptree doctor`: what this machine has, and whether each network works on it."""

import os
import platform
import shutil
import sqlite3
import time
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from conceptree.core.settings import Settings

_LIBRARIES = ("conceptree", "torch", "transformers", "ctranslate2", "faster-whisper",
              "onnxruntime", "av", "numpy", "yt-dlp")  # fmt: skip


def doctor(
    run: Annotated[
        bool,
        typer.Option(
            help="Try any language server, and run each network, downloading any missing one."
        ),
    ] = True,
) -> None:
    """Show devices, versions, folders and models, and check each network against the CPU."""
    sound = _versions()
    sound &= _folders()
    _models()
    sound &= _engine()
    sound &= _devices()
    sound &= _language_server(run)
    if run:
        sound &= _networks()
    raise typer.Exit(int(not sound))


def _row(name: str, text: object) -> None:
    typer.echo(f"  {name:<18}{text}")


def _versions() -> bool:
    from conceptree_app.settings import ServiceSettings
    from conceptree_app.store.database import Store, sqlite_fault

    typer.echo("Versions")
    _row("system", platform.platform())
    _row("Python", platform.python_version())
    for library in _LIBRARIES:
        _row(library, version(library))
    fault = sqlite_fault() and Store(ServiceSettings()).sqlite_file and sqlite_fault()
    _row("SQLite", f"FAILED. {fault}" if fault else sqlite3.sqlite_version)
    return not fault


def _folders() -> bool:
    from huggingface_hub.constants import HF_HUB_CACHE

    typer.echo("Folders")
    settings, sound = Settings(), True
    folders = settings.data_dir, settings.cache_dir, Path(HF_HUB_CACHE)
    for name, given in zip(("data", "cache", "downloads"), folders, strict=True):
        folder = given.absolute()
        nearest = next(each for each in (folder, *folder.parents) if os.path.exists(each))  # noqa: PTH110
        if nearest.is_dir() and os.access(nearest, os.W_OK):
            _row(name, f"{folder} ({shutil.disk_usage(nearest).free / 10**9:.1f} GB free)")
        else:
            _row(name, f"{folder}: FAILED. Cannot write in {nearest}.")
            sound = False
    return sound


def _models() -> None:
    from huggingface_hub import try_to_load_from_cache

    from conceptree.core.checkpoint import find_checkpoint, list_checkpoints
    from conceptree.downloads.hub import REVISIONS
    from conceptree.video.shipped.model import ShippedConfig

    typer.echo("Models")
    for checkpoint in list_checkpoints():
        _row(checkpoint.id, checkpoint.path)
    reader = find_checkpoint(None, "video").read_config(ShippedConfig).reader
    bases = {reader.writer.base: reader.writer.revision} if reader else {}
    for name, revision in (REVISIONS | bases).items():
        here = isinstance(try_to_load_from_cache(name, "model.safetensors", revision=revision), str)
        _row("downloaded" if here else "when needed", f"{name} at {revision[:7]}")


def _engine() -> bool:
    """Having none is no fault, unless the settings name one."""
    from conceptree.core.errors import ConceptreeError
    from conceptree.games.engine import find_engine, reviewing

    typer.echo("Chess")
    program = Settings().engine
    try:
        with reviewing(program, {}) as reviewer:
            _row("engine", f"{reviewer.name}, at {find_engine(program)}")
    except ConceptreeError as error:
        optional = error.code == "no_engine" and "engine" not in Settings().model_fields_set
        _row("engine", error.message if optional else f"FAILED. {error.message}")
        return optional
    return True


def _devices() -> bool:
    import torch

    from conceptree.core.cores import cores
    from conceptree.core.device import chosen_device, cuda_fault, nvidia_driver

    typer.echo("Devices")
    _row("CPU", f"{platform.machine()}, {cores()} cores")
    for number in range(torch.cuda.device_count() if torch.cuda.is_available() else 0):
        gpu = torch.cuda.get_device_properties(number)
        size = gpu.total_memory / 2**30
        _row(f"GPU {number}", f"{gpu.name}, {size:.0f} GiB, sm_{gpu.major}{gpu.minor}")
    fault, driver = cuda_fault(), nvidia_driver()
    if driver:
        _row("NVIDIA driver", driver)
    wasted = bool(fault and (driver or torch.cuda.is_available())) and Settings().device != "cpu"
    if wasted:
        _row("CUDA", f"FAILED, so everything runs on the CPU: {fault}.")
    else:
        _row("CUDA", f"not used: {fault}" if fault else torch.version.cuda)
    if driver and not torch.version.cuda:
        _row("", "For a PyTorch with CUDA, see https://pytorch.org/get-started/locally/")
    _row("chosen", f"{chosen_device()} (CONCEPTREE_DEVICE is {Settings().device})")
    return not wasted


def _language_server(run: bool) -> bool:
    from conceptree.core.settings import Settings

    typer.echo("Language server")
    settings = Settings()
    if not settings.llm_url:
        _row("address", "not set, so nothing is sent anywhere")
        return True
    _row("address", settings.llm_url.rpartition("@")[2].partition("?")[0])
    _row("model", settings.llm_model or "the server's default")
    _row("key", "set" if settings.llm_key else "not set")
    if not run:
        return True
    from conceptree.reading.server.chat import ServerFailed
    from conceptree.reading.server.trial import trial

    began = time.monotonic()
    try:
        sees = trial(settings)
    except ServerFailed as error:
        _row("trial", f"FAILED. It {error}.")
        return False
    _row("trial", f"ok, in {time.monotonic() - began:.1f} s")
    _row("pictures", "taken" if sees else "not taken, so it names no silent step")
    return True


def _networks() -> bool:
    from conceptree.evaluation.checkup import findings
    from conceptree.runtime.devices import fallbacks

    typer.echo("Networks")
    sound = True
    for found in findings():
        difference = (
            "" if found.difference is None else f", {found.difference:.2g} from the CPU's answer"
        )
        outcome = f"FAILED{difference}. {found.fault}" if found.fault else f"ok{difference}"
        _row(found.network, f"{found.device:<6}{found.seconds:5.1f} s  {outcome}")
        sound &= not found.fault
    for model, reason in fallbacks().items():
        _row(model, f"FAILED on the GPU, and so runs on the CPU. {reason}")
        sound = False
    return sound
