"""Write docs/screenshot.png: the unedited tree of the first page's sample, with no recipe."""

import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import sample
from tests.browser.live_server import LiveServer

TARGET = Path(__file__).parents[2] / "docs" / "screenshot.png"
PICTURES_LOADED = """() => document.querySelector(".filmstrip i")
    && document.querySelector("video").readyState > 2
    && [...document.images].every((image) => image.complete)"""


def photograph(url, analysis_id):
    with sync_playwright() as playwright:
        found = os.environ.get("CONCEPTREE_TEST_BROWSER") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=found).new_page(
            viewport={"width": 1400, "height": 910}, device_scale_factor=1.25
        )
        page.goto(f"{url}/analyses/{analysis_id}?view=spread&t=30.5")
        page.wait_for_function(PICTURES_LOADED)
        page.screenshot(path=TARGET)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, LiveServer(Path(folder)) as server:
        accepted = server.client.post(
            "/api/v1/analyses",
            files={"file": (sample.TARGET.name, sample.TARGET.read_bytes())},
            data={"title": "A narrated pizza"},
        )
        photograph(server.url, server.finished(accepted.raise_for_status().json()["id"])["id"])
