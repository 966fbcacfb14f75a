"""Refining adds a revision to the same analysis, and leaves what a person did as it is."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptree.core.hierarchy import Concept, VideoAnalysis
from conceptree_app.jobs.tasks.analysis.analyzing import Outcome
from conceptree_app.store.editing.answer import Answer
from conceptree_app.store.editing.corrections import keep_corrections
from tests.service.samples import problem
from tests.service.servers import DATABASES


def cut_at(edges, name):
    """A step between each two edges, of two actions."""

    def concept(id, start, end, children=()):
        fields = {"caption_source": "generated", "confidence": 0.5, "concept_type": ""}
        caption = f"{name} {id}"
        return Concept(id=id, start=start, end=end, caption=caption, children=children, **fields)

    steps = [
        concept(
            f"{n}", a, b, [concept(f"{n}.1", a, (a + b) / 2), concept(f"{n}.2", (a + b) / 2, b)]
        )
        for n, (a, b) in enumerate(pairwise(edges), 1)
    ]
    return VideoAnalysis(source="a.mp4", checkpoint="test", length=60, concepts=steps)


def by_detail(job):
    """Three even steps at detail 1, and six at detail 2."""
    detail = round(job.options.detail)
    return Outcome(cut_at(range(0, 61, 20 // detail), f"d{detail}"), (None, None))


@pytest.fixture
def id(add, clip):
    return add(cut_at([0, 20, 40, 60], "d1"), media=clip)


@pytest.fixture
def refine(client, run_jobs, id):
    def refine(**options):
        client.post(f"/analyses/{id}/refine", json=options).raise_for_status()
        run_jobs(analyze=by_detail)
        return client.get(f"/analyses/{id}").json()

    return refine


def steps(analysis):
    return [
        (step["start"], step["end"], step["caption"]) for step in analysis["result"]["concepts"]
    ]


def move_first_boundary(tree):
    tree[0]["end"] = tree[0]["children"][1]["end"] = 24
    tree[1]["start"] = tree[1]["children"][0]["start"] = 24


@pytest.mark.parametrize("client", DATABASES, indirect=True)
def test_a_caption_stays_and_the_model_fills_in_the_rest(client, id, edit, refine):
    edit(id, lambda tree: tree[1].update(caption="knead"))
    refined = refine(detail=2)
    assert steps(refined) == [
        (0, 10, "d2 1"), (10, 20, "d2 2"), (20, 40, "knead"), (40, 50, "d2 5"), (50, 60, "d2 6")
    ]  # fmt: skip
    knead = refined["result"]["concepts"][2]
    assert (knead["caption_source"], len(knead["children"])) == ("user", 4)
    assert (refined["options"]["detail"], refined["concept_count"]) == (2, 5)
    assert [entry["id"] for entry in client.get("/analyses").json()["items"]] == [id]
    assert client.get("/export").text.count("\n") == 1
    assert [hit["caption"] for hit in client.get("/search?q=knead").json()["items"]] == ["knead"]
    assert steps(refine(detail=1)) == [(0, 20, "d1 1"), (20, 40, "knead"), (40, 60, "d1 3")]


def test_a_moved_boundary_stays_but_what_was_cut_to_fit_it_does_not(id, edit, refine):
    def shorten(tree):
        tree[0]["end"] = tree[0]["children"][1]["end"] = 14

    edit(id, shorten)
    assert steps(refine(detail=4))[:2] == [(0, 14, "d1 1"), (20, 25, "d4 5")]
    assert steps(refine(detail=1)) == [(0, 14, "d1 1"), (20, 40, "d1 2"), (40, 60, "d1 3")]


def test_a_shared_boundary_keeps_both_steps(id, edit, refine):
    edit(id, move_first_boundary)
    assert steps(refine(detail=2))[:3] == [(0, 24, "d1 1"), (24, 40, "d1 2"), (40, 50, "d2 5")]


def test_a_corrected_action_keeps_its_steps_actions(id, edit, refine):
    saved = edit(id, lambda tree: tree[0]["children"][1].update(caption="sift")).json()
    for detail in (2, 4):
        assert refine(detail=detail)["result"]["concepts"][0] == saved["concepts"][0]


def test_a_deleted_step_stays_deleted(id, edit, refine):
    edit(id, lambda tree: tree.pop(1))
    for detail in (2, 4, 1):
        assert not [step for step in steps(refine(detail=detail)) if 20 <= step[0] < 40]


def test_an_edit_made_while_the_job_waits_is_kept(client, id, edit, run_jobs):
    client.post(f"/analyses/{id}/refine", json={"commentary": "chop"})
    job = client.post(f"/analyses/{id}/refine", json={"detail": 2}).json()["id"]
    waiting = client.get(f"/analyses/{id}").json()
    assert (waiting["status"], waiting["refinement"]) == ("done", job)
    edit(id, lambda tree: tree[0].update(caption="late"))
    run_jobs(analyze=by_detail)
    refined = client.get(f"/analyses/{id}").json()
    assert steps(refined)[:2] == [(0, 20, "late"), (20, 30, "d2 3")]
    assert (refined["revision"], refined["refinement"]) == (2, None)
    assert refined["options"]["commentary"] == "chop"


def test_versions_say_what_changed_and_any_can_be_restored(client, id, edit, refine):
    def restore(revision):
        url = f"/analyses/{id}/revisions/{revision}/restore"
        assert problem(client.post(url, headers={"If-Match": '"0"'})) == (412, "edit_conflict")
        client.post(url, headers={"If-Match": "*"}).raise_for_status()
        restored = client.get(f"/analyses/{id}").json()
        return restored["result"], restored["options"]

    versions = [client.get(f"/analyses/{id}").json()]
    edit(id, lambda tree: tree[1].update(caption="knead"))
    versions += [client.get(f"/analyses/{id}").json(), refine(detail=2)]
    reset = client.delete(f"/analyses/{id}/concepts", headers={"If-Match": "*"}).json()
    assert len(reset["concepts"]) == 6
    assert [
        item["summary"] for item in client.get(f"/analyses/{id}/revisions").json()["items"]
    ] == [
        "Reset to the model's answer",
        "Refined with detail 2: from 3 to 5 steps, keeping 1 that you corrected",
        "Renamed to “knead”",
    ]
    for revision, version in enumerate(versions):
        assert restore(revision) == (version["result"], version["options"])


def test_deleting_the_analysis_takes_its_job_and_its_file(client, store, id, as_bob):
    assert client.post(f"/analyses/{id}/refine", json={}, headers=as_bob).status_code == 404
    job = client.post(f"/analyses/{id}/refine", json={}).json()["id"]
    client.delete(f"/analyses/{id}")
    assert client.get(f"/analyses/{job}").status_code == 404
    assert store.files.keys("media") == []


edges = st.sets(st.integers(0, 600), min_size=2).map(
    lambda tenths: [n / 10 for n in sorted(tenths)]
)


@given(edges, st.lists(edges, min_size=1, max_size=3), st.data())
def test_any_corrections_survive_any_refinements_in_a_valid_tree(first, later, data):
    answer = Answer(options={}, result=cut_at(first, "first"))
    tree = [step.model_copy() for step in answer.result.concepts]
    mine = data.draw(st.lists(st.sampled_from(tree), min_size=1))
    for step in mine:
        step.caption = "mine"
    tree = [step for step in tree if step in mine or data.draw(st.booleans())]
    for cuts in later:
        old, answer = answer, Answer(options={}, result=cut_at(cuts, "later"))
        tree = keep_corrections(tree, old, answer)
        VideoAnalysis.model_validate(
            answer.result.model_dump() | {"concepts": [step.model_dump() for step in tree]}
        )
        assert all(step.children for step in tree)
        kept = {(s.start, s.end) for s in tree if not s.caption.startswith("later")}
        assert kept == {(step.start, step.end) for step in mine}


def test_steps_that_had_no_actions_do_not_pass_for_corrected(add, edit, client, run_jobs, clip):
    result = cut_at([0, 20, 40, 60], "d1")
    for step in result.concepts:
        step.children = []
    id = add(result, media=clip)
    edit(id, lambda tree: tree[0].update(caption="knead"))
    client.post(f"/analyses/{id}/refine", json={"detail": 2})
    run_jobs(analyze=by_detail)
    assert steps(client.get(f"/analyses/{id}").json())[:2] == [(0, 20, "knead"), (20, 30, "d2 3")]
