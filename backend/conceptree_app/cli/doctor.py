"""`conceptree doctor`: what this machine has, and whether each network works on it."""

import os
import platform
import shutil
import sqlite3
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from conceptree.core.settings import Settings
from conceptree.facade import diagnosis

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
    typer.echo("Models")
    diagnosis.list_models(_row)
    typer.echo("Chess")
    sound &= diagnosis.check_engine(_row)
    typer.echo("Devices")
    sound &= diagnosis.check_devices(_row)
    typer.echo("Language server")
    sound &= diagnosis.check_language_server(_row, run)
    if run:
        typer.echo("Networks")
        sound &= diagnosis.check_networks(_row)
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
