"""A person's choice of pictures, and the one that a recipe manager fetches."""

import io

import pytest
from PIL import Image

from conceptree_app.jobs.tasks.analysis.analyzing import Outcome
from tests.service.samples import problem, video_result


@pytest.fixture
def id(add, clip):
    return add(video_result(), media=clip)


def first(response):
    step = response.raise_for_status().json()["concepts"][0]
    return step.get("picture"), step.get("key_frame"), "thumbnail" in step


def test_any_frame_or_none_is_chosen_and_given_back_to_the_model(client, id, edit):
    assert first(edit(id, lambda tree: tree[0].update(picture=3))) == (3, 3, True)
    assert first(edit(id, lambda tree: tree[0].pop("picture"))) == (3, 3, True)
    assert first(edit(id, lambda tree: tree[0].update(picture="none"))) == ("none", None, False)
    assert first(edit(id, lambda tree: tree[0].update(picture=None))) == (None, 1, True)
    summary = client.get(f"/analyses/{id}/revisions").json()["items"][0]["summary"]
    assert summary == "Changed the picture of “prepare the bread”"
    assert problem(edit(id, lambda tree: tree[0].update(picture=4.5))) == (422, "invalid_tree")


def test_a_choice_outlasts_a_refinement_that_changes_nothing_else(client, id, edit, run_jobs):
    def choose(tree):
        tree[0]["picture"], tree[1]["children"][0]["picture"] = "none", 0.0

    edit(id, choose)
    client.post(f"/analyses/{id}/refine", json={"detail": 2}).raise_for_status()
    run_jobs(analyze=lambda job: Outcome(video_result(), (None, None)))
    steps = client.get(f"/analyses/{id}/concepts").json()["concepts"]
    assert (steps[0].get("key_frame"), steps[1]["children"][0]["key_frame"]) == (None, 0)
    summary = client.get(f"/analyses/{id}/revisions").json()["items"][0]["summary"]
    assert summary.startswith("Refined with detail 2: no step or action changed")


def test_a_recipes_picture_is_fetched_without_a_key_and_opens_no_other(client, id, edit):
    def address(**headers):
        recipe = client.get(f"/analyses/{id}/export?format=recipe", headers=headers)
        return recipe.json().get("image")

    def fetch(url):
        return client.get(url, headers={"Authorization": ""})

    edit(id, lambda tree: tree[1].update(picture=2.5))
    url = address()
    red, green, blue = Image.open(io.BytesIO(fetch(url).content)).getpixel((5, 5))
    assert blue > 150 > max(red, green)
    assert url in client.get(f"/analyses/{id}/export?format=card").text
    assert fetch(url.replace("/2500/", "/500/")).status_code == 404
    assert address(Referer="https://127.0.0.1/analyses/1") == url.replace("http:", "https:")
    assert address(Referer="https://example.com/") == url

    edit(id, lambda tree: [step.update(picture="none") for step in tree])
    assert address() is None
    client.delete(f"/analyses/{id}")
    assert fetch(url).status_code == 404
