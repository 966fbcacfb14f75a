"""Stored videos get today's types, and every name stays on the concepts that showed it."""

import pytest
from sqlalchemy import update

from conceptree.activities.types import type_of
from conceptree_app.jobs.tasks.retyping import type_again
from conceptree_app.store.library_tables import RetypingRow
from conceptree_app.store.tables import AnalysisRow
from tests.service.servers import DATABASES
from tests.trees import step, video

TYPES = "/concept-types/video-test"
FRY, COOK, ADD = "h:fry-onion", "h:cook-onion", "h:add-pepper"


def tree(*steps, **fields):
    numbered = enumerate(steps)
    made = [step(f"{n + 1}", [10 * n, 10 * n + 10], x[0], ["stir"], x[1]) for n, x in numbered]
    return video(made, **fields)


@pytest.fixture
def old(add, store):
    """Stores a video as the migration leaves it."""

    def old(*steps, owner="ann", **fields):
        analysis_id = add(tree(*steps, **fields), owner=owner)
        with store.transaction() as session:
            session.add(RetypingRow(analysis_id=analysis_id, passes=0))
        return analysis_id

    return old


@pytest.fixture
def steps(client):
    def steps(analysis_id, query=""):
        concepts = client.get(f"/analyses/{analysis_id}/concepts{query}").json()["concepts"]
        return [(x["caption"], x["concept_type"]) for x in concepts]

    return steps


@pytest.mark.parametrize("client", DATABASES, indirect=True)
def test_a_name_follows_its_concepts_and_reaches_no_other(client, store, old, add, steps):
    first = old(("cook the onions until soft", COOK), ("saute an onion", FRY))
    second = old(("cook the onion in oil", COOK), ("Cook the onions", COOK))
    members = client.get(f"{TYPES}/{COOK}/members").json()["items"]
    client.put(f"{TYPES}/{COOK}", json={"name": "Sweat them", "leave_out": members[2:]})
    before = client.get(f"/analyses/{first}").json()["revision"]
    for _ in range(2):
        type_again(store)
        assert steps(first) == [("Sweat them", FRY), ("saute an onion", FRY)]
        assert steps(second) == [("Sweat them", FRY), ("Cook the onions", FRY)]
    assert client.get(f"/analyses/{first}").json()["revision"] == before
    assert not any(entry["edited"] for entry in client.get("/analyses").json()["items"])
    assert steps(add(tree(("fry the onion", FRY)))) == [("Sweat them", FRY)]

    found = client.get(f"{TYPES}/{COOK}").json()
    assert (found["concept_type"], found["name"], found["count"]) == (FRY, "Sweat them", 5)
    assert client.delete(f"{TYPES}/{COOK}").status_code == 204
    assert steps(first)[0] == ("cook the onions until soft", FRY)
    assert client.get(f"{TYPES}/{COOK}").json()["name"] == "Fry onion"


def test_two_names_that_meet_both_stay_until_one_is_taken_away(client, store, old, steps, edit):
    id = old(("cook the onion", COOK), ("fry the onion", FRY), ("soften the onions", "h:x-onion"))
    client.put(f"{TYPES}/{COOK}", json={"name": "Slowly"})
    client.put(f"{TYPES}/{FRY}", json={"name": "Quickly"})
    type_again(store)
    edit(id, lambda concepts: concepts[2]["children"][0].update(caption="wait")).raise_for_status()
    assert steps(id) == [("Slowly", COOK), ("Quickly", FRY), ("soften the onions", FRY)]
    client.delete(f"{TYPES}/{COOK}")
    type_again(store)
    assert steps(id) == [("cook the onion", FRY), ("Quickly", FRY), ("soften the onions", FRY)]
    assert steps(id, "?revision=0")[0][1] == FRY


def test_a_named_type_that_would_split_stays_whole(client, store, old, steps, as_bob):
    both = ("add the peppers", ADD), ("add pepper", ADD)
    mine, bobs = old(*both), old(*both, owner="bob")
    client.put(f"{TYPES}/{ADD}", json={"name": "Spice it"})
    type_again(store)
    assert steps(mine) == [("Spice it", ADD)] * 2
    client.headers.update(as_bob)
    assert steps(bobs) == [("add the peppers", "h:add-bell.pepper"), ("add pepper", ADD)]


def test_old_videos_meet_new_ones_but_a_users_checkpoint_keeps_its_types(
    client, store, old, add, steps, as_bob
):
    first = old(("brown the onions", "h7"), ("Picar el ajo", "h8"), checkpoint="video-b0484f")
    own = old(("brown the onions", "h7"))
    new = add(tree(("Soften the onions", type_of("Soften the onions", "high"))))
    like = f"/analyses/{new}/concepts/1/similar"
    client.get(like).raise_for_status()
    type_again(store)
    assert steps(first) == [("brown the onions", FRY), ("Picar el ajo", "h8")]
    assert steps(own) == [("brown the onions", "h7")]
    matched = {x["analysis_id"]: x["matched"] for x in client.get(like).json()["items"]}
    assert matched == {first: ["caption", "concept_type"], own: ["caption"]}
    assert client.get("/concept-types/video-b0484f/h7").json()["analyses"] == 2
    assert client.get("/concept-types/video-b0484f/h7", headers=as_bob).status_code == 404


def test_an_unreadable_analysis_keeps_no_other_waiting(store, old, steps):
    broken, whole = old(("cook the onion", COOK)), old(("cook the onion", COOK))
    with store.transaction() as session:
        session.execute(update(AnalysisRow).filter_by(id=broken).values(result="{"))
    type_again(store)
    assert steps(whole) == [("cook the onion", FRY)]


def test_a_type_lists_the_types_around_it(client, add):
    for last in ("h:serve", "h:serve", "h:bake"):
        add(tree(("chop", "h:cut-onion"), ("fry", FRY), ("end", last)))
    found = client.get(f"{TYPES}/{FRY}").json()
    around = ("parents", "children", "before", "after")
    assert [[(x["name"], x["count"]) for x in found[place]] for place in around] == [
        [],
        [("stir", 3)],
        [("Cut onion", 3)],
        [("Serve", 2), ("Bake", 1)],
    ]
    assert client.get(f"{TYPES}/l-stir").json()["parents"][0]["count"] == 3
