"""A disk that fills under a running service."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.requirements import unavailable
from tests.service.processes import ROOT, Service
from tests.service.samples import ANALYSES, files_under, problem, queue, upload
from tests.service.servers import wait_for

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="needs Linux to make a small disk"),
    pytest.mark.slow,
    pytest.mark.programs,
]


class SmallDisk:
    """A 16 MB file system that only the service's processes see."""

    def __init__(self, service):
        service.data_dir.mkdir()
        script = 'mount -t tmpfs -o size=16m tmpfs "$0" && echo mounted && exec cat'
        command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, service.data_dir]
        holder = psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        service.processes.append(holder)
        if not holder.stdout.readline():
            raise OSError("this machine allows no user namespace")
        service.prefix = ["nsenter", f"--target={holder.pid}", "--user", "--mount"]
        service.prefix += ["--preserve-credentials", f"--wd={ROOT}"]
        self.folder = Path(f"/proc/{holder.pid}/root{service.data_dir}")

    def fill(self):
        with suppress(OSError), (self.folder / "filler").open("ab") as filler:
            filler.write(bytes(16 * 2**20))

    def free(self):
        (self.folder / "filler").unlink()


class SmallFiles:
    """Where nothing can be mounted: the kernel refuses the service's writes past a size instead."""

    def __init__(self, service):
        self.folder = service.data_dir
        self._service = service
        service.prefix = ["prlimit", f"--fsize={16 * 2**20}:"]

    def fill(self, size=0):
        for process in filter(lambda process: process.poll() is None, self._service.processes):
            process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    def free(self):
        self.fill(16 * 2**20)


def test_a_full_disk_loses_nothing_and_leaves_nothing(tmp_path, clip):
    with Service(tmp_path) as service:
        try:
            disk = SmallDisk(service)
        except OSError:
            disk = SmallFiles(service)
        service.start_worker()
        service.start_api()
        client, files = service.client, disk.folder / "files"

        assert problem(upload(client, bytes(20 * 2**20))) == (507, "disk_full")
        wait_for(lambda: not files_under(files), "the partial upload to go")

        greedy = queue(client, clip, commentary="1. write much")
        assert service.reaches(greedy, "failed")["error"]["code"] == "disk_full"
        assert files_under(files) == ["frames", "original"]

        # Now the database itself has no room, just as a result is ready.
        address = queue(client, clip, commentary="1. wait")
        service.reaches(address, "running", "speech")
        disk.fill()
        (service.gates / "go").touch()
        assert upload(client, clip).status_code in (503, 507)
        assert client.get("/healthz").is_success
        assert client.get(address).json()["status"] in ("running", "done")
        disk.free()
        assert len(service.reaches(address, "done")["result"]["concepts"]) == 2
        assert len(client.get(ANALYSES).json()["items"]) == 2
        wait_for(lambda: files_under(files) == ["frames", "original"], "stray files to go")


# Revisions of 5 MB in all, over twice what this disk keeps in reserve, and a teaching.
BLOAT = """
import sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
for number in range(1, 49):
    row = sys.argv[2], number, "nutmeg" * 17_000
    database.execute("INSERT INTO revisions (analysis_id, number, concepts, created_at) "
                     "VALUES (?, ?, ?, '2026-01-01')", row)
database.execute("INSERT INTO teachings (id, owner, created_at, status, attempts, fraction, "
                 "lessons, jobs, unlike, names) "
                 "VALUES ('taught', 'ann', '2026-01-01', 'done', 1, 1, '[]', '{}', '[]', '[]')")
"""


def test_a_full_disk_is_not_ready_and_can_be_emptied(tmp_path, clip):
    with Service(tmp_path, api_keys="ann:secret") as service:
        try:
            disk = SmallDisk(service)
        except OSError as error:
            unavailable(str(error))
        api, client = service.start_api(), service.client
        client.post("/api/v1/session", json={"key": "secret"})
        small, large, last = (queue(client, clip) for _ in range(3))
        database, large_id = service.data_dir / "conceptree.db", large.rpartition("/")[2]
        bloat = [*service.prefix, sys.executable, "-c", BLOAT, database, large_id]
        subprocess.run(bloat, check=True)
        assert client.get("/readyz").is_success

        for method, address in [
            ("POST", f"{small}/cancel"),
            ("DELETE", small),
            ("DELETE", large),
            ("DELETE", "/api/v1/teachings/taught"),
            ("DELETE", "/api/v1/session"),
        ]:
            disk.fill()  # as a program does that takes whatever comes free
            assert problem(client.get("/readyz")) == (503, "disk_full")
            assert client.request(method, address).is_success, address
        assert not any(b"nutmeg" in path.read_bytes() for path in disk.folder.glob("*.db*"))

        api.terminate()
        api.wait()
        disk.fill()
        service.start_api()
        disk.fill()
        assert client.post("/api/v1/session", json={"key": "secret"}).is_success
        assert client.delete(last).is_success
        assert client.get(ANALYSES).json()["items"] == files_under(disk.folder / "files") == []
        disk.free()
        assert client.get("/readyz").is_success
