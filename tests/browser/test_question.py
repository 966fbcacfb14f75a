import re

from playwright.sync_api import expect

from tests.browser.drawn_pizza import write_clip
from tests.browser.explorer import STEPS, Explorer


def test_a_question_jumps_to_its_answer(page, drawn_analysis):
    explorer = Explorer(page, drawn_analysis)
    page.keyboard.press("/")
    page.keyboard.type("when does the cheese go in?")
    page.keyboard.press("Enter")
    explorer.expect_time(16, 24)


def test_the_whole_library_answers(page, drawn_analysis):
    page.goto("/search")
    page.get_by_role("textbox", name="Question").fill("into the oven")
    page.keyboard.press("Enter")
    expect(page.get_by_role("list", name="Matches").get_by_role("link").first).to_be_visible()
    page.get_by_role("textbox", name="Question").fill("When do I add the shrimp?")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("textbox", name="Question")).to_have_value("into the oven")
    page.get_by_role("list", name="Matches").get_by_role("link").first.click()
    expect(page).to_have_url(re.compile(drawn_analysis))
    page.wait_for_function("() => document.querySelector('video')?.currentTime >= 31")
    assert page.locator("video").evaluate("(video) => video.currentTime") < 41


def test_more_like_this_leads_to_another_video(page, server, make_version, tmp_path):
    other = tmp_path / "other.webm"
    write_clip(other, width=320, rate=1, scenes=[2, 4])
    accepted = server.client.post(
        "/api/v1/analyses", files={"file": (other.name, other.read_bytes())}
    )
    other_id = server.finished(accepted.json()["id"])["id"]

    explorer = Explorer(page, make_version(STEPS))
    explorer.row("bake 1").click()
    explorer.press("More like this")
    page.get_by_role("dialog").get_by_role("link", name="other.webm").first.click()
    expect(page).to_have_url(re.compile(other_id))
    explorer.expect_time(7, 16)
    server.client.delete(f"/api/v1/analyses/{other_id}").raise_for_status()
