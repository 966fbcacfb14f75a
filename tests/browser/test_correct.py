from playwright.sync_api import expect

from tests.browser.explorer import STEPS, Explorer


def test_every_correction_is_saved_and_can_be_undone(page, make_version):
    explorer = Explorer(page, make_version(STEPS))

    explorer.rename("roll the dough", "stretch")
    expect(explorer.row("stretch")).to_contain_text("Yours")

    y = explorer.block("stretch").bounding_box()["y"] + 10
    page.mouse.move(explorer.x_of(8) + 2, y)
    page.mouse.down()
    page.mouse.move(explorer.x_of(10), y, steps=3)
    page.mouse.up()
    assert explorer.saved()[:2] == [("stretch", [0, 4, 10]), ("spread the sauce", [10, 12, 16])]

    explorer.seek(44)
    explorer.press("Split")
    assert explorer.saved()[-2:] == [("bake", [32, 40, 44]), ("bake", [44, 48])]
    explorer.steps.last.click()
    explorer.press("Delete")

    page.get_by_role("button", name="Add a step at 0:24").click()
    page.keyboard.type("add toppings")
    page.keyboard.press("Enter")

    explorer.row("sprinkle cheese 2").click()
    explorer.press("To next step")
    explorer.row("spread the sauce").click()
    explorer.press("Merge")
    corrected = [
        ("stretch", [0, 4, 10]),
        ("spread the sauce", [10, 12, 16, 20]),
        ("add toppings", [20, 24, 32]),
        ("bake", [32, 40, 44]),
    ]
    assert explorer.saved() == corrected

    while page.get_by_role("button", name="Undo").is_enabled():
        explorer.press("Undo")
    assert explorer.saved() == list(STEPS.items())
    while page.get_by_role("button", name="Redo").is_enabled():
        explorer.press("Redo")
    assert explorer.saved() == corrected
    page.reload()
    expect(explorer.row("add toppings").first).to_be_visible()


def test_reset_gives_the_models_answer_and_a_revision_can_be_restored(page, make_version):
    explorer = Explorer(page, make_version(STEPS))
    model = page.request.get(f"{explorer.address}/concepts?revision=0").json()["concepts"]
    explorer.press("More")
    page.get_by_role("menuitem", name="Reset to the model's answer").click()
    expect(explorer.row("sprinkle cheese 1")).to_have_count(0)
    assert [caption for caption, _ in explorer.saved()] == [step["caption"] for step in model]
    expect(explorer.steps).to_have_count(len(model))

    explorer.press("More")
    page.get_by_role("menuitem", name="Versions").click()
    page.get_by_role("button", name="Restore").first.click()
    expect(explorer.row("sprinkle cheese 1")).to_be_visible()
    assert explorer.saved() == list(STEPS.items())


def test_a_stale_tab_gets_a_conflict_and_loses_nothing(page, make_version):
    analysis_id = make_version(STEPS)
    stale, fresh = Explorer(page, analysis_id), Explorer(page.context.new_page(), analysis_id)
    fresh.rename("bake", "bake well")
    assert fresh.saved()[-1][0] == "bake well"

    stale.rename("bake", "bake lightly")
    expect(page.get_by_role("alert")).to_contain_text("changed somewhere else")
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(stale.row("bake lightly")).to_be_visible()
    assert stale.saved()[-1][0] == "bake well"
    page.get_by_role("button", name="Use the other").click()
    expect(stale.row("bake well")).to_be_visible()
    stale.press("Undo")
    assert stale.saved()[-1][0] == "bake lightly"


def test_the_keyboard_alone_corrects_a_tree(page, make_version):
    explorer = Explorer(page, make_version(STEPS))
    page.get_by_role("tree").focus()
    for key in ["ArrowDown", "ArrowUp", "n", "r", *"saucing", "Enter"]:
        page.keyboard.press(key)
    # Enter hands the keys back to the tree, so these are shortcuts and not text.
    for key in ["n", "m", "Control+z", "Delete"]:
        page.keyboard.press(key)
    assert [caption for caption, _ in explorer.saved()] == ["roll the dough", "saucing", "bake"]

    page.get_by_role("slider", name="Playhead").focus()
    for key in ["Home", "ArrowRight", "ArrowRight", "["]:
        page.keyboard.press(key)
    assert explorer.saved()[0] == ("roll the dough", [2, 4, 8])
