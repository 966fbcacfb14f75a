import re

from playwright.sync_api import expect

from tests.browser.drawn_pizza import write_clip
from tests.browser.explorer import STEPS, Explorer


def test_one_corrected_recording_names_a_recut_copy(
    page, server, drawn_analysis, make_version, check_access, tmp_path, request
):
    copy = tmp_path / "recut.webm"
    write_clip(copy, width=320, rate=1, scenes=[0, 2, 4, 5])
    upload = {"file": (copy.name, copy.read_bytes())}
    copy_id = server.client.post("/api/v1/analyses", files=upload).json()["id"]
    request.addfinalizer(lambda: server.client.delete(f"/api/v1/analyses/{copy_id}"))
    shared = f"/api/v1/analyses/{drawn_analysis}/revisions/0/restore"
    request.addfinalizer(lambda: server.client.post(shared, headers={"If-Match": "*"}))
    explorer = Explorer(page, make_version(STEPS, title="Corrected"))
    explorer.rename("bake", "Into Nonna's oven")
    explorer.saved()
    server.finished(copy_id)

    page.goto("/")
    page.get_by_role("checkbox", name="Corrected").check()
    page.get_by_role("button", name="Label the others like these").dblclick()
    page.get_by_role("link", name="Compare them").click()
    timeline = page.get_by_role("group", name="recut.webm").get_by_role("button")
    expect(timeline).to_contain_text(["roll the dough", "sprinkle cheese", "Into Nonna's oven"])
    cells = page.get_by_role("row", name="recut.webm").get_by_role("cell")
    expect(cells).to_contain_text(["#1", "Skipped", "#2", "#3"])
    expect(page.get_by_role("columnheader").nth(2)).to_contain_text("spread the sauce")
    expect(page.get_by_role("button", name="2 spread the sauce 2 of 3")).to_be_visible()
    check_access(page)

    with page.expect_download() as saved:
        page.get_by_role("button", name="Export CSV").click()
    assert re.search("recut.webm,spread the sauce,.*True", saved.value.path().read_text())
    cells.nth(2).get_by_role("button").click()
    explorer.expect_time(7, 17)

    server.client.delete(f"/api/v1/analyses/{copy_id}")
    page.reload()
    expect(page.get_by_text("1 video no longer in the library")).to_be_visible()
    expect(page.get_by_role("row", name="Corrected")).to_be_visible()

    page.goto("/")
    page.get_by_role("link", name="All teachings").click()
    expect(page.get_by_role("link", name="From Corrected")).to_have_count(1)
    check_access(page)
    page.get_by_role("button", name="Delete the teaching").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No teachings")).to_be_visible()
