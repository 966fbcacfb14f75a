"""What a frame of scrolling or zooming costs the page, with a small tree and a large one.

    python benchmarks/explorer.py

Chromium loads the built pages, and this script answers their requests, so no server runs and no
picture is decoded. The figure is CPU time on the page's main thread: script, style, layout, paint.
"""

import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Route, sync_playwright

import conceptree_app
from conceptree.core.hierarchy import Concept, VideoAnalysis

PAGES = Path(conceptree_app.__file__).parent / "pages"
SIZES = (50, 2000)
LENGTH = 3600
FRAMES = 180

# The tab to open, and what to do on each frame.
MOTIONS = {
    "scroll the outline": ("outline", "rows.scrollTop += frame % 40 < 30 ? 40 : -40"),
    "scroll the diagram": ("diagram", "rows.scrollTop += frame % 40 < 30 ? 40 : -40"),
    "scroll the spread": ("spread", "rows.scrollLeft += frame % 40 < 20 ? 40 : -40"),
    "zoom the timeline": ("outline", "pinch(frame % 90 < 45 ? -8 : 8)"),
    "pan the timeline": ("outline", "frame < 6 ? pinch(-40) : (strip.scrollLeft += 20)"),
}
ANIMATION = """async () => {
    const rows = document.querySelector(".rows, .spread-scroller");
    const strip = document.querySelector(".timeline-scroller");
    const pinch = (deltaY) => strip.dispatchEvent(
        new WheelEvent("wheel", { deltaY, ctrlKey: true, clientX: 400, cancelable: true }));
    for (let frame = 0; frame < FRAMES; frame++) {
        MOTION;
        await new Promise(requestAnimationFrame);
    }
}"""


def concept(name: str, start: float, end: float, children: list[Concept]) -> Concept:
    return Concept(
        id=name,
        start=start,
        end=end,
        caption=f"add ingredient {name} to the pan and stir",
        caption_source="generated",
        confidence=0.5,
        concept_type=name,
        children=children,
    )


def answers(size: int) -> dict[str, object]:
    """The API's answers for an hour of video with this many concepts, four actions to a step."""
    each = LENGTH / (size * 4 // 5)
    actions = [concept(f"a{n}", n * each, (n + 1) * each, []) for n in range(size * 4 // 5)]
    steps = [
        concept(f"s{n}", actions[n].start, actions[n + 3].end, actions[n : n + 4])
        for n in range(0, len(actions), 4)
    ]
    video = VideoAnalysis(source="long.mp4", checkpoint="none", length=LENGTH, concepts=steps)
    result = video.model_dump()
    return {
        "/api/v1/session": {"owner": "local", "keys_required": False},
        "/api/v1/analyses/long": {
            "id": "long",
            "kind": "video",
            "title": "long.mp4",
            "status": "done",
            "result": result,
        },
        "/api/v1/analyses/long/concepts": {"etag": '"0"', "concepts": result["concepts"]},
    }


def milliseconds_a_frame(browser: Browser, size: int, view: str, motion: str) -> float:
    known = answers(size)

    def answer(route: Route) -> None:
        path = urlsplit(route.request.url).path
        if path in known:
            route.fulfill(json=known[path])
        elif path.startswith("/api/"):
            route.fulfill(status=404)
        else:
            route.fulfill(path=PAGES / (path[1:] if path.startswith("/assets/") else "index.html"))

    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.route("**/*", answer)
    page.goto(f"http://localhost/analyses/long?view={view}")
    page.get_by_role("region", name="Selection").wait_for()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

    before = busy()
    page.evaluate(ANIMATION.replace("FRAMES", str(FRAMES)).replace("MOTION", motion))
    spent = busy() - before
    page.close()
    return 1000 * spent / FRAMES


def main() -> None:
    with sync_playwright() as playwright:
        found = os.environ.get("CONCEPTREE_TEST_BROWSER") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=found)
        print(f"{'ms a frame':20}", *(f"{size:>6}" for size in SIZES), " ratio")
        for name, (view, motion) in MOTIONS.items():
            small, large = (milliseconds_a_frame(browser, size, view, motion) for size in SIZES)
            print(f"{name:20} {small:6.1f} {large:6.1f} {large / small:6.1f}")


if __name__ == "__main__":
    main()
