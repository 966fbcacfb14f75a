"""A video's page, as the tests speak of it."""

from playwright.sync_api import expect

from tests.browser.drawn_pizza import LENGTH

# The drawn clip's steps, with a gap where the toppings go on.
STEPS = {
    "roll the dough": [0, 4, 8],
    "spread the sauce": [8, 12, 16],
    "sprinkle cheese": [16, 20, 24],
    "bake": [32, 40, LENGTH],
}


class Explorer:
    def __init__(self, page, analysis_id, query=""):
        self.page = page
        self.address = f"/api/v1/analyses/{analysis_id}"
        self.timeline = page.get_by_role("region", name="Timeline")
        self.inspector = page.get_by_role("region", name="Selection")
        self.caption = page.get_by_role("textbox", name="Caption")
        self.steps = page.locator("[role=treeitem][aria-level='1']")
        page.goto(f"/analyses/{analysis_id}{query}")
        expect(self.inspector).to_be_visible()

    def row(self, caption):
        return self.page.get_by_role("treeitem").filter(
            has=self.page.get_by_text(caption, exact=True)
        )

    def block(self, caption):
        return self.timeline.get_by_role("button", name=f"{caption},")

    def show(self, tab):
        self.page.get_by_role("tab", name=tab).click()

    def press(self, button):
        self.inspector.get_by_role("button", name=button, exact=True).click()

    def x_of(self, second):
        ruler = self.timeline.get_by_role("slider").bounding_box()
        return ruler["x"] + ruler["width"] * second / LENGTH

    def seek(self, second):
        ruler = self.timeline.get_by_role("slider").bounding_box()
        self.page.mouse.click(self.x_of(second), ruler["y"] + 10)

    def expect_time(self, earliest, latest=None):
        self.page.wait_for_function(
            """([earliest, latest]) => {
                const video = document.querySelector("video");
                return video.currentTime >= earliest && video.currentTime <= latest;
            }""",
            arg=[earliest - 0.1, (latest or earliest) + 0.1],
        )

    def rename(self, caption, new):
        self.row(caption).click()
        self.caption.fill(new)
        self.caption.press("Enter")

    def saved(self):
        """The server's tree, in the shape of STEPS, once the page says that it is saved."""
        expect(self.inspector.get_by_role("status")).not_to_contain_text("Saving")
        steps = self.page.request.get(self.address).json()["result"]["concepts"]
        return [
            (step["caption"], [round(step["start"]), *(round(c["end"]) for c in step["children"])])
            for step in steps
        ]
