"""Real processes on SQLite and a folder, killed, stopped and starved. No model runs here."""

import json
import os
import socket
import subprocess
import sys

import psutil
import pytest

from tests.service.processes import CONCEPTREE, Service, has_ended, kill
from tests.service.samples import ANALYSES, files_under, queue
from tests.service.servers import wait_for

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals"),
    pytest.mark.slow,
]


@pytest.fixture(scope="module")
def _running(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("service")) as service:
        service.api, service.worker = None, service.start_worker()
        yield service


@pytest.fixture
def service(_running):
    """An API and a worker, kept from test to test. Each test must leave no file behind."""
    service = _running
    if service.worker.poll() is not None:
        service.worker = service.start_worker()
    if service.api is None or service.api.poll() is not None:
        service.api = service.start_api()
    (service.gates / "go").unlink(missing_ok=True)
    yield service
    for entry in service.client.get(ANALYSES).json()["items"]:
        service.client.delete(f"{ANALYSES}/{entry['id']}")
    wait_for(lambda: not stored_files(service), "the last file to go")


def stored_files(service):
    return files_under(service.data_dir / "files") + files_under(service.data_dir / "scratch")


def child_of(worker):
    [child] = [c for c in worker.children() if "spawn_main" in " ".join(c.cmdline())]
    return child


def begin_upload(service):
    """A connection that has sent the first megabyte of ten, which has reached the disk."""
    connection = socket.create_connection(("127.0.0.1", service.port))
    connection.sendall(
        b"POST /api/v1/analyses HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 10000000\r\n"
        b"Content-Type: multipart/form-data; boundary=b\r\n\r\n"
        b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.mp4"\r\n\r\n'
    )
    connection.sendall(bytes(2**20))
    wait_for(lambda: files_under(service.data_dir / "files"), "the upload to stream to storage")
    return connection


def test_events_follow_an_analysis_through_its_draft_to_its_end(service, clip):
    address = queue(service.client, clip, commentary="1. wait")
    states = []
    with service.client.stream("GET", f"{address}/events") as response:
        assert response.headers["Content-Type"].startswith("text/event-stream")
        for line in filter(lambda line: line.startswith("data:"), response.iter_lines()):
            states.append(json.loads(line.removeprefix("data:")))
            if states[-1]["progress"] == {"stage": "speech", "fraction": 0.5}:
                assert len(service.client.get(address).json()["draft"]["concepts"]) == 2
                (service.gates / "go").touch()
    assert [(s["status"], s["drafts"]) for s in states[-2:]] == [("running", 1), ("done", 1)]


@pytest.mark.parametrize(("method", "suffix"), [("POST", "/cancel"), ("DELETE", "")])
def test_cancel_and_delete_free_the_processor(service, clip, method, suffix):
    address = queue(service.client, clip, commentary="1. spin")
    service.reaches(address, "running", "speech")
    busy = child_of(service.worker)
    assert service.client.request(method, address + suffix).is_success
    wait_for(lambda: has_ended(busy), "the busy process to end", seconds=10)


def test_a_job_that_crashes_its_process_fails_alone(service, clip):
    crashing, next_one = (
        queue(service.client, clip, commentary="1. crash"),
        queue(service.client, clip),
    )
    assert service.reaches(crashing, "failed")["error"]["code"] == "worker_lost"
    service.reaches(next_one, "done")
    assert service.worker.poll() is None


def test_a_client_that_drops_leaves_nothing(service):
    begin_upload(service).close()
    wait_for(lambda: not stored_files(service), "the partial file to go")
    assert service.client.get(ANALYSES).json()["items"] == []


def test_a_killed_api_loses_no_job_and_leaves_no_upload(service, clip):
    with begin_upload(service):
        address = queue(service.client, clip, commentary="1. wait")
        kill(service.api)
    (service.gates / "go").touch()
    service.api = service.start_api()
    service.reaches(address, "done")
    wait_for(lambda: stored_files(service) == ["frames", "original"], "the partial file to go")


def test_a_worker_that_is_asked_to_stop_hands_its_job_back(service, clip):
    address = queue(service.client, clip, commentary="1. wait")
    service.reaches(address, "running", "speech")
    child = child_of(service.worker)
    service.worker.terminate()
    assert service.worker.wait(60) == 0
    assert has_ended(child)
    assert "Traceback" not in service.logs()
    assert service.client.get(address).json()["status"] == "queued"
    assert service.client.get("/readyz").json()["workers"] == []
    (service.gates / "go").touch()
    service.worker = service.start_worker()
    service.reaches(address, "done")


def test_a_job_that_kills_its_worker_three_times_fails_and_the_queue_goes_on(service, clip):
    deadly = queue(service.client, clip, commentary="1. kill the worker")
    next_one = queue(service.client, clip)
    for _ in range(3):
        assert service.worker.wait(120) == -9
        service.worker = service.start_worker()
    assert service.reaches(deadly, "failed")["error"]["code"] == "worker_lost"
    service.reaches(next_one, "done")
    assert service.worker.poll() is None


def test_a_killed_worker_takes_its_children_along(service, clip):
    service.reaches(queue(service.client, clip, commentary="1. spin"), "running", "speech")
    children = psutil.Process(service.worker.pid).children(recursive=True)
    kill(service.worker)
    wait_for(lambda: all(map(has_ended, children)), "the children to end", seconds=10)


def test_serve_says_why_it_will_not_start(service):
    def refusal(*flags, **variables):
        ended = subprocess.run(
            [*CONCEPTREE, "serve", *flags],
            env=os.environ | variables,
            capture_output=True,
            text=True,
        )
        assert ended.returncode == 1
        assert len(ended.stderr.splitlines()) == 1
        return ended.stderr

    assert "CONCEPTREE_API_KEYS" in refusal("--host", "0.0.0.0")
    assert "--port" in refusal("--port", str(service.port))
    assert "CONCEPTREE_RETENTION_DAYS" in refusal(CONCEPTREE_RETENTION_DAYS="soon")
