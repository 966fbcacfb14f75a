"""`conceptree serve` as a real process, on a free loopback port."""

import os
import socket
import subprocess
import sys
import time

import httpx

PATIENCE = 600  # the first analysis on a machine downloads the encoders


class LiveServer:
    def __init__(self, folder, **settings):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.client = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)
        self._log = folder / "server.log"
        self.data_dir = folder / "data"
        settings = {"data_dir": self.data_dir, "api_keys": "", **settings}
        self._environment = os.environ | {
            f"CONCEPTREE_{name.upper()}": str(value) for name, value in settings.items()
        }

    def __enter__(self):
        self._start()
        return self

    def __exit__(self, *_):
        self._stop()
        self.client.close()

    def restart(self):
        self._stop()
        self._start()

    def finished(self, analysis_id):
        """Wait for an analysis, which must succeed, and give it."""

        def ended():
            analysis = self.client.get(f"/api/v1/analyses/{analysis_id}").json()
            return analysis["status"] not in ("queued", "running") and analysis

        analysis = self._until(ended)
        assert analysis["status"] == "done", analysis["error"]
        return analysis

    def _start(self):
        program = "from conceptree_app.cli.main import app; app()"
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-c", program, "serve", "--port", str(self.port)],
                env=self._environment,
                stdout=log,
                stderr=log,
            )
        try:
            self._until(self._answers)
        except BaseException:
            self._stop()
            raise

    def _stop(self):
        self._process.terminate()
        try:
            self._process.wait(30)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _answers(self):
        try:
            return self.client.get("/readyz").is_success
        except httpx.TransportError:
            return False

    def _until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            if self._process.poll() is not None or time.monotonic() > deadline:
                log = self._log.read_text(encoding="utf-8", errors="replace")
                raise RuntimeError(f"the server stopped, or took too long:\n{log[-4000:]}")
            time.sleep(0.1)
        return result
