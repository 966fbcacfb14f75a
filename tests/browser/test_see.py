import re

from playwright.sync_api import expect

from tests.browser.drawn_pizza import LENGTH
from tests.browser.explorer import STEPS, Explorer


def test_every_view_shares_one_selection_and_the_address_holds_it(page, make_version):
    explorer = Explorer(page, make_version(STEPS))
    explorer.block("sprinkle cheese 2").click()
    explorer.expect_time(20)
    expect(explorer.row("sprinkle cheese 2")).to_have_attribute("aria-selected", "true")

    explorer.show("Transcript")
    current = page.get_by_role("tabpanel").locator("[aria-current=true]")
    page.get_by_role("button", name="Spread the sauce with a spoon").click()
    explorer.expect_time(12.2)
    expect(current).to_contain_text("Spread the sauce with a spoon")
    expect(explorer.block("spread the sauce 2")).to_have_attribute("aria-pressed", "true")

    explorer.show("Diagram")
    node = page.get_by_role("tabpanel").get_by_role("button", name=re.compile(r"^4 bake"))
    node.click()
    expect(node.locator("img")).to_have_js_property("naturalWidth", 320)
    expect(page).to_have_url(re.compile(r"concept=at32(&|$)"))
    page.reload()
    expect(node).to_have_attribute("aria-pressed", "true")
    expect(explorer.caption).to_have_value("bake")
    explorer.expect_time(32)


def test_the_diagram_spreads_across_a_wide_page(page, make_version, check_access):
    page.set_viewport_size({"width": 1360, "height": 920})
    explorer = Explorer(page, make_version(STEPS), "?view=diagram")
    expect(explorer.caption).to_have_value("roll the dough")
    page.get_by_role("button", name="Spread across the page").click()
    for node in page.locator(".spread .diagram-node").all():
        expect(node).to_be_in_viewport(ratio=1)
    expect(page.locator(".spread .diagram-node")).to_have_count(12)
    page.get_by_title("bake 2").click()
    explorer.expect_time(40)
    check_access(page)

    page.reload()
    expect(page.locator(".spread [aria-pressed=true]")).to_contain_text("bake 2")
    page.set_viewport_size({"width": 400, "height": 800})
    expect(page.get_by_role("tab", name="Diagram")).to_have_attribute("aria-selected", "true")


def test_playing_lights_the_concept_and_the_transcript_follows(page, make_version):
    explorer = Explorer(page, make_version(STEPS), "?t=7.6&view=transcript")
    expect(explorer.block("roll the dough")).to_have_attribute("aria-current", "true")
    page.get_by_role("tab", name="Transcript").click()
    page.keyboard.press("Space")
    expect(explorer.block("spread the sauce")).to_have_attribute("aria-current", "true")
    expect(page.get_by_role("tabpanel").locator("[aria-current=true]")).to_contain_text("sauce")


def test_the_timeline_zooms_and_previews(page, make_version):
    explorer = Explorer(page, make_version(STEPS))
    expect(page.locator(".filmstrip i").first).to_be_visible()
    explorer.block("sprinkle cheese").hover()
    expect(page.locator(".timeline-preview")).to_contain_text("sprinkle cheese")
    expect(page.locator(".frame-preview img")).to_have_js_property("naturalWidth", 320)

    width = explorer.block("roll the dough").bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").click()
    assert explorer.block("roll the dough").bounding_box()["width"] > 1.9 * width
    explorer.row("bake 2").click()
    expect(explorer.block("bake 2")).to_be_in_viewport()


def test_the_outline_folds_and_says_where_captions_come_from(page, drawn_analysis):
    explorer = Explorer(page, drawn_analysis)
    rows = page.get_by_role("treeitem")
    expect(explorer.steps.first).to_contain_text(
        re.compile(r"(Generated|From speech).*(low|medium|high) confidence")
    )
    before = rows.count()
    explorer.steps.first.locator(".outline-fold").click()
    expect(explorer.steps.first).to_have_attribute("aria-expanded", "false")
    assert rows.count() < before


def test_why_here_draws_the_steps_over_the_self_similarity(page, make_version):
    explorer = Explorer(page, make_version(STEPS), "?view=why")
    picture = page.get_by_role("img", name="self-similarity")
    expect(picture.locator("g")).to_have_count(len(STEPS))
    same_scene, other_scene = picture.locator("canvas").evaluate(
        """(canvas) => [0.71, 0.05].map((y) => canvas.getContext("2d")
            .getImageData(0.73 * canvas.width, y * canvas.height, 1, 1).data[3])"""
    )
    assert same_scene > other_scene
    picture.click()
    explorer.expect_time(LENGTH / 2 - 1, LENGTH / 2 + 1)


def test_a_tree_of_2000_concepts_draws_only_what_is_in_sight(page, make_version):
    cuts = [round(n * LENGTH / 1600, 2) for n in range(1601)]
    large = {f"step {n}": cuts[4 * n : 4 * n + 5] for n in range(400)}
    explorer = Explorer(page, make_version(large))
    page.get_by_role("tree").press("End")
    expect(explorer.row("step 399 4")).to_be_in_viewport()
    assert page.get_by_role("treeitem").count() < 40
    assert page.locator(".block").count() < 100
    explorer.show("Diagram")
    expect(page.get_by_title("step 399", exact=True)).to_be_in_viewport()
    assert page.locator(".diagram-node").count() < 80
    page.get_by_role("button", name="Spread across the page").click()
    expect(page.locator(".spread").get_by_title("step 399", exact=True)).to_be_in_viewport()
    assert page.locator(".diagram-node").count() < 100
