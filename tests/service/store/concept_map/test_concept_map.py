"""The picture of a library's steps and actions, and what lies behind each."""

import pytest

from conceptree.activities.types import type_of
from conceptree.core.hierarchy import TimedText
from conceptree_app.store.tables import AnalysisRow
from tests.service.servers import DATABASES
from tests.trees import step, video

SOUP = {"fry the onion": ["heat the oil", "add salt"], "boil the rice": ["add water", "add salt"]}
STEW = {"fry the onion": ["heat the oil", "add the garlic"], "bake the beef": ["add pepper"]}
FRYING = "/concept-types/any/h:fry-onion"


def dish(steps, seconds=5, **fields):
    """Each action takes `seconds`, and each step starts on a minute."""
    made = []
    for n, (caption, actions) in enumerate(steps.items()):
        edges = [60 * n + seconds * at for at in range(len(actions) + 1)]
        made.append(step(str(n), edges, caption, actions, type_of(caption, "high")))
        for action in made[-1].children:
            action.concept_type = type_of(action.caption, "low")
    return video(made, length=600, **fields)


@pytest.fixture
def drawn(client):
    def drawn(**params):
        picture = client.get("/concept-map/videos", params=params).json()
        steps, actions = ([x["name"] for x in picture[row]] for row in ("steps", "actions"))
        return {(steps[x["step"]], actions[x["action"]]): x["count"] for x in picture["links"]}

    return drawn


@pytest.mark.parametrize("client", DATABASES, indirect=True)
def test_a_shared_action_is_joined_to_each_of_its_steps(client, add, drawn, as_bob):
    add(dish(SOUP)), add(dish(SOUP)), add(dish(STEW)), add(dish(STEW), owner="bob")
    assert drawn() == {
        ("Fry onion", "Heat oil"): 3,
        ("Fry onion", "Add salt"): 2,
        ("Fry onion", "Add garlic"): 1,
        ("Boil rice", "Add water"): 2,
        ("Boil rice", "Add salt"): 2,
    }
    assert {step for step, _ in drawn(width=2, offset=1)} == {"Boil rice"}
    assert drawn(concept_type="l:add-pepper") == {("Bake beef", "Add pepper"): 1}
    assert ("Fry onion", "Add salt") in drawn(concept_type="h:boil-rice")
    assert client.get(f"{FRYING}/occurrences?offset=2").json()["total"] == 3
    bobs = client.get("/concept-map/videos", headers=as_bob).json()
    assert (bobs["steps"], bobs["videos"], bobs["recurring"]) == ([], 1, 0)
    assert client.get("/concept-map/videos?concept_type=h:boil-rice", headers=as_bob).is_error


def test_the_map_follows_edits_names_and_deletions(client, add, edit, drawn):
    first, second = add(dish(SOUP)), add(dish(SOUP))
    assert drawn()["Fry onion", "Heat oil"] == 2
    edit(first, lambda tree: tree[0]["children"][0].update(caption="melt the butter"))
    client.put(FRYING, json={"name": "Soffritto"})
    assert drawn()["Soffritto", "Heat oil"] == drawn()["Soffritto", "melt the butter"] == 1
    assert [x["name"] for x in client.get("/concept-types?q=SOFF").json()["items"]] == ["Soffritto"]
    client.delete(f"/analyses/{second}")
    assert drawn() == {}


def test_a_file_counts_once_and_its_older_analyses_keep_their_place(client, add, store):
    older, newer = add(dish(SOUP)), add(dish(STEW, seconds=7))
    with store.transaction() as session:
        session.get(AnalysisRow, older).media_id = session.get(AnalysisRow, newer).media_id
    assert [x["analysis_id"] for x in client.get(f"{FRYING}/occurrences").json()["items"]] == [
        newer
    ]
    assert client.get("/concept-types/any/h:boil-rice").json()["before"][0]["name"] == "Fry onion"


def test_a_type_has_a_usual_length_and_related_types(client, add):
    for seconds in (2, 5, 20):
        add(dish(SOUP, seconds))
    add(dish({"fry the onion and the garlic": ["stir"]}))
    found = client.get(FRYING).json()
    assert found["duration"] == {"lower_quartile": 7, "median": 10, "upper_quartile": 25}
    assert [other["name"] for other in found["related"]] == ["Fry garlic and onion"]


def test_an_occurrence_says_what_is_done_and_said(client, add):
    lines = [TimedText(start=1, end=4, text="Hot oil"), TimedText(start=61, end=64, text="Rice")]
    add(dish(SOUP, transcript=lines))
    (frying,) = client.get(f"{FRYING}/occurrences").json()["items"]
    assert (frying["actions"], frying["said"]) == (SOUP["fry the onion"], "Hot oil")
    salting = client.get("/concept-types/any/l:add-salt/occurrences").json()["items"]
    assert [(one["step"], one["start"]) for one in salting] == [*zip(SOUP, (5, 65), strict=True)]
