"""A server for a benchmark, and the time that a benchmark's processes take."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from conceptree.core.settings import Settings

ANALYSES = "/api/v1/analyses"
COMMAND = [sys.executable, "-m", "conceptree_app"]


@contextmanager
def scratch_folders() -> Iterator[Path]:
    """An empty library and cache for this process and its children. Converted models are kept."""
    (models := Settings().cache_dir / "models").mkdir(parents=True, exist_ok=True)
    before = os.environ.copy()
    with tempfile.TemporaryDirectory() as folder:
        (cache := Path(folder, "cache")).mkdir()
        (cache / "models").symlink_to(models)
        for name in before:  # the user's own may name a real database
            if name.startswith("CONCEPTREE_") and name != "CONCEPTREE_DEVICE":
                del os.environ[name]
        os.environ["CONCEPTREE_CACHE_DIR"] = str(cache)
        os.environ["CONCEPTREE_DATA_DIR"] = str(Path(folder, "data"))
        try:
            yield Path(folder)
        finally:
            os.environ.clear()
            os.environ.update(before)


@contextmanager
def serving(folder: Path) -> Iterator[httpx.Client]:
    """`conceptree serve` with its defaults, in the `folder` that `scratch_folders` gave."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with (
        (folder / "server.log").open("wb") as log,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=300) as client,
        subprocess.Popen(
            [*COMMAND, "serve", "--port", str(port)], stdout=log, stderr=log
        ) as server,
    ):
        try:
            while server.poll() is None:
                with suppress(httpx.TransportError):
                    client.get("/healthz")
                    break
                time.sleep(0.2)
            else:
                sys.exit(Path(log.name).read_text("utf-8"))
            yield client
        finally:
            server.terminate()


def family(process: psutil.Process) -> list[psutil.Process]:
    return [process, *process.children(recursive=True)]


def clocks() -> tuple[float, float]:
    """Seconds on the wall, and on the processor for this process and all that it has started."""
    busy = 0.0
    for process in family(psutil.Process()):
        with suppress(psutil.NoSuchProcess):
            busy += sum(process.cpu_times()[:4])
    return time.perf_counter(), busy
