import re

from playwright.sync_api import expect

from tests.browser.drawn_pizza import write_clip
from tests.browser.live_server import PATIENCE


def test_a_file_that_is_no_video_is_refused_and_the_other_goes_on(page, tmp_path):
    notes, clip = tmp_path / "notes.mp4", tmp_path / "oven.webm"
    notes.write_text("This is no video.", encoding="utf-8")
    write_clip(clip, width=320, rate=1, scenes=[4])
    page.goto("/")
    page.get_by_label("Choose files").set_input_files([notes, clip])
    refused = page.get_by_role("listitem").filter(has_text="notes.mp4")
    expect(refused.get_by_role("alert")).to_contain_text("video")
    refused.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("listitem").filter(has_text="oven.webm")).to_contain_text(
        re.compile(r"\d steps?"), timeout=PATIENCE * 1000
    )


def drop(page, path):
    """As from a file manager, which can drop a folder too."""
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 200, "data": data})


def test_a_dropped_folder_gives_the_files_that_can_be_analysed(page, server, tmp_path):
    folder = tmp_path / "club"
    (folder / "spring").mkdir(parents=True)
    (folder / "notes.txt").write_text("Not a game.", encoding="utf-8")
    page.goto("/")
    expect(page.get_by_text("Drop videos, subtitles or PGN files")).to_be_visible()
    drop(page, folder)
    expect(page.get_by_role("alert")).to_contain_text("holds no video")

    for name in ("round 1.pgn", "spring/round 2.pgn", "._round 1.pgn"):
        (folder / name).write_text("1. e4 c5 *", encoding="utf-8")
    drop(page, folder)
    expect(page.get_by_role("link", name=re.compile(r"round \d"))).to_have_count(2)
    expect(page.get_by_role("alert")).to_have_count(0)
    forget(server, "round")


def test_retrying_an_upload_whose_answer_was_lost_makes_one_analysis(page, server):
    def lose_the_answer(paused):
        lost = {"requestId": paused["requestId"], "errorReason": "Failed"}
        devtools.send("Fetch.failRequest", lost)

    page.goto("/")
    devtools = page.context.new_cdp_session(page)
    devtools.once("Fetch.requestPaused", lose_the_answer)
    answers = {"urlPattern": "*/api/v1/analyses", "requestStage": "Response"}
    devtools.send("Fetch.enable", {"patterns": [answers]})
    game = {"name": "once.pgn", "mimeType": "text/plain", "buffer": b"1. d4 d5 *"}
    page.get_by_label("Choose files").set_input_files(game)
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    devtools.send("Fetch.disable")
    page.get_by_role("button", name="Retry").click()
    expect(page).to_have_url(re.compile("/analyses/"))
    assert forget(server, "once") == 1


def forget(server, word):
    """Delete the analyses with this word in their title, and count them."""
    found = server.client.get("/api/v1/analyses", params={"q": word}).json()["items"]
    for entry in found:
        server.client.delete(f"/api/v1/analyses/{entry['id']}").raise_for_status()
    return len(found)


def test_a_cooking_video_becomes_a_tree_that_outlives_a_restart(page, server, real_data):
    page.goto("/")
    page.get_by_label("Choose files").set_input_files(real_data / "video/cooking/pizza_bread.mp4")
    expect(page).to_have_url(re.compile("/analyses/"))
    # A new video takes long enough to be cancelled, and nothing is lost by that.
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_role("region", name="Selection")).to_be_visible(timeout=PATIENCE * 1000)

    steps = page.locator("[role=treeitem][aria-level='1']")
    actions = page.locator("[role=treeitem][aria-level='2']")
    assert 4 <= steps.count() <= 16
    assert actions.count() > steps.count()
    expect(page.locator(".block.high")).to_have_count(steps.count())
    shown = steps.all_inner_texts()
    assert re.search("bread|cheese|bak", " ".join(shown), re.IGNORECASE)

    server.restart()
    page.goto("/")
    page.get_by_role("link", name="pizza_bread").click()
    expect(steps).to_have_text(shown, use_inner_text=True)
    steps.nth(2).click()
    page.wait_for_function("() => document.querySelector('video').currentTime > 0")


def test_subtitles_alone_take_chapters_or_a_number_of_steps(page, server):
    said = ["Chop the onion.", "Fry the onion.", "Boil the pasta.", "Drain the pasta."]
    cues = (f"00:{n}0.000 --> 00:{n}9.000\n{text}\n" for n, text in enumerate(said))
    file = {"name": "alone.vtt", "mimeType": "text/vtt", "buffer": "\n".join(cues).encode()}
    page.goto("/")
    page.get_by_label("Choose files").set_input_files(file)
    expect(page.get_by_text("there is nothing to play")).to_be_visible()
    page.get_by_role("tab", name="Refine").click()
    page.get_by_label("Number of steps").fill("3")
    page.get_by_role("button", name="Find them").click()
    steps = page.locator(".block.high")
    expect(steps).to_have_count(3)
    page.get_by_label(re.compile("^(Recipe|Written steps)$")).fill("0:00 My sauce\n0:20 My pasta")
    page.get_by_role("button", name="Align to the video").click()
    expect(steps).to_contain_text(["My sauce", "My pasta"])
    forget(server, "alone")
