"""The service as real processes, on loopback."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.service.servers import free_ports, wait_for

ROOT = Path(__file__).parents[2]
CONCEPTREE = [sys.executable, "-c", "from conceptree_app.cli.main import app; app()"]


class Service:
    """Starts APIs and workers, and ends them all. Unless `shared`, each has a folder of its own."""

    def __init__(self, folder, shared=True, environment=None, **settings):
        self.folder = folder
        self.data_dir = folder / "data"
        self.gates = folder / "gates"
        self.gates.mkdir(parents=True)
        self.processes = []
        [self.port] = free_ports(1)
        self.url = f"http://127.0.0.1:{self.port}"
        self.client = httpx.Client(base_url=self.url, timeout=120)
        self.prefix = []  # a command that runs the others
        self._shared = shared
        defaults = {"device": "cpu", "worker_timeout_seconds": 2}
        self.environment = {**os.environ, **(environment or {}), "GATES": str(self.gates)}
        self.environment["OMP_NUM_THREADS"] = "1"  # the processes share the cores
        self.environment |= {
            f"CONCEPTREE_{k.upper()}": str(v) for k, v in (defaults | settings).items()
        }

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        self.client.close()
        for process in self.processes:
            kill(process)
        if kind:
            print(self.logs())

    def logs(self):
        paths = sorted(self.folder.glob("*.log"))
        return "".join(path.read_text(encoding="utf-8") for path in paths)

    def _start(self, command):
        number = len(self.processes)
        data_dir = self.data_dir if self._shared else self.folder / f"data-{number}"
        environment = self.environment | {"CONCEPTREE_DATA_DIR": str(data_dir)}
        with (self.folder / f"{number}.log").open("wb") as log:
            process = psutil.Popen(
                [*self.prefix, *command], cwd=ROOT, env=environment, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    def start_worker(self, *flags):
        return self._start([sys.executable, "-m", "tests.service.scripted_worker", *flags])

    def start_api(self, worker=False):
        flags = ["--port", str(self.port), "--worker" if worker else "--no-worker"]
        process = self._start([*CONCEPTREE, "serve", *flags])

        def answers():
            assert process.poll() is None, self.logs()
            with suppress(httpx.TransportError):
                return self.client.get("/healthz").is_success

        wait_for(answers, "the API")
        return process

    def reaches(self, address, status, stage=None):
        """The analysis, once it has this status, and is in this stage."""

        def reached():
            found = self.client.get(address).json()
            if found["status"] in ("done", "failed", "cancelled"):
                assert found["status"] == status, found
            in_stage = stage is None or (found.get("progress") or {}).get("stage") == stage
            return found["status"] == status and in_stage and found

        return wait_for(reached, f"{status} {stage or ''}", seconds=300)


def kill(process):
    """As kill -9 does: only the process itself, with no chance to tidy up."""
    with suppress(psutil.NoSuchProcess):
        process.kill()
    process.wait()


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
