from tests.browser.explorer import STEPS, Explorer

EDGE, HOT = "do not cover the <b>edge", "the tray is hot"


def test_a_caution_plays_follows_a_merge_and_is_corrected(page, server, make_version, check_access):
    def stored():
        explorer.saved()
        steps = server.client.get(address).json()["concepts"]
        return [[caution["text"] for caution in step.get("cautions", [])] for step in steps]

    id = make_version(STEPS)
    address = f"/api/v1/analyses/{id}/concepts"
    tree = server.client.get(address).json()
    tree["concepts"][1]["cautions"] = [{"text": EDGE, "start": 13}]
    tree["concepts"][3]["cautions"] = [{"text": HOT, "start": 41}]
    server.client.put(address, json=tree, headers={"If-Match": tree["etag"]}).raise_for_status()

    explorer = Explorer(page, id)
    explorer.row("spread the sauce").get_by_role("button", name=EDGE).click()
    explorer.expect_time(12.5, 16)
    page.evaluate("document.querySelector('video').pause()")
    explorer.row("roll the dough").click()
    explorer.press("Merge")
    field = explorer.inspector.get_by_role("textbox", name="Caution")
    field.fill("leave the edge bare")
    field.press("Enter")
    assert stored() == [["leave the edge bare"], [], [HOT]]
    check_access(page)
    explorer.press("Remove “leave the edge bare”")
    assert stored() == [[], [], [HOT]]
    explorer.press("Undo")
    assert stored() == [["leave the edge bare"], [], [HOT]]
    explorer.row("sprinkle cheese 2").click()
    explorer.press("Add a caution")
    page.keyboard.type("not too much")
    page.keyboard.press("Enter")
    assert stored() == [["leave the edge bare"], ["not too much"], [HOT]]
