"""Conceptree as its users reach it: the pages, REST and the command line, over one library."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

import httpx
from playwright.sync_api import Page, Request, sync_playwright
from serving import COMMAND, scratch_folders, serving

QUIET_SECONDS = 0.4  # with no request, after which a page counts as drawn
_ACTIVE = ("queued", "running")


class Interfaces:
    """Each call returns when its work is done. `site` serves the files of `folder`."""

    def __init__(self, folder: Path, site: str, api: httpx.Client, page: Page) -> None:
        self.folder, self.site, self.api, self.page = folder, site, api, page
        self._pending: set[Request] = set()
        self._last_request = 0.0
        self._faults: list[str] = []
        page.on("request", partial(self._note, True))
        page.on("requestfinished", partial(self._note, False))
        page.on("requestfailed", partial(self._note, False))
        page.on("pageerror", lambda error: self._faults.append(error.message))
        page.on("response", lambda x: self._faults.extend([x.url] * (x.status >= 400)))

    def get(self, route: str, **params: Any) -> httpx.Response:
        return _succeeded(self.api.get(f"/api/v1{route}", params=params))

    def post(self, route: str, **body: Any) -> Any:
        return self._finished(self.api.post(f"/api/v1{route}", json=body))

    def put(self, route: str, body: Any, **headers: str) -> None:
        _succeeded(self.api.put(f"/api/v1{route}", json=body, headers=headers))

    def upload(self, source: Path | str) -> str:
        """A file or a link. Gives the analysis's id."""
        field = {"url": (None, source)} if isinstance(source, str) else None
        files: Any = field or {"file": (Path(source).name, Path(source).read_bytes())}
        return str(self._finished(self.api.post("/api/v1/analyses", files=files))["id"])

    def command(self, *arguments: object, **settings: str) -> None:
        with tempfile.TemporaryFile() as output:
            done = subprocess.run(
                [*COMMAND, *map(str, arguments)],
                stdout=output,
                stderr=subprocess.PIPE,
                env=os.environ | settings,
            )
        if done.returncode:
            raise RuntimeError(done.stderr.decode())

    def open(self, address: str) -> None:
        self.page.goto(address)
        self.drawn()

    def drop(self, file: Path) -> None:
        self.page.goto("/")
        self.page.get_by_label("Choose files").set_input_files(file)
        self._analysed()

    def paste(self, text: str) -> None:
        self.page.goto("/")
        box = self.page.get_by_role("region", name="Add to the library").get_by_role("textbox")
        box.first.fill(text)
        box.first.press("Control+Enter")
        self._analysed()

    def drawn(self) -> None:
        self._last_request = time.monotonic()
        while self._pending or time.monotonic() - self._last_request < QUIET_SECONDS:
            self.page.wait_for_timeout(50)
        self.page.evaluate("new Promise(requestAnimationFrame)")
        if self._faults:
            raise RuntimeError(self._faults)

    def close_page(self) -> None:
        self.page.goto("about:blank")
        self._pending.clear()
        self._faults.clear()

    def idle(self) -> None:
        """Wait for the library's analyses."""
        began = time.monotonic()
        while any(self.get("/analyses", status=x, limit=1).json()["items"] for x in _ACTIVE):
            _pause(began)

    def clear(self) -> None:
        """Empty the library and the cache. Models stay loaded."""
        while found := self.get("/analyses").json()["items"]:
            for analysis in found:
                _succeeded(self.api.delete(f"/api/v1/analyses/{analysis['id']}"))
        for kept in Path(os.environ["CONCEPTREE_CACHE_DIR"]).iterdir():
            if not kept.is_symlink():
                shutil.rmtree(kept)

    def _note(self, began: bool, request: Request) -> None:
        if request.resource_type not in ("media", "eventsource"):
            (self._pending.add if began else self._pending.discard)(request)
            self._last_request = time.monotonic()

    def _analysed(self) -> None:
        self.page.wait_for_url("**/analyses/*")
        self.idle()
        self.drawn()

    def _finished(self, response: httpx.Response) -> Any:
        job, began = _succeeded(response).json(), time.monotonic()
        while response.status_code == 202 and job["status"] in _ACTIVE:
            _pause(began)
            job = self.api.get(response.headers["Location"]).json()
        if response.status_code == 202 and job["status"] != "done":
            raise RuntimeError(job["error"])
        return job


def _pause(began: float) -> None:
    """Asking more often would itself keep the server busy."""
    time.sleep(0.05 + (time.monotonic() - began) / 30)


def _succeeded(response: httpx.Response) -> httpx.Response:
    if not response.is_success:
        raise RuntimeError(response.text)
    return response


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any, **__: Any) -> None:
        pass


@contextmanager
def interfaces() -> Iterator[Interfaces]:
    """Needs Chromium, and the built pages. Links and chess sites lead to a stand-in on loopback."""
    with (
        scratch_folders() as folder,
        ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as site,
    ):
        Thread(target=site.serve_forever, daemon=True).start()
        host = f"127.0.0.1:{site.server_port}"
        os.environ["CONCEPTREE_LINK_HOSTS"] = host
        for name in ("CONCEPTREE_CHESS_COM_URL", "CONCEPTREE_LICHESS_URL"):
            os.environ[name] = f"http://{host}"
        with serving(folder) as api, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(base_url=str(api.base_url))
            page.set_default_timeout(120_000)
            yield Interfaces(folder, f"http://{host}", api, page)
        site.shutdown()
