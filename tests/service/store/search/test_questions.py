import numpy as np
import pytest
from sqlalchemy import func, select

from conceptree.activities.types import type_of
from conceptree.core.errors import ConceptreeError
from conceptree.search import question
from conceptree_app.store.library_tables import IndexedAnalysis, IndexedConcept, RevisionRow
from conceptree_app.store.search import questions
from conceptree_app.store.tables import AnalysisRow
from tests.service.servers import DATABASES
from tests.trees import najdorf, pasta, step, video

on_both_databases = pytest.mark.parametrize("client", DATABASES, indirect=True)
PASTA_SHOWS = {0: "table", 12: "pot", 25: "pan", 42: "plate"}


def bisque(**fields):
    steps = [
        step("a", [0, 20], "boil the stock", ["add salt"], "h1"),
        step("b", [20, 60], "sear the shells", ["press down"], "h9"),
    ]
    return video(steps, source="bisque.mp4", **fields)


@pytest.fixture
def hits(client):
    return lambda q, **params: client.get("/search", params={"q": q, **params}).json()["items"]


@on_both_databases
def test_each_kind_of_evidence_finds_its_moment(add, hits):
    first = add(pasta(), PASTA_SHOWS)
    second = add(bisque(), {0: "pot", 33: "lobster", 34: "pan"})
    game = add(najdorf())

    def best(q):
        hit = hits(q)[0]
        return hit["analysis_id"], hit["concept_id"], hit["time"], hit["matched"], hit["text"]

    assert best("when does the cheese go in?") == (first, "3.1", 42, ["caption"], None)
    assert best("Paprikas") == (first, "2.2", 31.5, ["speech"], "I like it with smoked paprika")
    assert best("350") == (first, "1.2", 20, ["screen"], "Cook at 350F")
    assert best("kitchen")[:3] == (first, None, 1.4)
    assert best("where is the lobster?") == (second, "b", 32.5, ["picture"], None)
    assert best("b90")[0] == best("najdorf")[0] == game
    assert hits("walrus") == hits("") == hits("%_\x00") == []


def test_a_title_is_found_under_its_latest_name(client, add, hits):
    id = add(bisque())
    assert [(hit["analysis_id"], hit["matched"]) for hit in hits("bisque")] == [(id, ["title"])]
    client.patch(f"/analyses/{id}", json={"title": "Grandma’s Crème soups"})
    assert hits("grandma's creme soup")[0]["matched"] == ["title"]
    assert hits("bisque") == hits("grandma's pie") == []


def test_a_dish_chooses_the_video_and_the_others_are_guesses(client, add):
    cheese = [step("1", [0, 30, 60], "finish", ["add the cheese", "add salt"])]
    omelette, _ = add(video(cheese, source="omelette.mp4")), add(video(cheese, source="pie.mp4"))

    def found(q):
        answer = client.get("/search", params={"q": q}).json()
        return [[hit["source"] for hit in answer[kind]] for kind in ("items", "guesses")]

    client.patch(f"/analyses/{omelette}", json={"title": "Best omelettes"})
    assert found("When does the cheese go in the omelette?") == [["omelette.mp4"], ["pie.mp4"]]
    assert found("When do I grate the cheese for the pie?") == [[], ["pie.mp4", "omelette.mp4"]]


def test_more_like_this_needs_the_same_act_and_thing(client, add):
    def one(caption):
        return add(video([step("1", [0, 60], caption, [caption], type_of(caption, "high"))]))

    down, peppers = one("turn the heat down"), one("add onions and peppers")
    one("turn up the heat"), one("add onion and pepper")
    lower = one("reduce the flame")
    for id, like in ((down, [lower]), (peppers, [])):
        found = client.get(f"/analyses/{id}/concepts/1/similar").json()["items"]
        assert [hit["analysis_id"] for hit in found] == like


def test_a_search_can_stay_in_one_video(client, add, hits, as_bob):
    first, _ = add(pasta()), add(bisque())
    assert len(hits("salt")) == 2
    assert [hit["analysis_id"] for hit in hits("salt", analysis=first)] == [first]
    assert client.get("/search?q=salt", headers=as_bob).json()["items"] == []
    assert client.get(f"/search?q=salt&analysis={first}", headers=as_bob).status_code == 404


def test_the_shortlist_keeps_an_old_answer_among_many_others(add, hits, monkeypatch):
    monkeypatch.setattr(questions, "_SHORTLIST", 1)
    seen, heard = add(bisque(), {0: "pot", 20: "lobster"}), add(pasta(), PASTA_SHOWS)
    for _ in range(4):
        add(bisque(), {0: "pot"})
    assert hits("lobster", limit=1)[0]["analysis_id"] == seen
    assert hits("paprika", limit=1)[0]["analysis_id"] == heard


def test_a_file_that_was_analysed_twice_answers_once(client, store, add, hits):
    first, second = add(pasta()), add(pasta())
    with store.transaction() as session:
        session.get(AnalysisRow, second).media_id = session.get(AnalysisRow, first).media_id
    assert [hit["analysis_id"] for hit in hits("ham")] == [second]
    assert client.get(f"/analyses/{first}/concepts/1/similar").json()["items"] == []
    assert client.get("/concept-types?min_analyses=2").json()["total"] == 0


def test_words_are_still_searched_when_the_encoder_cannot_be_had(client, add, monkeypatch):
    def offline(texts):
        raise ConceptreeError("download_failed", "Could not download it.")

    monkeypatch.setattr(question, "_embed", offline)
    add(pasta(), PASTA_SHOWS)
    answer = client.get("/search?q=ham").json()
    assert (len(answer["items"]), answer["warnings"][0]["code"]) == (1, "download_failed")


@on_both_databases
def test_search_follows_edits_and_deletion(client, store, add, edit, hits):
    id = add(pasta(), PASTA_SHOWS)
    assert hits("boiling")
    edit(id, lambda tree: tree[0].update(caption="drain the spaghetti"))
    assert (hits("spaghetti")[0]["concept_id"], hits("boiling")) == ("1", [])
    client.delete(f"/analyses/{id}")
    assert hits("spaghetti") == client.get("/concept-types").json()["items"] == []
    with store.session() as session:
        for table in (IndexedAnalysis, IndexedConcept, RevisionRow):
            assert session.scalar(select(func.count()).select_from(table)) == 0


@on_both_databases
def test_more_like_this_looks_in_the_owners_other_videos(client, add):
    id, other = add(pasta(), PASTA_SHOWS), add(bisque(), {0: "pot", 20: "lobster"})
    add(pasta(), PASTA_SHOWS, owner="bob")
    add(najdorf())

    def like(concept_id):
        found = client.get(f"/analyses/{id}/concepts/{concept_id}/similar").json()["items"]
        return [(hit["analysis_id"], hit["concept_id"], hit["matched"]) for hit in found]

    assert like("1.2") == [(other, "a.1", ["caption", "concept_type", "picture"])]
    # "boil the stock" has this step's picture, verb and numbered type, but is another activity.
    assert like("1") == like("2.1") == like("3") == []
    unnamed = video([step("x", [0, 9], "Part 1"), step("y", [9, 60], "Part 2")])
    copy = add(unnamed, {0: "plate", 9: "other"})
    assert like("3") == [(copy, "x", ["picture"])]
    assert client.get(f"/analyses/{id}/concepts/9/similar").status_code == 404


def test_self_similarity_shows_each_scene_as_a_square(client, add):
    id = add(pasta(), {0: "pot", 20: "pan", 40: "pot"})
    values = client.get(f"/analyses/{id}/similarity?size=6").json()["values"]
    scenes = np.array([0, 0, 1, 1, 0, 0])
    assert values == (255 * (scenes[:, None] == scenes)).tolist()
    assert client.get(f"/analyses/{add(najdorf())}/similarity").json()["code"] == "no_frames"


@on_both_databases
def test_concept_types_group_within_a_checkpoint(client, add):
    add(pasta()), add(pasta()), add(bisque()), add(bisque(checkpoint="other")), add(najdorf())
    add(pasta(), owner="bob")
    page = client.get("/concept-types?level=high&min_analyses=2&limit=1").json()
    (group,) = page["items"]
    assert page["total"] == 3
    assert (group["concept_type"], group["name"], group["count"]) == ("h1", "boil the pasta", 3)
    assert sorted(e["source"] for e in group["examples"]) == ["bisque.mp4", *["pasta.mp4"] * 2]
    games = client.get("/concept-types?kind=chess").json()["items"]
    assert {group["checkpoint"] for group in games} == {"chess-test"}


@on_both_databases
def test_a_types_name_shows_everywhere_until_it_is_removed(client, add, edit, hits, as_bob):
    def caption(id, **headers):
        detail = client.get(f"/analyses/{id}", headers=headers).json()
        return detail["result"]["concepts"][0]["caption"]

    id, own, other = add(pasta()), add(pasta()), add(pasta(checkpoint="other"))
    bobs, url = add(pasta(), owner="bob"), "/concept-types/video-test/h1"
    edit(own, lambda tree: tree[0].update(caption="my words"))
    stale = client.get(f"/analyses/{id}/concepts").json()
    group = client.put(url, json={"name": "Simmer"}).json()
    later = add(bisque())
    assert (group["name"], group["renamed"]) == ("Simmer", True)
    assert {example["caption"] for example in group["examples"]} == {"Simmer"}
    assert [caption(id), caption(later), caption(own)] == ["Simmer", "Simmer", "my words"]
    assert caption(other) == caption(bobs, **as_bob) == "boil the pasta"
    assert "0:12 Simmer" in client.get(f"/analyses/{id}/export?format=youtube").text
    assert hits("poaching") == []
    headers = {"If-Match": stale["etag"]}
    assert client.put(f"/analyses/{id}/concepts", json=stale, headers=headers).status_code == 412

    # Saving a tree sends the name back, which must not make it that concept's own caption.
    edit(id, lambda tree: tree.pop())
    client.put(url, json={"name": "Poach"})
    assert caption(id) == "Poach"
    assert {hit["analysis_id"] for hit in hits("poaching")} == {id, later}
    assert client.delete(url).status_code == 204
    assert [caption(id), caption(later)] == ["boil the pasta", "boil the stock"]


def test_only_a_type_that_one_has_can_be_named(client, add, as_bob):
    add(pasta())
    url = "/concept-types/video-test/h1"
    assert client.put(url, json={"name": "x"}, headers=as_bob).status_code == 404
    assert client.put(url, json={"name": " \n"}).json()["code"] == "invalid_name"
    assert not any(group["renamed"] for group in client.get("/concept-types").json()["items"])
