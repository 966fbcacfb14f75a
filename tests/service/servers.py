"""A real PostgreSQL and a real S3-compatible store, on loopback, for the length of a test run."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import ExitStack
from pathlib import Path

import httpx
import psutil
import psycopg
import pytest

from tests.requirements import unavailable

DATABASES = ["sqlite", pytest.param("postgresql", marks=pytest.mark.programs)]


def free_ports(count):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket()) for _ in range(count)]
        for listener in sockets:
            listener.bind(("127.0.0.1", 0))
        return [listener.getsockname()[1] for listener in sockets]


def wait_for(condition, what, seconds=120):
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def program(name, *folders):
    """A program on PATH, in CONCEPTREE_TEST_PROGRAMS (a list like PATH), or in `folders`."""
    places = [os.environ.get("CONCEPTREE_TEST_PROGRAMS", ""), *folders, os.environ["PATH"]]
    found = shutil.which(name, path=os.pathsep.join(map(str, filter(None, places))))
    if not found:
        unavailable(f"{name} is not installed")
    return found


def postgres_program(name):
    return program(name, *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))


class Postgres:
    def __enter__(self):
        initdb = postgres_program("initdb")
        self._folder = Path(tempfile.mkdtemp(prefix="conceptree-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = {"user": "nobody"} if os.name == "posix" and os.geteuid() == 0 else {}
        if self._user:
            shutil.chown(self._folder, "nobody")
        [self.port] = free_ports(1)
        self._run(initdb, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, *command):
        arguments = [*command, "-D", str(self._folder / "data")]
        subprocess.run(
            arguments, cwd=self._folder, stdout=subprocess.DEVNULL, check=True, **self._user
        )

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories= -c fsync=off"
        log = str(self._folder / "log")
        self._run(postgres_program("pg_ctl"), "start", "-w", "-o", options, "-l", log)

    def stop(self):
        """As a crash would: with no checkpoint, and no word to clients."""
        self._run(postgres_program("pg_ctl"), "stop", "-w", "-m", "immediate")

    def new_database(self):
        name = f"test_{uuid.uuid4().hex}"
        server = f"postgresql://postgres@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


class Seaweed:
    def __enter__(self):
        weed = program("weed")
        self._folder = Path(tempfile.mkdtemp(prefix="conceptree-seaweed-"))
        servers = ("master", "volume", "filer", "s3")
        names = [f"{server}.port{grpc}" for server in servers for grpc in ("", ".grpc")]
        ports = dict(zip(names, free_ports(len(names)), strict=True))
        self.environment = {
            "AWS_ACCESS_KEY_ID": "conceptree",
            "AWS_SECRET_ACCESS_KEY": "only-for-tests",
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{ports['s3.port']}",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        command = [weed, "server", "-s3", f"-dir={self._folder}", "-ip=127.0.0.1"]
        command += ["-ip.bind=127.0.0.1", "-volume.max=20", "-master.volumeSizeLimitMB=64"]
        command += ["-master.telemetry=false", "-s3.port.iceberg=0"]
        command += [f"-{name}={port}" for name, port in ports.items()]
        with (self._folder / "log").open("wb") as log:
            self._process = psutil.Popen(
                command, cwd=self._folder, env=os.environ | self.environment, stdout=log, stderr=log
            )
        wait_for(self._answers, "SeaweedFS")
        return self

    def _answers(self):
        assert self._process.poll() is None, (self._folder / "log").read_text(encoding="utf-8")
        try:
            return httpx.get(f"{self.environment['AWS_ENDPOINT_URL']}/healthz").is_success
        except httpx.TransportError:
            return False

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self._folder)

    def new_storage(self):
        return f"s3://conceptree/{uuid.uuid4().hex}"
