"""The page of an upright tutorial, whose result is written out here so that no model decides it."""

import io
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect

from conceptree.core.hierarchy import Evidence, Notice
from conceptree_app.jobs.queueing import lifecycle
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.database import Store
from conceptree_app.store.library import analyses
from conceptree_app.store.tables import AnalysisRow, MediaRow, new_id
from conceptree_app.store.uploads.media import original_key
from tests.browser.explorer import Explorer
from tests.clips import write_clip
from tests.trees import step, video


@pytest.fixture
def tutorial(server, tmp_path):
    steps = [
        step("1", [0, 2, 4], "Open the app", ["unlock the phone", "tap the icon"]),
        step("2", [4, 6, 8], "Sign in", ["type your name", "tap Next"]),
    ]
    for concept in (each for high in steps for each in (high, *high.children)):
        concept.key_frame = concept.start + 1
    steps[1].children[0].evidence = [Evidence(kind="speech", start=1, end=2, text="Your name.")]
    warnings = [Notice(code="not_cooking", message="This is not cooking.")]
    result = video(steps, 8, "IMG_7.mp4", title="first sign-in", warnings=warnings)
    frames = [(second, np.full((160, 90, 3), 30 * second, np.uint8)) for second in range(9)]
    clip = write_clip(tmp_path / "tall.webm", frames, codec="libvpx-vp9", rate=1)

    store = Store(ServiceSettings(data_dir=server.data_dir))
    file = MediaRow(id=new_id(), owner="local", sha256=new_id(), has_picture=True)
    file.playback, file.media_type = "ready", "video/webm"
    store.files.write_file(original_key(file.id), clip)
    row = AnalysisRow(id=new_id(), owner="local", kind="video", source=result.source, media=file)
    analyses.set_title(row, result.source)
    with store.transaction() as session:
        session.add(row)
        lifecycle.finish(session, row, result)
    store.close()
    yield row.id
    server.client.delete(f"/api/v1/analyses/{row.id}")


def test_a_tutorial_is_a_guide_with_the_pictures_that_one_chose(page, tutorial, check_access):
    explorer = Explorer(page, tutorial)
    expect(page.locator(".video-page")).to_have_attribute("data-portrait", "true")
    player = page.locator(".player").bounding_box()
    assert player["width"] / player["height"] == pytest.approx(9 / 16, abs=0.03)
    expect(page.get_by_role("tab", name="Ingredients")).to_have_count(0)
    expect(page.get_by_placeholder("Ask about this video")).to_be_visible()

    explorer.row("type your name").click()
    page.get_by_role("list", name="Evidence").get_by_role("button").click()
    explorer.expect_time(1, 3.8)
    page.wait_for_function("() => document.querySelector('video').paused")
    expect(explorer.caption).to_have_value("type your name")

    explorer.press("Picture")
    check_access(page)
    page.get_by_role("button", name="No picture").click()
    explorer.row("Open the app").click()
    explorer.press("Picture")
    page.get_by_role("slider", name="Any moment").fill("7.5")
    page.get_by_role("button", name="Use this frame").click()
    picture = explorer.row("Open the app").locator("img").last
    expect(picture).to_have_attribute("src", f"{explorer.address}/thumbnail?at=7.5")

    page.get_by_role("button", name="Export").click()
    to_send = page.get_by_role("region", name="Print, send or keep")
    expect(to_send.locator("b")).to_have_text(["Guide", "Markdown", "Markdown with pictures"])
    expect(page.get_by_role("button", name="YouTube")).to_have_count(0)
    check_access(page)
    with page.expect_download() as started:
        to_send.get_by_role("button", name="with pictures").click()
    names = zipfile.ZipFile(io.BytesIO(started.value.path().read_bytes())).namelist()
    assert names == ["IMG_7.md", "pictures/step-1.jpg"]  # the last action shows the same frame


def test_on_a_phone_the_player_gives_way_to_a_field(page, tutorial):
    page.set_viewport_size({"width": 340, "height": 400})
    explorer = Explorer(page, tutorial, "?view=outline")
    assert len({tab.bounding_box()["y"] for tab in page.get_by_role("tab").all()}) == 1
    explorer.caption.focus()
    assert explorer.caption.evaluate(
        """(field) => {
            scrollBy(0, field.getBoundingClientRect().top - 20);
            const { x, y } = field.getBoundingClientRect();
            return document.elementFromPoint(x + 5, y + 5) === field;
        }"""
    )


def test_back_keeps_the_librarys_filter_and_selection(page, tutorial):
    page.goto("/")
    page.get_by_role("searchbox", name="Filter by title").fill("sign-in")
    page.get_by_role("checkbox", name="Select First sign-in").check()
    page.get_by_role("link", name="First sign-in").click()
    expect(page.get_by_role("tree")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("searchbox", name="Filter by title")).to_have_value("sign-in")
    expect(page.get_by_role("checkbox", name="Select First sign-in")).to_be_checked()
