from playwright.sync_api import expect

from tests.browser.explorer import Explorer

PASTE = """Friday pizza
Jump to Recipe
Serves 2

300 g dough
125 g mozzarella
8 slices pepperoni

Roll out the dough.
Sprinkle with the mozzarella.
Lay the pepperoni on top.
Bake until the mozzarella bubbles.
My kids love it sliced thin!"""


def test_a_paste_is_put_right_then_its_ingredients_play_and_are_corrected(
    page, make_version, check_access
):
    explorer = Explorer(page, make_version(), "?view=refine")
    page.get_by_label("Recipe", exact=True).fill("https://example.com/pizza")
    preview = page.get_by_role("region", name="How the recipe is read")
    expect(preview).to_contain_text("nothing is fetched")
    page.get_by_label("Recipe", exact=True).fill(PASTE)
    steps = preview.get_by_role("list", name="Steps").get_by_role("listitem")
    expect(steps).to_have_count(4)
    check_access(page)
    preview.get_by_label("Move “Roll out the dough.”").select_option("Left out")
    expect(steps).to_have_count(3)
    page.get_by_role("button", name="Align to the video").click()
    expect(page.locator(".block.high")).to_contain_text(PASTE.splitlines()[-4:-1])

    explorer.show("Ingredients")
    listed = page.get_by_role("list", name="Ingredients")
    listed.locator(".ingredient-line", has_text="mozzarella").click()
    explorer.expect_time(15, 24)
    expect(page.locator(".block.high[data-lit=true]")).to_have_count(2)
    check_access(page)
    listed.get_by_role("button", name="Correct “125 g mozzarella”").click()
    listed.get_by_role("textbox").fill("200 g mozzarella")
    page.keyboard.press("Enter")
    listed.get_by_role("button", name="Remove “300 g dough”").click()
    page.get_by_role("textbox", name="Add an ingredient").fill("basil")
    page.keyboard.press("Enter")
    expect(listed.get_by_role("listitem")).to_have_count(3)
    explorer.saved()
    recipe = page.request.get(f"{explorer.address}/export?format=recipe").json()
    assert recipe["recipeIngredient"] == ["200 g mozzarella", "8 slices pepperoni", "basil"]
