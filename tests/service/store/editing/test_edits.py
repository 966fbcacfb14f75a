from concurrent.futures import ThreadPoolExecutor

import pytest

from conceptree_app.store.editing import revisions
from tests.service.servers import DATABASES
from tests.trees import najdorf, pasta

on_both_databases = pytest.mark.parametrize("client", DATABASES, indirect=True)


def rename(tree):
    tree[0]["caption"] = "  cook the\nspaghetti "


def test_an_edit_is_a_revision_over_the_models_answer(client, add, edit):
    id = add(pasta())
    before = client.get(f"/analyses/{id}").json()["result"]
    saved = edit(id, rename)
    first, second, _ = saved.json()["concepts"]
    assert (first["caption"], first["caption_source"]) == ("cook the spaghetti", "user")
    assert second == before["concepts"][1]
    after = client.get(f"/analyses/{id}")
    assert after.headers["ETag"] == saved.headers["ETag"] == saved.json()["etag"]
    assert after.json()["result"] == {**before, "concepts": saved.json()["concepts"]}
    assert after.json()["confidence"] == pytest.approx(2 / 3)
    original = client.get(f"/analyses/{id}/concepts?revision=0").json()
    assert (original["concepts"], original["edited"]) == (before["concepts"], False)


def test_an_amendment_replaces_the_latest_revision(client, add, edit):
    id = add(pasta())
    url, first = f"/analyses/{id}/concepts", edit(id, rename).json()
    tree = edit(id, lambda tree: tree[1].update(caption="cri")).json()
    stale = {"If-Match": tree["etag"]}
    tree["concepts"][1]["caption"] = "crisp the ham"
    saves = [client.put(url, json=tree | {"amend": True}, headers=stale) for _ in range(2)]
    assert [answer.status_code for answer in saves] == [200, 412]
    history = client.get(f"/analyses/{id}/revisions").json()["items"]
    assert [item["summary"] for item in history] == [
        "Renamed to “crisp the ham”",
        "Renamed to “cook the spaghetti”",
    ]
    assert client.get(url, params={"revision": 1}).json() == first


def test_a_reset_keeps_the_history_and_can_be_undone(client, add, edit):
    id = add(pasta())
    url = f"/analyses/{id}/concepts"
    original, edited = client.get(url).json(), edit(id, rename).json()
    assert client.delete(url, headers={"If-Match": original["etag"]}).status_code == 412
    reset = client.delete(url, headers={"If-Match": edited["etag"]}).json()
    assert (reset["concepts"], reset["edited"]) == (original["concepts"], False)
    history = client.get(f"/analyses/{id}/revisions").json()["items"]
    assert [(item["revision"], item["reset"]) for item in history] == [(2, True), (1, False)]
    earlier = client.get(url, params={"revision": 1}).json()
    again = client.put(url, json=earlier, headers={"If-Match": reset["etag"]}).json()
    assert (again["concepts"], again["edited"]) == (edited["concepts"], True)
    assert client.get(url, params={"revision": 4}).status_code == 404


def test_undoing_a_caption_brings_back_its_source(client, add, edit):
    id = add(pasta())
    original = client.get(f"/analyses/{id}/concepts").json()["concepts"]
    edit(id, rename)
    undone = edit(id, lambda tree: tree[0].update(caption="boil the pasta"))
    assert undone.json()["concepts"] == original


def test_a_save_needs_the_latest_etag(client, add, edit):
    id = add(pasta())
    url = f"/analyses/{id}/concepts"
    stale = client.get(url).json()
    kept = edit(id, rename).json()
    assert client.put(url, json=stale).json()["code"] == "precondition_required"
    conflict = client.put(url, json=stale, headers={"If-Match": stale["etag"]})
    assert (conflict.status_code, conflict.json()["code"]) == (412, "edit_conflict")
    assert client.get(url).json() == kept
    assert client.put(url, json=stale, headers={"If-Match": f"W/{kept['etag']}"}).is_success


@on_both_databases
def test_of_saves_at_the_same_moment_exactly_one_wins(client, add):
    url = f"/analyses/{add(pasta())}/concepts"

    def save(number):
        tree = pasta().model_dump()
        tree["concepts"][0]["caption"] = f"tab {number}"
        return client.put(url, json=tree, headers={"If-Match": '"0"'}).status_code

    with ThreadPoolExecutor(6) as pool:
        statuses = list(pool.map(save, range(6)))
    assert sorted(statuses) == [200] + [412] * 5
    assert client.get(url).json()["concepts"][0]["caption"] == f"tab {statuses.index(200)}"


def test_new_and_split_concepts_are_completed(add, edit):
    def change(tree):
        whole = tree[2]["children"][0]
        tree[2]["children"] = [{**whole, "end": 50}, {**whole, "id": "half", "start": 50}]
        tree.insert(2, {"id": "rest", "start": 38, "end": 42, "caption": "let it rest"})
        tree[0].update(confidence=1, caption_source="speech", thumbnail="http://127.0.0.1/x")

    id = add(pasta(), shows={0: "pot"})
    first, _, rest, serve = edit(id, change).json()["concepts"]
    assert (first["confidence"], first["caption_source"]) == (0.5, "generated")
    assert first["thumbnail"].startswith(f"/api/v1/analyses/{id}/")
    assert [(c["start"], c["end"], c["caption"]) for c in rest["children"]] == [
        (38, 42, "let it rest")
    ]
    assert 38 <= rest["key_frame"] < 42
    half = serve["children"][1]
    assert (half["caption_source"], half["concept_type"]) == ("generated", "l-grate cheese on top")
    assert half["key_frame"] >= 50


def start_early(tree):
    tree[1]["start"] = tree[1]["children"][0]["start"] = 24


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (list.clear, "at least one"),
        (list.reverse, "starts before"),
        (start_early, "starts before"),
        (lambda tree: tree[0]["children"].pop(), "no gap"),
        (lambda tree: tree[0].update(start=-1), "between 0"),
        (lambda tree: tree[2].update(end=61, children=[]), "between 0"),
        (lambda tree: tree[2].update(end=42, children=[]), "end after"),
        (lambda tree: tree[1].update(id="1.1"), "same id"),
        (lambda tree: tree[1].update(caption=" \n"), "needs a caption"),
        (lambda tree: tree[1].update(caption="x" * 1001), "over 1000"),
        (lambda tree: tree[2].update(children=[{**tree[2], "id": "x"}]), "two levels"),
    ],
)
def test_an_invalid_tree_is_refused_and_changes_nothing(client, add, edit, change, reason):
    id = add(pasta(), shows={0: "pot"})
    refusal = edit(id, change)
    assert (refusal.status_code, refusal.json()["code"]) == (422, "invalid_tree")
    assert reason in refusal.json()["detail"]
    assert client.get(f"/analyses/{id}").json()["revision"] == 0


def test_a_game_is_edited_in_whole_plies(add, edit):
    id = add(najdorf())
    assert "whole ply" in edit(id, lambda t: t[1].update(end=8.5, children=[])).json()["detail"]
    assert '"end":8,' in edit(id, lambda t: t[1].update(end=8.0, children=[])).text


def test_analysing_again_leaves_the_edits(client, add, edit, clip):
    id = add(pasta(), media=clip)
    saved = edit(id, rename).json()
    again = client.post(f"/analyses/{id}/reanalyze", json={"detail": 2}).json()["id"]
    assert client.get(f"/analyses/{id}/concepts").json() == saved
    assert client.get(f"/analyses/{again}/concepts").json()["code"] == "not_finished"


def test_another_owner_reaches_nothing(client, add, as_bob):
    id = add(pasta(), shows={0: "pot"})
    headers = {**as_bob, "If-Match": '"0"'}
    for route in ("concepts", "revisions", "similarity", "concepts/1/similar", "export"):
        assert client.get(f"/analyses/{id}/{route}").status_code == 200
        assert client.get(f"/analyses/{id}/{route}", headers=headers).status_code == 404
    url = f"/analyses/{id}/concepts"
    assert client.put(url, json=pasta().model_dump(), headers=headers).status_code == 404
    assert client.delete(url, headers=headers).status_code == 404


@on_both_databases
@pytest.mark.parametrize(("if_match", "status", "revision"), [('"0"', 412, 1), ("*", 200, 2)])
def test_others_write_while_a_save_is_worked_out(
    client, add, edit, monkeypatch, if_match, status, revision
):
    def another_save_comes_first(*arguments):
        monkeypatch.setattr(revisions, "index_entries", entries)
        edit(id, rename).raise_for_status()  # it would wait in vain, were the row locked
        return entries(*arguments)

    id, entries = add(pasta()), revisions.index_entries
    tree = client.get(address := f"/analyses/{id}/concepts").json()
    monkeypatch.setattr(revisions, "index_entries", another_save_comes_first)
    assert client.put(address, json=tree, headers={"If-Match": if_match}).status_code == status
    assert client.get(address).json()["revision"] == revision
