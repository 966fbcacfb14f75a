"""Clicks land where they were aimed and count once, and stray typing changes nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.explorer import STEPS, Explorer


@pytest.mark.parametrize("width", [1000, 375])
def test_a_choice_moves_nothing(page, drawn_analysis, width):
    page.set_viewport_size({"width": width, "height": 860})
    explorer = Explorer(page, drawn_analysis, "?mode=edit")
    places = set()
    for tier in ("high", "low"):  # they differ in their evidence, and in what can be done to them
        page.locator(f".block.{tier} > button").first.click()
        parts = explorer.timeline, explorer.inspector
        places.add(tuple(part.bounding_box()[side] for part in parts for side in ("y", "height")))
    assert len(places) == 1


def test_a_double_click_in_the_timeline_renames_as_one_version(page, make_version):
    explorer = Explorer(page, make_version(STEPS))
    explorer.timeline.get_by_role("button", name="Zoom in").dblclick()
    before = explorer.block("spread the sauce").bounding_box()
    page.mouse.dblclick(before["x"] + 2, before["y"] + 10)  # on its edge's handle
    for words in ("smear ", "some ", "more"):
        page.keyboard.type(words)
        explorer.saved()
    page.keyboard.press("Enter")
    assert explorer.block("smear some more").bounding_box() == before
    assert [caption for caption, _ in explorer.saved()][:2] == ["roll the dough", "smear some more"]
    versions = page.request.get(f"{explorer.address}/revisions").json()["items"]
    assert [each["summary"] for each in versions[:-1]] == ["Renamed to “smear some more”"]

    # The timeline has the keys again, and keeps them when the chosen block goes.
    explorer.block("smear some more").click()
    for key in ["Delete", "n", "Delete"]:
        page.keyboard.press(key)
    assert [caption for caption, _ in explorer.saved()] == ["roll the dough", "bake"]


def test_keys_outside_the_tree_leave_it_alone(page, make_version):
    explorer = Explorer(page, make_version(STEPS), "?view=ingredients&t=2")
    lines = page.locator(".ingredient-line")
    page.keyboard.type("rams[]<>")
    page.keyboard.press("Backspace")
    page.get_by_role("textbox", name="Add an ingredient").click()
    page.keyboard.type("capers\nsome more ham\nsalami\nolives\n")
    expect(lines).to_contain_text(["capers", "some more ham", "salami", "olives"])
    before = lines.count()
    lines.filter(has_text="capers").click()
    page.keyboard.press("Delete")
    page.get_by_role("button", name="Remove “some more ham”").dblclick()
    assert explorer.saved() == list(STEPS.items())
    expect(lines).to_have_count(before - 2)
    expect(lines).to_contain_text(["salami", "olives"])


def test_a_double_click_on_a_command_acts_once(page, server):
    page.goto("/")
    sent = []
    page.on("request", lambda it: it.url.endswith("/v1/analyses") and sent.append(it.method))
    page.get_by_label("Paste chess moves").fill("1. e4 c5 2. Nf3 d6")
    page.get_by_role("button", name="Analyse").dblclick()
    page.wait_for_url("**/analyses/*")
    server.client.delete(f"/api/v1/analyses/{page.url.split('/')[-1].split('?')[0]}")
    assert sent == ["POST"]
