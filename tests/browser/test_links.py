"""A pasted link, with a site on loopback."""

from playwright.sync_api import expect

from tests.browser import drawn_pizza
from tests.links.site import RECIPE, Site


def test_a_pasted_link_becomes_a_titled_tree_with_its_makers_recipe(
    page, server, drawn_clip, drawn_analysis, check_access
):
    page.goto("/")
    box = page.get_by_label("a link to a video")
    box.fill("ftp://127.0.0.1/pizza.mp4")
    box.press("Enter")
    expect(page.get_by_text("starts with http:// or https://")).to_be_visible()
    check_access(page)

    with Site() as site:
        video = site.add("/pizza.webm", drawn_clip.read_bytes(), "video/webm")
        tracks = [("en", site.add("/en.srt", drawn_pizza.subtitles()))]
        link = site.page("/watch", "Pizza night", [(video, 360)], RECIPE, tracks)
        box.fill(f"Look at this: {link}")
        box.press("Enter")
        expect(page.get_by_label("Title", exact=True)).to_have_value("Pizza night")
    expect(page.get_by_role("button", name="Export")).to_be_visible()
    expect(page.get_by_role("tree")).to_contain_text("Bake for ten minutes")
    expect(page.get_by_role("link", name="Open at its source")).to_have_attribute("href", link)
    page.wait_for_function("() => document.querySelector('video')?.duration > 0")
    server.client.delete(f"/api/v1/analyses/{page.url.rpartition('/')[2][:32]}").raise_for_status()
