"""A type follows its caption, and its name is shown over a tree but never saved into it."""

import pytest

from conceptree.activities.types import type_of
from tests.service.servers import DATABASES
from tests.trees import step, video

URL = "/concept-types/any-checkpoint/h:cut-bread"


def cutting(*captions, **fields):
    steps = [
        step(f"{n + 1}", [10 * n, 10 * n + 10], caption, ["go on"], type_of(caption, "high"))
        for n, caption in enumerate(captions)
    ]
    return video(steps, **fields)


@pytest.fixture
def captions(client):
    def captions(analysis_id):
        tree = client.get(f"/analyses/{analysis_id}/concepts").json()
        return [step["caption"] for step in tree["concepts"]]

    return captions


@pytest.mark.parametrize("client", DATABASES, indirect=True)
def test_a_name_reaches_the_members_that_were_not_left_out(client, add, captions):
    first = add(cutting("cut the bread into pieces", "cut the chicken into pieces"))
    second = add(cutting("slice bread", "dice the bread", checkpoint="another"))
    members = client.get(f"{URL}/members").json()["items"]
    assert [x["caption"] for x in members] == [captions(first)[0], *captions(second)]
    client.put(URL, json={"name": "Slice the baguette", "leave_out": members[2:]})
    client.put(URL, json={"name": "Slice the loaf"})
    assert captions(first) == ["Slice the loaf", "cut the chicken into pieces"]
    assert captions(second) == ["Slice the loaf", "dice the bread"]
    assert [x["left_out"] for x in client.get(f"{URL}/members").json()["items"]] == [0, 0, 1]
    found = [hit["caption"] for hit in client.get("/search?q=loaf").json()["items"]]
    assert found == ["Slice the loaf", "Slice the loaf", "dice the bread"]
    assert not any(entry["edited"] for entry in client.get("/analyses").json()["items"])

    stranger = [{"analysis_id": first, "concept_id": "2"}]
    assert client.put(URL, json={"name": "x", "leave_out": stranger}).status_code == 409
    client.put(URL, json={"name": "Saw", "leave_out": []})
    assert captions(second) == ["Saw", "Saw"]


def test_corrected_ingredients_mark_a_video_edited(client, add):
    url = f"/analyses/{add(cutting('cut the bread'))}/concepts"
    tree = client.get(url).json() | {"ingredients": [{"text": "1 loaf"}]}
    assert client.put(url, json=tree, headers={"If-Match": "*"}).json()["edited"]
    assert client.get("/analyses").json()["items"][0]["edited"]
    client.delete(url, headers={"If-Match": "*"})
    assert not client.get("/analyses").json()["items"][0]["edited"]


def test_a_corrected_caption_changes_type_and_an_undo_changes_it_back(client, add, edit):
    id = add(cutting("cut the bread"))
    for caption, kind in (("Cube the chicken", "h:cut-chicken"), ("cut the bread", "h:cut-bread")):
        saved = edit(id, lambda tree, caption=caption: tree[0].update(caption=caption)).json()
        (group,) = client.get("/concept-types?level=high").json()["items"]
        assert saved["concepts"][0]["concept_type"] == group["concept_type"] == kind


@pytest.mark.parametrize("meanwhile", ["nothing", "renamed", "unnamed"])
def test_a_name_is_never_saved_as_a_persons_caption(client, add, captions, meanwhile):
    id = add(cutting("cut the bread"))
    client.put(URL, json={"name": "Slice the baguette"})
    (shown,) = client.get(f"/analyses/{id}/concepts").json()["concepts"]
    assert (shown["caption_source"], shown["own_caption"]) == ("concept_type", "cut the bread")
    if meanwhile == "renamed":
        client.put(URL, json={"name": "Saw"})
    elif meanwhile == "unnamed":
        client.delete(URL)
    pieces = [
        {**shown, "id": name, "start": start, "end": start + 5, "children": []}
        for name, start in (("1", 0), ("split", 5), ("moved", 40), ("retyped", 50))
    ]
    pieces[-1]["caption"] = "mine"
    url, headers = f"/analyses/{id}/concepts", {"If-Match": "*"}
    client.put(url, json={"concepts": pieces}, headers=headers).raise_for_status()
    client.delete(URL)
    sources = [x["caption_source"] for x in client.get(url).json()["concepts"]]
    assert (captions(id), sources.count("user")) == ([*["cut the bread"] * 3, "mine"], 1)
