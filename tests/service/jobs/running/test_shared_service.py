"""The arrangement of docker-compose.yml, as processes: PostgreSQL, S3, and no shared folder."""

import socket
import sys
from collections import Counter

import fsspec
import pytest

from tests.service.processes import Service, kill
from tests.service.samples import ANALYSES, COLOURS, problem, queue, upload, write_clip
from tests.service.servers import wait_for

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals"),
    pytest.mark.slow,
    pytest.mark.models,
]


@pytest.fixture
def service(tmp_path, postgres_url, storage_url):
    settings = {"database_url": postgres_url, "storage_url": storage_url, "api_keys": "ann:secret"}
    with Service(tmp_path, shared=False, **settings) as service:
        service.client.headers["Authorization"] = "Bearer secret"
        yield service


@pytest.fixture
def bucket(storage_url):
    """A function that lists our part of the bucket, unfinished uploads included."""
    s3 = fsspec.filesystem("s3", use_listings_cache=False, skip_instance_cache=True)
    name, prefix = storage_url.removeprefix("s3://").split("/")

    def listed():
        unfinished = [upload["Key"] for upload in s3.list_multipart_uploads(name)]
        keys = s3.find(storage_url) + [key for key in unfinished if key.startswith(prefix)]
        return sorted(key.rpartition("/")[2] for key in keys)

    return listed


def test_two_workers_share_the_queue_and_outlast_the_database(service, postgres, bucket, clip):
    workers = [service.start_worker(), service.start_worker()]
    service.start_api()
    client = service.client
    wait_for(lambda: client.get("/readyz").json()["workers"] == ["cpu", "cpu"], "two workers")
    wait_for(lambda: len(list(service.folder.glob("*/heartbeat"))) == 2, "their health files")

    with socket.create_connection(("127.0.0.1", service.port)) as dropped:
        dropped.sendall(
            b"POST /api/v1/analyses HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 99999999\r\n"
            b"Authorization: Bearer secret\r\nContent-Type: multipart/form-data; boundary=b\r\n\r\n"
            b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.mp4"\r\n\r\n'
        )
        dropped.sendall(bytes(9 * 2**20))
        wait_for(bucket, "the upload to stream to the bucket")
    wait_for(lambda: not bucket(), "the unfinished upload to go")

    running = [queue(client, clip, commentary="1. wait") for _ in workers]
    for address in running:
        service.reaches(address, "running", "speech")
    waiting = queue(client, clip)

    postgres.stop()
    try:
        (service.gates / "go").touch()
        refused = upload(client, clip)
        assert problem(refused) == problem(client.get("/readyz")) == (503, "unavailable")
        assert "Retry-After" in refused.headers
        assert client.get("/healthz").is_success
        wait_for(lambda: "A job waits for the store" in service.logs(), "a result to be held up")
    finally:
        postgres.start()

    for address in (*running, waiting):
        assert len(service.reaches(address, "done")["result"]["concepts"]) == 2
    assert [worker.poll() for worker in workers] == [None, None]
    assert len(client.get(ANALYSES).json()["items"]) == 3
    assert bucket() == ["frames", "original"]
    for address in (*running, waiting):
        client.delete(address)
    wait_for(lambda: not bucket(), "the files to go")


def test_a_job_resumes_on_another_worker_after_a_kill_in_each_stage(service, tmp_path):
    """With the real models. A job survives two kills, so four stages take two jobs."""
    workers = [service.start_worker("--real"), service.start_worker("--real")]
    service.start_api()
    halted, cached = service.gates / "halted", service.gates / "cached"

    for number, stages in enumerate([("frames", "speech"), ("screen", "tree")]):
        clip = write_clip(tmp_path / "clip.mp4", COLOURS[number:][:2], text="BAKE", sound=True)
        (service.gates / f"halt-in-{stages[0]}").touch()
        address = queue(service.client, clip)
        for stage, following in zip(stages, (stages[1], "nothing"), strict=True):
            wait_for(lambda: halted.exists() and halted.read_bytes(), f"stage {stage}", 300)
            service.reaches(address, "running", stage)
            [victim] = [worker for worker in workers if worker.pid == int(halted.read_bytes())]
            halted.unlink()
            (service.gates / f"halt-in-{following}").touch()
            kill(victim)
            workers.remove(victim)
            if stage != "tree":
                workers.append(service.start_worker("--real"))
        assert service.reaches(address, "done")["result"]["concepts"]

    # The reader's answers are named by the speech, of which neither clip has any.
    keys = [key for key in cached.read_text(encoding="utf-8").split() if "/marker-" not in key]
    stages = Counter(key.rpartition("/")[2].partition("-")[0] for key in keys)
    assert [stages[name] for name in ("frames", "heard", "screen")] == [2, 2, 2]
    assert len(keys) == len(set(keys)), "a finished stage was run again"
