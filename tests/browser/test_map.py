"""The map of concepts: up, down and across, in videos and in chess."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.explorer import Explorer

PIETROWSKY = "1. d4 d5 2. e4 dxe4 3. Nc3 Nf6 4. f3 exf3 5. Nxf3 Nc6"
PHONE = {"width": 390, "height": 800}


@pytest.fixture
def pizza(server, make_version):
    """Two steps that share an action."""
    address = f"/api/v1/analyses/{make_version({'one': [0, 3, 8], 'two': [8, 12, 16]})}/concepts"
    tree = server.client.get(address).json()
    for step, (caption, action) in zip(
        tree["concepts"],
        [("Knead the dough", "dust the board"), ("Whisk the sauce", "taste the sauce")],
        strict=True,
    ):
        step["caption"] = caption
        step["children"][0]["caption"], step["children"][1]["caption"] = "add nutmeg", action
    server.client.put(address, json=tree, headers={"If-Match": tree["etag"]}).raise_for_status()
    return address.split("/")[-2]


def heading(page):
    return page.locator(".concept-view h2").first


def test_from_a_step_down_to_an_action_and_up_to_another_step(page, pizza, check_access):
    explorer = Explorer(page, pizza)
    explorer.row("Knead the dough").click()
    page.get_by_role("link", name="See it in the map").click()
    expect(heading(page)).to_have_text("Knead the dough")
    expect(page.get_by_text("It takes 8 s of a video")).to_be_visible()
    page.get_by_role("region", name="Made of").get_by_role("link", name="add nutmeg").click()
    expect(heading(page)).to_have_text("add nutmeg")
    page.reload()

    clips = page.get_by_role("region", name="Occurrences")
    clips.get_by_role("button", name="Play").first.click()
    expect(clips.get_by_role("button", name="Pause")).to_have_count(1)
    expect(clips.get_by_role("button", name="Pause")).to_have_count(0)
    assert 3 <= clips.locator("video").first.evaluate("(it) => it.paused && it.currentTime") < 8
    check_access(page)

    page.set_viewport_size(PHONE)
    page.get_by_role("list", name="Steps").get_by_role("link", name="Whisk the sauce").click()
    expect(heading(page)).to_have_text("Whisk the sauce")
    check_access(page)
    clips.get_by_role("link").click()
    expect(explorer.caption).to_have_value("Whisk the sauce")


def test_renaming_a_concept_renames_it_in_every_video(page, server, drawn_analysis, make_version):
    both = [drawn_analysis, make_version()]
    page.goto("/concepts?of=actions&all=1")
    page.locator(".concept-index a").first.click()
    page.get_by_role("button", name=re.compile("^Rename")).click()
    members = page.get_by_role("list", name="Members").get_by_role("checkbox")
    expect(members.nth(1)).to_be_checked()
    page.get_by_role("textbox").fill("Nonna's way")
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text("Nonna's way")

    def exported():
        return [server.client.get(f"/api/v1/analyses/{id}/export?format=csv").text for id in both]

    assert all("Nonna's way" in table for table in exported())
    page.get_by_role("button", name="Restore").click()
    expect(heading(page)).not_to_have_text("Nonna's way")
    assert not any("Nonna's way" in table for table in exported())


def test_a_small_library_is_offered_samples(page):
    page.add_init_script(
        """const append = FormData.prototype.append;
        FormData.prototype.append = function (name, value) {
          (window.sent ??= []).push([name, value.size ?? value.length]);
          append.call(this, name, value);
        };"""
    )
    page.route("**/api/v1/analyses", lambda route: route.fulfill(status=202, json={"id": "x"}))
    nothing = {"steps": [], "actions": [], "links": [], "total": 0, "recurring": 0, "videos": 0}
    page.route("**/concept-map/videos?*", lambda route: route.fulfill(json=nothing))
    page.goto("/concepts?of=videos")
    expect(page.get_by_text("it needs three or four")).to_be_visible()
    page.get_by_role("button", name="Add 4 sample videos").click()
    page.wait_for_function("() => window.sent?.filter(([name]) => name === 'file').length === 4")
    filled = [name for name, size in page.evaluate("sent") if size > 20]
    assert [filled.count(name) for name in ("file", "subtitles", "commentary")] == [4, 4, 4]


def test_from_a_games_group_of_moves_to_another_opening(page, server, check_access):
    game = f'[White "Ann"]\n[Black "Bo"]\n[Result "1-0"]\n\n{PIETROWSKY} 1-0'
    sent = server.client.post("/api/v1/analyses", files={"file": ("one.pgn", game.encode())})
    analysis_id = server.finished(sent.json()["id"])["id"]
    page.goto(f"/analyses/{analysis_id}")
    page.locator("[role=treeitem][aria-level='2'] .caption").first.click()
    page.get_by_role("link", name="See it in the map").click()
    expect(heading(page)).to_have_text(re.compile("^d4 d5"))
    expect(page.get_by_role("region", name="Your games")).to_contain_text("Ann – Bo")
    expect(page.locator(".map-node[aria-current] piece")).to_have_count(32)
    check_access(page)

    others = page.get_by_role("region", name="Openings that play it").get_by_role("link")
    other = others.filter(has_not_text="Blackmar").first
    name = other.locator("b").inner_text()
    other.click()
    expect(heading(page)).to_have_text(name)
    page.go_back()
    page.get_by_role("link", name="Ann – Bo").click()
    expect(page.get_by_role("region", name="Opening")).to_contain_text("Ann – Bo")
    server.client.delete(f"/api/v1/analyses/{analysis_id}").raise_for_status()
