"""Write docs/screenshot.png: the real model's tree of the drawn clip, unedited."""

import os
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import drawn_pizza
from tests.browser.live_server import LiveServer

TARGET = Path(__file__).parents[2] / "docs" / "screenshot.png"
PICTURES_LOADED = """() => document.querySelector(".filmstrip i")
    && document.querySelector("video").readyState > 2
    && [...document.images].every((image) => image.complete)"""


def photograph(url, analysis_id):
    with sync_playwright() as playwright:
        found = os.environ.get("CONCEPTREE_TEST_BROWSER") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=found).new_page(
            viewport={"width": 1280, "height": 900}, device_scale_factor=1.5
        )
        page.goto(f"{url}/analyses/{analysis_id}?view=spread&t=30")
        page.wait_for_function(PICTURES_LOADED)
        page.screenshot(path=TARGET)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, LiveServer(Path(folder)) as server:
        clip = Path(folder) / "pizza.webm"
        drawn_pizza.write_clip(clip, width=800)
        accepted = server.client.post(
            "/api/v1/analyses",
            files={"file": (clip.name, clip.read_bytes())},
            data={"subtitles": drawn_pizza.subtitles(), "title": "Pepperoni pizza"},
        )
        photograph(server.url, server.finished(accepted.raise_for_status().json()["id"])["id"])
