"""A concept's other wordings, the actions expected under it, and its vector."""

import io

import numpy as np
import pytest

from conceptree.core.hierarchy import Evidence
from conceptree.language.terms import terms
from tests.trees import najdorf, pasta, step, video

ACTIONS = ["peel two onions", "chop the onions", "dice the carrots"]


def soup(**fields):
    told = step("1", [0, 5, 9, 12], "Start here", ACTIONS)
    for concept in (told, *told.children):
        concept.evidence = [Evidence(kind="speech", start=0, end=12, text="…")]
    unnamed = step("2", [12, 20], "Part 2", ["Part 2.1"], caption_source="none")
    unnamed.children[0].caption_source = "none"
    return video([told, unnamed], **{"language": "en", **fields})


@pytest.mark.models
@pytest.mark.golden
def test_a_step_has_other_wordings_that_add_no_food_and_expected_actions(client, add):
    found = client.get(f"/analyses/{add(soup())}/concepts/1/regenerated").json()
    assert found["title"] == found["captions"][0] != "Start here"
    assert len(found["captions"]) > 1
    assert found["children"]
    assert not terms(" ".join(found["captions"])) & terms("garlic potatoes chicken pepper celery")


def test_what_has_no_english_words_regenerates_nothing(client, add, as_bob):
    nothing = {"captions": [], "children": [], "title": None}
    id = add(soup())
    assert client.get(f"/analyses/{id}/concepts/2/regenerated").json() == nothing
    assert client.get(f"/analyses/{id}/concepts/9/regenerated").status_code == 404
    assert client.get(f"/analyses/{id}/concepts/1/regenerated", headers=as_bob).status_code == 404
    assert (
        client.get(f"/analyses/{add(soup(language='es'))}/concepts/1/regenerated").json() == nothing
    )
    assert client.get(f"/analyses/{add(najdorf())}/concepts/1/regenerated").status_code == 409


@pytest.mark.models
def test_a_chosen_wording_stays_the_models_and_a_persons_title_is_never_replaced(client, add, edit):
    id = add(soup())
    saved = edit(id, lambda tree: tree[0].update(caption="Cut it all", regenerated=True)).json()
    assert saved["concepts"][0]["caption_source"] == "generated"
    edit(id, lambda tree: tree[0].update(caption="Mise en place"))
    assert client.get(f"/analyses/{id}/concepts/1/regenerated").json()["title"] is None


@pytest.mark.models
def test_vectors_have_a_row_for_every_concept_and_like_words_lie_near(client, add, clip):
    other = [step("1", [0, 1, 2], "brown the bacon", ["warm some oil", "put the bacon in"])]
    ids = [add(pasta(), media=clip), add(video(other), media=clip)]
    ours, theirs = (
        np.load(io.BytesIO(client.get(f"/analyses/{id}/export?format=vectors").content))
        for id in ids
    )
    assert list(ours["ids"]) == ["1", "1.1", "1.2", "2", "2.1", "2.2", "3", "3.1"]
    assert (ours["vectors"][[0, 3, 6]] @ theirs["vectors"][0]).argmax() == 1
