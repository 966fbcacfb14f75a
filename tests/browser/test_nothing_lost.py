"""What a person typed or corrected outlives slips of the hand, reloads and refinements."""

from playwright.sync_api import expect

from tests.browser.explorer import STEPS, Explorer
from tests.browser.test_upload import forget
from tests.service.samples import write_clip

RECIPE = "Roll out the dough\nSprinkle with mozzarella cheese\nBake in the oven"


def test_refining_makes_versions_that_keep_corrections_and_the_pasted_recipe(page, make_version):
    analysis_id = make_version()
    explorer, blocks = Explorer(page, analysis_id), page.locator(".block.high")
    explorer.steps.first.click()
    explorer.caption.fill("my own step")
    explorer.show("Refine")
    recipe = page.get_by_role("textbox", name="Recipe")
    recipe.fill(RECIPE)
    before = blocks.count()

    page.get_by_role("slider", name="Level of detail").press("End")
    explorer.caption.click()
    page.keyboard.press("End")
    page.keyboard.type(", typed")
    expect(blocks).not_to_have_count(before)
    page.keyboard.type(" meanwhile")
    assert explorer.saved()[0][0] == "my own step, typed meanwhile"
    assert analysis_id in page.url

    explorer.show("Outline")
    explorer.show("Refine")
    expect(recipe).to_have_value(RECIPE)
    page.get_by_role("button", name="Align to the video").click()
    expect(blocks.filter(has_text="Bake in the oven").first).to_be_visible()
    expect(page.get_by_text("More, shorter actions")).to_be_visible()

    page.get_by_role("button", name="Versions").click()
    versions = page.get_by_role("dialog").get_by_role("listitem")
    expect(versions.first).to_contain_text("Refined with a new recipe")
    versions.last.get_by_role("button", name="Restore").click()
    expect(page.get_by_role("slider", name="Level of detail")).to_have_value("0")
    expect(recipe).to_have_value("")
    expect(blocks).to_have_count(before)


def test_a_double_click_renames_and_a_reload_keeps_what_was_typed(page, make_version):
    explorer, lost = Explorer(page, make_version(STEPS)), {"PUT"}
    page.route("**/concepts", lambda it: it.abort() if it.request.method in lost else it.fallback())
    explorer.row("spread the sauce").dblclick()
    page.keyboard.type("mix them")
    expect(explorer.inspector.get_by_role("status")).not_to_have_text("Edits saved")
    expect(page.get_by_role("alert")).to_contain_text("not saved")
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("not saved")
    lost.clear()
    page.get_by_role("button", name="Try again").click()
    expect(explorer.row("mix them")).to_be_visible()
    captions = [caption for caption, _ in explorer.saved()]
    assert captions == ["roll the dough", "mix them", "sprinkle cheese", "bake"]


def test_a_reload_keeps_a_title_and_an_ingredient_that_are_being_typed(page, make_version):
    explorer, lost = Explorer(page, make_version(STEPS), "?view=ingredients"), {"PUT", "PATCH"}
    page.route("**/api/**", lambda it: it.abort() if it.request.method in lost else it.fallback())
    page.on("dialog", lambda dialog: dialog.accept())
    for field, text in {"Add an ingredient": "fresh basil", "Title": "Nonna's"}.items():
        page.get_by_role("textbox", name=field).fill(text)
        page.reload()
    expect(page.get_by_role("alert")).to_contain_text(["title is not saved", "edits are not saved"])
    lost.clear()
    with page.expect_response(lambda answer: answer.request.method == "PATCH"):
        page.reload()
    explorer.saved()
    stored = page.request.get(explorer.address).json()
    assert stored["title"] == "Nonna's"
    assert stored["result"]["ingredients"][-1]["text"] == "fresh basil"


def test_slips_of_the_hand_change_no_more_than_was_meant(page, make_version):
    explorer = Explorer(page, make_version(STEPS))
    explorer.row("roll the dough").click()
    explorer.caption.fill("never mind")
    page.keyboard.press("Escape")
    end = explorer.inspector.get_by_role("textbox", name="End")
    for text, answer in {"40": "between 0:00.2 and 0:15.8", "soon": "not a time"}.items():
        end.fill(text)
        end.press("Enter")
        expect(explorer.inspector.get_by_role("alert")).to_contain_text(answer)
    assert explorer.saved() == list(STEPS.items())
    end.fill("10s")
    end.press("Enter")
    assert explorer.saved()[0] == ("roll the dough", [0, 4, 10])

    explorer.row("bake 1").click()
    explorer.inspector.get_by_role("button", name="To previous step").dblclick()
    assert explorer.saved()[-2:] == [("sprinkle cheese", [16, 20, 32, 40]), ("bake", [40, 48])]


def test_a_failed_save_is_in_sight_on_a_phone_and_in_the_export_dialog(page, make_version):
    page.set_viewport_size({"width": 375, "height": 667})
    explorer = Explorer(page, make_version(STEPS), "?mode=edit")
    page.route("**/concepts", lambda route: route.abort())
    explorer.rename("bake", "bake hot")
    explorer.steps.last.scroll_into_view_if_needed()
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Export").click()
    expect(page.get_by_role("dialog")).to_contain_text("an export leaves them out")


def test_a_refused_upload_gives_its_recipe_back(page, drawn_clip):
    page.goto("/")
    page.get_by_text("Recipe and other options").click()
    recipe = page.get_by_role("textbox", name="Recipe to align")
    recipe.fill(RECIPE)
    files = {drawn_clip.name: drawn_clip.read_bytes(), "pizza.srt": b"no times"}
    page.get_by_label("Choose files").set_input_files(
        [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    )
    expect(page.get_by_role("alert")).to_contain_text("subtitle")
    expect(recipe).to_have_value(RECIPE)


def test_an_analysis_with_no_confidence_is_listed_by_confidence_too(page, server):
    page.goto("/?order=least_confident")
    page.get_by_label("Choose files").set_input_files(
        [{"name": f"blank {n}.pgn", "mimeType": "", "buffer": b"\n" * n} for n in (1, 2)]
    )
    expect(page.get_by_role("link", name="blank")).to_have_count(2)
    assert forget(server, "blank") == 2


def test_a_bulk_export_says_what_it_lacks(page, server, drawn_analysis, tmp_path):
    short = write_clip(tmp_path / "short.mp4", [(9, 9, 9)])
    with short.open("rb") as file:
        server.finished(server.client.post("/api/v1/analyses", files={"file": file}).json()["id"])
    page.goto("/")
    page.get_by_role("button", name="Export all").click()
    with page.expect_download():
        page.get_by_role("button", name="YouTube chapters").click()
    expect(page.get_by_role("dialog", name="The export lacks")).to_contain_text("short.mp4: ")
    forget(server, "short")
