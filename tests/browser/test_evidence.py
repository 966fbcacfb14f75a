from playwright.sync_api import expect


def test_the_sample_is_analysed_and_a_caption_plays_its_evidence(page, server, check_access):
    page.goto("/")
    page.get_by_role("button", name="A narrated pizza").click()
    page.wait_for_url("**/analyses/*")
    analysis_id = page.url.split("/")[-1].split("?")[0]
    steps = server.finished(analysis_id)["result"]["concepts"]
    actions = [action for step in steps for action in step["children"]]
    assert not any("salt" in x["caption"] or "mushroom" in x["caption"] for x in steps + actions)
    bake = next(x for x in actions if "450 degrees for 12 minutes" in x["caption"])

    page.goto(f"/analyses/{analysis_id}?concept={bake['id']}&t=0")
    evidence = page.get_by_role("list", name="Evidence").get_by_role("button")
    expect(evidence).to_contain_text("Bake it at 450")
    check_access(page)
    evidence.click()
    page.wait_for_function(
        """(start) => {
            const video = document.querySelector("video");
            return !video.paused && video.currentTime >= start;
        }""",
        arg=bake["evidence"][0]["start"],
    )
    server.client.delete(f"/api/v1/analyses/{analysis_id}")
