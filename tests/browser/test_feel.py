import pytest
from playwright.sync_api import expect

from tests.browser.explorer import STEPS, Explorer
from tests.browser.live_server import LiveServer


@pytest.mark.parametrize(("theme", "width"), [("light", 1360), ("dark", 360)])
def test_every_page_is_accessible_and_fits(page, make_version, check_access, theme, width):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size({"width": width, "height": 800})
    explorer = Explorer(page, make_version(STEPS), "?concept=at8-2")
    for tab, shown in {
        "Outline": ".outline-row",
        "Diagram": ".diagram-node",
        "Transcript": ".line",
        "Why here?": "canvas",
        "Refine": "textarea",
    }.items():
        explorer.show(tab)
        expect(page.locator(shown).first).to_be_visible()
        check_access(page)
    page.get_by_role("button", name="Export").click()
    expect(page.get_by_role("button", name="JSON")).to_be_visible()
    check_access(page)

    for address, shown in {
        "/": ".entry",
        "/search?q=oven": ".hit",
        "/concepts?all=1": ".concept-index a",
    }.items():
        page.goto(address)
        expect(page.locator(shown).first).to_be_visible()
        check_access(page)


def test_the_chosen_theme_is_remembered(page):
    page.emulate_media(color_scheme="light")
    page.goto("/")
    page.get_by_role("button", name="light and dark").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_library_filters_renames_orders_and_deletes(page, server, make_version):
    ids = [
        make_version(title="Tart, coarse", detail=0.5),
        make_version(title="Tart, fine", detail=3),
    ]
    coarse, fine = (server.finished(analysis_id) for analysis_id in ids)
    page.goto("/")
    titles = page.locator(".entry h3")
    page.get_by_role("searchbox").fill("tart")
    expect(titles).to_have_text([fine["title"], coarse["title"]])
    page.get_by_role("combobox", name="Order").select_option("Least confident first")
    in_order = sorted([coarse, fine], key=lambda analysis: analysis["confidence"])
    expect(titles).to_have_text([analysis["title"] for analysis in in_order])

    page.get_by_role("button", name="More for Tart, coarse").click()
    page.get_by_role("menuitem", name="Rename").click()
    expect(page.get_by_role("textbox", name="Title", exact=True)).to_be_focused()
    page.keyboard.type("Flan")
    page.keyboard.press("Enter")
    expect(page.locator(".entry")).to_have_count(1)
    expect(titles).to_have_text(["Tart, fine"])
    assert server.finished(coarse["id"])["title"] == "Flan"

    page.get_by_role("button", name="More for Tart, fine").click()
    page.get_by_role("menuitem", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Nothing here matches")).to_be_visible()
    page.goto(f"/analyses/{fine['id']}")
    expect(page.get_by_text("This analysis is not in the library")).to_be_visible()


def test_signing_in_with_a_key(page, tmp_path, check_access):
    secret = "a-long-secret-for-this-test"
    with LiveServer(tmp_path, api_keys=f"ada:{secret},bob:other") as private:
        page.goto(private.url)
        page.get_by_label("Key").fill("not-the-key")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_be_visible()
        check_access(page)

        page.get_by_label("Key").fill(secret)
        page.keyboard.press("Enter")
        expect(page.get_by_text("Your library is empty")).to_be_visible()
        assert page.evaluate("document.cookie + JSON.stringify(localStorage)") == "{}"
        page.reload()
        second_tab = page.context.new_page()
        second_tab.goto(private.url)
        expect(second_tab.get_by_role("button", name="Sign out ada")).to_be_visible()
        page.get_by_role("button", name="Sign out ada").click()
        for tab in (page, second_tab):
            expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()

        page.get_by_label("Key").fill("other")
        page.get_by_label("Key").press("Enter")
        expect(second_tab.get_by_role("button", name="Sign out bob")).to_be_visible()
