"""Cooking from a video on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.explorer import Explorer

STEPS = {
    "roll 1 lb of dough": [0, 4, 8],
    "rest it for 10 minutes": [8, 9.5],
    "bake at 450°F with 2 cups of cheese": [32, 40],
}
# Chromium without a screen has no voice, no speaker and nothing to keep awake.
LISTEN = """
window.heard = { spoken: [], beeps: 0, locks: 0 };
speechSynthesis.speak = ({ text }) => heard.spoken.push(text);
OscillatorNode.prototype.start = () => heard.beeps++;
OscillatorNode.prototype.stop = () => {};
navigator.wakeLock.request = async () => (heard.locks++, { release: () => heard.locks-- });
"""


@pytest.fixture
def pizza(server, make_version):
    analysis_id = make_version(STEPS)
    address = f"/api/v1/analyses/{analysis_id}/concepts"
    tree = server.client.get(address).json()
    lines = ["1 lb dough", "2 cups cheese", "basil", "a few tablespoons of oil"]
    tree["ingredients"] = [{"text": line} for line in lines]
    tree["concepts"][2]["cautions"] = [{"text": "do not open the door", "start": 33}]
    server.client.put(address, json=tree, headers={"If-Match": tree["etag"]}).raise_for_status()
    return analysis_id


def button(page, name):
    return page.get_by_role("button", name=name)


def swipe(page, across):
    touch = page.context.new_cdp_session(page)
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchEnd", 1)):
        points = [] if kind == "touchEnd" else [{"x": 190 + share * across, "y": 500}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_double_it_copy_the_list_and_cook_with_a_timer(page, pizza, check_access):
    page.set_viewport_size({"width": 375, "height": 720})
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.add_init_script(LISTEN)
    page.clock.install()
    page.goto(f"/analyses/{pizza}")
    button(page, "2×").click()
    button(page, "Metric").click()
    expect(page.get_by_role("checkbox", name="950 ml cheese")).to_be_visible()
    page.get_by_role("checkbox", name="basil").check()
    button(page, "Copy the 3 left").click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "Pizza (2×)",
        "900 g dough",
        "950 ml cheese",
        "a few tablespoons of oil (not scaled)",
    ]
    check_access(page)

    heading, timers = page.get_by_role("heading", level=1), page.get_by_role("list", name="Timers")
    button(page, "Start").click()
    expect(heading).to_have_text("Roll 900 g of dough")
    swipe(page, -150)
    heading.get_by_role("button", name="Timer for 10 minutes").click()
    button(page, "Play").click()
    seen = "[...Array(video.played.length).keys()].map((n) => video.played.end(n))"
    page.evaluate("window.video = document.querySelector('video')")
    page.wait_for_function(
        f"() => Math.max(...{seen}) > 9.3 && video.currentTime < 9 && !video.paused"
    )
    page.keyboard.press("ArrowRight")
    page.reload()
    expect(heading).to_have_text("Bake at 230°C with 950 ml of cheese")
    expect(page.get_by_role("note", name="Caution")).to_have_text("Do not open the door")
    expect(page.get_by_role("region", name="In this step")).to_contain_text("950 ml cheese")
    expect(timers).to_contain_text("9:")
    button(page, "Read aloud").click()
    page.wait_for_function("() => heard.spoken.includes('Do not open the door') && heard.locks > 0")
    page.emulate_media(color_scheme="dark")
    check_access(page)

    button(page, "Edit").click()
    expect(page.get_by_role("region", name="Timeline")).to_be_visible()
    assert page.evaluate("heard.beeps") == 0
    page.clock.fast_forward("10:00")
    expect(timers.get_by_role("alert")).to_have_text("Time is up")
    page.wait_for_function("() => heard.beeps > 0")
    button(timers, "Stop").click()
    page.wait_for_function("() => heard.locks === 0")


def test_a_wide_window_opens_on_the_editor_and_its_last_edit_is_followed(page, pizza):
    page.add_init_script(
        "delete Navigator.prototype.clipboard; delete Navigator.prototype.wakeLock"
    )
    Explorer(page, pizza).rename("roll 1 lb of dough", "stretch 3 lb of dough")
    button(page, "Follow").click()
    button(page, "Stretch 3 lb of dough").click()
    expect(page.get_by_text("will not keep the screen on")).to_be_visible()
    page.go_back()
    expect(button(page, "Continue with step 1")).to_be_visible()
    button(page, "Copy list").click()
    button(page.get_by_role("dialog"), "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
