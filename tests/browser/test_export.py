import csv
import json

import pysubs2
from playwright.sync_api import expect

from tests.browser.explorer import STEPS, Explorer

MARKUP = "<img src=x onerror=alert(1)>"


def download(page, title):
    with page.expect_download() as started:
        page.get_by_role("dialog").get_by_role("button", name=title).click()
    return started.value


def test_the_corrected_tree_is_exported(page, make_version):
    explorer = Explorer(page, make_version(STEPS, title="Crème"))
    export = page.get_by_role("button", name="Export")
    explorer.rename("bake", "bake hot")
    explorer.saved()

    export.click()
    subtitles = download(page, "SRT")
    assert subtitles.suggested_filename.endswith(".srt")
    cues = pysubs2.load(subtitles.path(), format_="srt")
    assert [(cue.start, cue.text) for cue in cues][-1] == (32_000, "bake hot")

    export.click()
    page.get_by_role("combobox").select_option("action")
    assert len(pysubs2.load(download(page, "WebVTT").path(), format_="vtt")) == 8

    export.click()
    with page.expect_popup() as card:
        page.get_by_role("link", name="Recipe card").click()
    expect(card.value.locator("body")).to_contain_text("Bake hot")

    page.get_by_role("button", name="YouTube chapters").click()
    chapters = page.get_by_role("textbox", name="YouTube chapters").input_value().splitlines()
    assert chapters[0].startswith("0:00 ")
    assert len(chapters) >= 3


def test_markup_in_a_caption_or_a_title_stays_text(page, make_version):
    explorer = Explorer(page, make_version({MARKUP: [0, 9]}, title=MARKUP))
    expect(explorer.row(MARKUP)).to_be_visible()
    explorer.show("Diagram")
    expect(page.locator(".diagram-root")).to_contain_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0
    page.get_by_role("link", name="Library").click()
    expect(page.get_by_role("link", name=MARKUP)).to_be_visible()
    assert page.locator("img[src=x]").count() == 0


def test_a_selection_from_the_library_is_one_download(page, make_version):
    make_version({"first": [0, 9]}, title="One")
    make_version({"second": [0, 9]}, title="Two")
    page.goto("/")
    page.get_by_role("checkbox", name="Select One").check()
    page.get_by_role("checkbox", name="Select Two").check()
    export = page.get_by_role("button", name="Export", exact=True)

    export.click()
    lines = download(page, "JSON").path().read_text(encoding="utf-8").splitlines()
    assert {json.loads(line)["concepts"][0]["caption"] for line in lines} == {"first", "second"}
    export.click()
    with download(page, "CSV").path().open(encoding="utf-8-sig", newline="") as table:
        assert {"first", "second"} <= {row["caption"] for row in csv.DictReader(table)}
