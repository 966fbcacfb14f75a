"""A real server and a real Chromium. CONCEPTREE_TEST_BROWSER names one that is not on PATH."""

import os
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

import conceptree_app
from tests.browser import drawn_pizza
from tests.browser.live_server import LiveServer
from tests.chess_sites import ChessSites
from tests.requirements import unavailable

ROOT = Path(__file__).parents[2]
AXE = ROOT / "frontend" / "node_modules" / "axe-core" / "axe.min.js"
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
PATIENCE_MS = 60_000


@pytest.fixture(scope="package")
def browser():
    if not (Path(conceptree_app.__file__).parent / "pages" / "index.html").is_file():
        unavailable("the pages are not built: run `npm run build` in frontend/")
    found = os.environ.get("CONCEPTREE_TEST_BROWSER") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )
    expect.set_options(timeout=PATIENCE_MS)
    # Playwright holds an event loop while it runs, so it must end before other folders' tests.
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=found)
        except Error as error:
            unavailable(f"Chromium does not start: {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def chess_sites():
    with ChessSites() as running:
        yield running


@pytest.fixture(scope="package")
def server(browser, chess_sites, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with LiveServer(folder, link_hosts="127.0.0.1", **chess_sites.settings) as running:
        yield running


@pytest.fixture
def page(browser, server, request):
    """A tab that fails its test on an exception, or on a request to any other host."""
    context = browser.new_context(
        base_url=server.url, viewport={"width": 1360, "height": 860}, reduced_motion="reduce"
    )
    context.set_default_timeout(PATIENCE_MS)
    faults = []

    def note_request(sent):
        if not sent.url.startswith(("http://127.0.0.1:", "blob:", "data:")):
            faults.append(f"a request to {sent.url}")

    def note_message(message):
        # The security policy stops a foreign request before it is seen above.
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    context.on("request", note_request)
    context.on("console", note_message)
    context.on("weberror", lambda raised: faults.append(str(raised.error)))
    tab = context.new_page()
    yield tab
    if folder := os.environ.get("CONCEPTREE_TEST_SCREENSHOTS"):
        tab.screenshot(path=Path(folder) / f"{request.node.name}.png", full_page=True)
    context.close()
    assert faults == []


@pytest.fixture(scope="package")
def check_access():
    """Call it with a page: it asserts no serious finding by axe, and no sideways scrolling."""
    if not AXE.is_file():
        unavailable("axe-core is not installed: run `npm ci` in frontend/")
    source = AXE.read_text(encoding="utf-8")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        violations = page.evaluate(
            "axe.run({resultTypes: ['violations']}).then((result) => result.violations)"
        )
        serious = [
            (violation["id"], node["html"], node["failureSummary"])
            for violation in violations
            for node in violation["nodes"]
            if violation["impact"] in ("serious", "critical")
        ]
        assert serious == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    return check


@pytest.fixture(scope="package")
def drawn_clip(tmp_path_factory):
    path = tmp_path_factory.mktemp("clip") / "pizza.webm"
    drawn_pizza.write_clip(path)
    return path


@pytest.fixture(scope="package")
def drawn_analysis(server, drawn_clip):
    """The id of the drawn clip's analysis by the real model. Tests leave it as it is."""
    files = {
        "file": (drawn_clip.name, drawn_clip.read_bytes()),
        "subtitles": ("pizza.srt", drawn_pizza.subtitles().encode()),
    }
    accepted = server.client.post("/api/v1/analyses", files=files).raise_for_status()
    return server.finished(accepted.json()["id"])["id"]


@pytest.fixture
def make_version(server, drawn_analysis):
    """Makes further analyses of the drawn clip, which decode nothing, and deletes them after."""
    made = []

    def make(steps=None, title="Pizza", **options):
        """`steps` maps captions to boundaries, such as [0, 4, 8] for two actions."""
        address = f"/api/v1/analyses/{drawn_analysis}/reanalyze"
        made.append(server.client.post(address, json=options).raise_for_status().json()["id"])
        server.finished(made[-1])
        address = f"/api/v1/analyses/{made[-1]}"
        server.client.patch(address, json={"title": title}).raise_for_status()
        if steps:
            etag = server.client.get(f"{address}/concepts").headers["ETag"]
            tree = {"concepts": [_step(*step) for step in steps.items()]}
            put = server.client.put(f"{address}/concepts", json=tree, headers={"If-Match": etag})
            put.raise_for_status()
        return made[-1]

    yield make
    for analysis_id in made:
        server.client.delete(f"/api/v1/analyses/{analysis_id}")


def _step(caption, cuts):
    name = f"at{cuts[0]}"
    actions = [
        {"id": f"{name}-{n}", "start": start, "end": end, "caption": f"{caption} {n}"}
        for n, (start, end) in enumerate(pairwise(cuts), 1)
    ]
    return {"id": name, "start": cuts[0], "end": cuts[-1], "caption": caption, "children": actions}
