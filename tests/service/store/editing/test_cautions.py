"""Cautions stay at their moment, once each, through every edit and refinement."""

from itertools import pairwise

import pytest

from conceptree.core.hierarchy import Caution
from conceptree_app.jobs.tasks.analysis.analyzing import Outcome
from tests.trees import step, video

ICE, FILM, HELP = "do not use ice", "never wrap it tightly", "watch for blisters"
TOLD = {4: ICE, 22: FILM, 36: HELP}


def burns(edges=(0, 20, 40, 60), told=TOLD):
    steps = []
    for n, (start, end) in enumerate(pairwise(edges), 1):
        own = [Caution(text=text, start=at) for at, text in told.items() if start <= at < end]
        steps.append(step(f"{n}", [start, end], f"step {n}", cautions=own or None))
    return video(steps, transcript=[])


def told(tree):
    assert not any("cautions" in action for each in tree for action in each["children"])
    return [[caution["text"] for caution in each.get("cautions", [])] for each in tree]


def span(each, start, end, **fields):
    return {**each, "start": start, "end": end, "children": [], **fields}


@pytest.fixture
def id(add, clip):
    return add(burns(), media=clip)


@pytest.fixture
def put(client, id):
    def put(change):
        tree = client.get(f"/analyses/{id}/concepts").json()
        body, headers = {"concepts": change(*tree["concepts"])}, {"If-Match": tree["etag"]}
        return client.put(f"/analyses/{id}/concepts", json=body, headers=headers).json()

    return put


@pytest.fixture
def refine(client, id, run_jobs):
    def refine(*arguments):
        client.post(f"/analyses/{id}/refine", json={"detail": 2}).raise_for_status()
        run_jobs(analyze=lambda job: Outcome(burns(*arguments), (None, None)))
        return told(client.get(f"/analyses/{id}/concepts").json()["concepts"])

    return refine


EDITS = {
    "rename": (lambda a, b, c: [a, {**b, "caption": "cover"}, c], [[ICE], [FILM, HELP], []]),
    "merge": (lambda a, b, c: [span(a, 0, 40), c], [[ICE, FILM, HELP], []]),
    "renumber": (
        lambda a, b, c: [span(a, 0, 40), span(c, 40, 60, id="2")],
        [[ICE, FILM, HELP], []],
    ),
    "split": (
        lambda a, b, c: [a, span(b, 20, 30), span(b, 30, 40, id="new"), c],
        [[ICE], [FILM], [HELP], []],
    ),
    "move": (lambda a, b, c: [span(a, 0, 25), span(b, 25, 40), c], [[ICE, FILM], [HELP], []]),
    "shorten": (lambda a, b, c: [a, span(b, 30, 33), c], [[ICE], [FILM, HELP], []]),
    "delete": (lambda a, b, c: [a, c], [[ICE, FILM], [HELP]]),
}


def test_they_survive_each_edit_whether_or_not_the_client_knows_them(client, id, put):
    def unaware(tree):
        return [{name: x for name, x in each.items() if name != "cautions"} for each in tree]

    for name, (change, expected) in EDITS.items():
        for sent in (list, unaware):
            saved = put(lambda *tree, change=change, sent=sent: sent(change(*tree)))
            assert told(saved["concepts"]) == expected, name
            client.delete(f"/analyses/{id}/concepts", headers={"If-Match": "*"})


def test_one_that_is_told_ahead_of_its_step_stays_with_it(add, edit, client):
    result = burns()
    result.concepts[2].cautions = [Caution(text="do not pop them", start=38)]
    id = add(result)
    saved = edit(id, lambda tree: tree[0].update(caption="cool it")).json()
    assert told(saved["concepts"])[2] == ["do not pop them"]
    (hit,) = client.get("/search?q=pop").json()["items"]
    assert hit["concept_id"] == "3"


def test_a_person_corrects_and_removes_them_and_search_follows(client, id, put):
    def found(question):
        hits = client.get("/search", params={"q": question}).json()["items"]
        return [(hit["concept_id"], hit["time"], hit["matched"], hit["text"]) for hit in hits]

    assert found("can I use ice?") == [("1", 4, ["caution"], ICE)]
    mended = [{"text": "never pull\nit off", "start": 22}, {"text": HELP, "start": 36}]
    saved = put(lambda a, b, c: [{**a, "cautions": []}, {**b, "cautions": mended}, c])
    assert told(saved["concepts"]) == [[], ["never pull it off", HELP], []]
    assert (found("ice"), found("pull")) == ([], [("2", 22, ["caution"], "never pull it off")])
    summary = client.get(f"/analyses/{id}/revisions").json()["items"][0]["summary"]
    assert summary.startswith("Wrote the caution “never pull it off”; removed the caution")
    for bad in ({"text": " ", "start": 1}, {"text": "x", "start": 61}):
        assert put(lambda a, *_, bad=bad: [{**a, "cautions": [bad]}])["code"] == "invalid_tree"


def test_refining_neither_doubles_nor_loses_them(put, refine):
    put(lambda a, b, c: [a, span(b, 20, 30, caption="cover"), span(b, 30, 40, id="new"), c])
    reworded = {4: ICE, 22.5: "do not wrap it tightly", 27: "keep it clean", 36: HELP}
    assert refine((0, 10, 35, 60), reworded) == [[ICE], [], [FILM, "keep it clean"], [HELP], []]
    assert refine((0, 60), {4: ICE}) == [[ICE], [FILM, "keep it clean"], [HELP], []]
    assert refine((0, 60)) == [[ICE], [FILM, "keep it clean"], [HELP], []]


def test_refining_keeps_a_correction_and_a_removal(put, refine):
    mended = [{"text": "wrap it loosely", "start": 22}, {"text": HELP, "start": 36}]
    put(lambda a, b, c: [{**a, "cautions": []}, {**b, "cautions": mended}, c])
    assert refine((0, 30, 60)) == [["wrap it loosely"], [HELP]]
    assert refine((0, 60), {}) == [["wrap it loosely"]]
    assert refine((0, 60), {**TOLD, 4.5: "nor butter"}) == [["nor butter", "wrap it loosely", HELP]]
