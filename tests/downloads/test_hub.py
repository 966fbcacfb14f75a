"""Downloading a model, from a stand-in for the Hub on loopback."""

import hashlib
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import constants, file_download, scan_cache_dir

from conceptree.core.errors import ConceptreeError
from conceptree.downloads.hub import model_folder, reporting_to

REVISION = "0" * 40
WEIGHTS = bytes(range(256)) * 1024
HALF = len(WEIGHTS) // 2
DIGEST = hashlib.sha256(WEIGHTS).hexdigest()


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub, large = self.server, self.path.endswith("weights")
        content = hub.weights if large else b"{}"
        wanted = self.headers["Range"] if hub.takes_ranges else None
        start = int(wanted.removeprefix("bytes=").rstrip("-")) if wanted else 0
        self.send_response(403 if self.command in hub.refused else 206 if start else 200)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", DIGEST if large else "1" * 40)
        self.send_header("Content-Length", str(len(content) - start))
        self.end_headers()
        if self.command == "GET" and not hub.refused:
            hub.starts += [start] * large
            self.wfile.write(content[start:HALF])
            if not large or hub.halfway():
                self.wfile.write(content[max(start, HALF) :])

    do_GET = do_HEAD

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.weights, server.starts, server.halfway = WEIGHTS, [], lambda: True
        server.takes_ranges, server.refused = True, ()
        server.blobs = tmp_path / "models--nobody--model" / "blobs"
        address = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", HALF)
        monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda seconds: None))
        monkeypatch.setattr("conceptree.downloads.hub._LARGE_BYTES", 1000)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def fetched():
    return model_folder("nobody/model", ["config.json", "weights"], REVISION)


def interrupt(hub):
    def drop():
        hub.refused = ("GET",)

    hub.halfway = drop
    with pytest.raises(ConceptreeError, match="try again"):
        fetched()
    hub.halfway, hub.refused, hub.starts = lambda: True, (), []


@pytest.mark.parametrize(("takes_ranges", "starts"), [(True, [HALF]), (False, [0])])
def test_an_interrupted_download_goes_on_and_leaves_nothing(hub, tmp_path, takes_ranges, starts):
    interrupt(hub)
    (hub.blobs / f"{DIGEST}.0a1b2c3d.incomplete").write_bytes(b"a killed hf_hub_download's")
    hub.takes_ranges = takes_ranges
    assert (fetched() / "weights").read_bytes() == WEIGHTS
    assert hub.starts == starts
    assert not list(tmp_path.rglob("*.incomplete"))
    [model] = scan_cache_dir(tmp_path).repos
    assert model.size_on_disk == len(WEIGHTS) + 2

    hub.refused = ("HEAD", "GET")
    assert (fetched() / "config.json").read_bytes() == b"{}"


def test_a_damaged_first_part_is_fetched_again(hub):
    interrupt(hub)
    (hub.blobs / f"{DIGEST}.incomplete").write_bytes(bytes(HALF))
    assert (fetched() / "weights").read_bytes() == WEIGHTS
    assert hub.starts == [HALF, 0]


def test_a_wrong_file_is_not_kept(hub, tmp_path):
    hub.weights = WEIGHTS[::-1]
    with pytest.raises(ConceptreeError, match="arrived damaged"):
        fetched()
    assert not [*tmp_path.rglob("weights"), *tmp_path.rglob("*.incomplete")]


def test_what_was_abandoned_goes_though_the_model_is_whole(hub):
    fetched()
    abandoned, arriving = (hub.blobs / f"{DIGEST}.{name}.incomplete" for name in "ab")
    abandoned.touch()
    arriving.touch()
    os.utime(abandoned, (0, 0))
    fetched()
    assert list(hub.blobs.glob("*.incomplete")) == [arriving]


def test_a_download_reports_in_the_callers_thread(hub, capsys):
    heard, halfway = [], threading.Event()
    hub.halfway = lambda: halfway.wait(60)

    def progress(stage, fraction):
        heard.append((stage, fraction, threading.current_thread()))
        if fraction == 0.5:
            halfway.set()

    with reporting_to(progress):
        fetched()
    assert halfway.is_set()
    assert heard[-1] == ("download", 1, threading.current_thread())
    assert {thread for *_, thread in heard} == {threading.current_thread()}
    assert capsys.readouterr().err == "Downloading nobody/model (0 MB), on first use only.\n"


def test_a_failed_download_says_what_to_do(hub):
    hub.refused = ("HEAD",)
    with pytest.raises(ConceptreeError, match=r"403.*try again") as raised:
        fetched()
    assert raised.value.code == "download_failed"
