"""Teaching over REST. The model is the real one; the frames are made up."""

import csv
import io

import numpy as np
import pytest
from sqlalchemy import select

from conceptree.core.checkpoint import find_checkpoint
from conceptree.observations.record import Observations
from conceptree.search.frames import Frames, unit
from conceptree.search.question import ENCODER
from conceptree.video.analysis import _tree
from conceptree_app.jobs.running.task_process import Crashed
from conceptree_app.jobs.tasks.analysis import indexing
from conceptree_app.jobs.tasks.analysis.analyzing import Outcome
from conceptree_app.jobs.tasks.teaching import run_teaching
from conceptree_app.store.library_tables import TeachingRow
from conceptree_app.store.search.index import stored_frames
from conceptree_app.store.tables import AnalysisRow
from conceptree_app.store.teaching.lessons import reviewed, taught_steps
from tests.service.conftest import Inline
from tests.service.samples import problem
from tests.service.servers import DATABASES
from tests.trees import najdorf, pasta, step, video

pytestmark = pytest.mark.slow

LOOKS = dict(zip("abcdxyz", np.random.default_rng(0).normal(size=(7, 768)), strict=True))
NAMES = {"a": "Weigh in", "b": "=knead", "c": "Proof", "d": "Bake the loaf"}


@pytest.fixture
def film(add_done, store, clip):
    """Stores a video of ten seconds for each letter, with a placeholder for each."""

    def film(scenes, noise=0.3):
        steps = [
            step(f"{n + 1}", [10 * n, 10 * n + 10], f"Part {n + 1}", caption_source="none")
            for n in range(len(scenes))
        ]
        analysis_id = add_done(video(steps, 10 * len(scenes), f"{scenes}.mp4"), "ann", clip)
        looks = np.repeat([LOOKS[scene] for scene in scenes], 10, axis=0)
        looks += np.random.default_rng(len(scenes)).normal(0, noise, looks.shape)
        frames = Frames(np.arange(len(looks)) + 0.5, unit(looks.astype("f")))
        with store.transaction() as session:
            indexing.save(session, session.get(AnalysisRow, analysis_id), (frames, ENCODER))
        return analysis_id

    return film


@pytest.fixture
def lesson(film, edit):
    def name(tree):
        for concept, caption in zip(tree, NAMES.values(), strict=True):
            concept["caption"] = caption

    edit(analysis_id := film("abcd"), name).raise_for_status()
    return analysis_id


def from_the_index(job):
    with job.store.session() as session:
        frames = stored_frames(session, session.get(AnalysisRow, job.analysis_id).refines)
    seen = Observations(len(frames.times), frames.times, frames.vectors, ENCODER)
    checkpoint = find_checkpoint(job.options.checkpoint, "video")
    return Outcome(_tree(checkpoint, seen, job.options, job.source), (frames, ENCODER))


@pytest.fixture
def teach(client, store):
    """Runs the teaching's own job, which queues the labelling, and gives its address."""

    def teach(child=Inline, **body):
        accepted = client.post("/teachings", json=body).raise_for_status().json()
        with store.session() as session:
            row = session.scalar(select(TeachingRow).filter_by(id=accepted["id"]))
        for _ in range(2):  # a job may be run twice
            run_teaching(store, child(store), row.job_id, row.id)
        return f"/teachings/{row.id}"

    return teach


def captions(client, analysis_id):
    return [
        x["caption"] for x in client.get(f"/analyses/{analysis_id}/concepts").json()["concepts"]
    ]


@pytest.mark.parametrize("client", DATABASES, indirect=True)
def test_one_corrected_video_labels_those_like_it(client, film, lesson, edit, teach, run_jobs):
    copy, blurred, other = film("dab"), film("abcd", noise=2.5), film("xyz")
    edit(blurred, lambda tree: tree[1].update(caption="my own words"))
    before = [client.get(f"/analyses/{id}").json() for id in (lesson, other)]
    url = teach(lessons=[lesson])
    assert client.get(url).json()["progress"] == {"stage": "labelling", "fraction": 0}
    run_jobs(analyze=from_the_index)

    teaching = client.get(url).json()
    assert (teaching["status"], teaching["names"]) == ("done", list(NAMES.values()))
    assert [entry["id"] for entry in teaching["unlike"]] == [other]
    reviewed = [(x["analysis"]["id"], x["analysis"]["edited"]) for x in teaching["labelled"]]
    assert reviewed == [(blurred, True), (copy, False)]
    assert captions(client, copy) == [NAMES[scene] for scene in "dab"]
    assert captions(client, blurred) == ["Weigh in", "my own words", "Proof", "Bake the loaf"]
    assert [client.get(f"/analyses/{id}").json() for id in (lesson, other)] == before
    recurring = client.get("/concept-types?level=high&min_analyses=3").json()["items"]
    assert {group["name"] for group in recurring} == {"Weigh in", "Bake the loaf"}

    table = client.get("/comparison/export", params={"id": [lesson, copy]}).content
    rows = list(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))[4:]
    assert [(x["step"], x["order"], x["skipped"], x["out_of_order"]) for x in rows] == [
        ("Weigh in", "2", "False", "False"),
        ("'=knead", "3", "False", "False"),
        ("Proof", "", "True", "False"),
        ("Bake the loaf", "1", "False", "True"),
    ]


@pytest.fixture
def labelled(film, lesson, teach, run_jobs):
    """The address of a teaching, and a video that it has labelled."""
    copy, url = film("abcd", noise=0.5), teach(lessons=[lesson])
    run_jobs(analyze=from_the_index)
    return url, copy


def test_a_name_from_concepts_leaves_a_taught_step_the_same_step(
    client, lesson, labelled, edit, teach
):
    _, copy = labelled
    proof = client.get(f"/analyses/{copy}/concepts").json()["concepts"][2]["concept_type"]
    client.put(f"/concept-types/any/{proof}", json={"name": "Let it rise"}).raise_for_status()
    table = client.get("/comparison", params={"id": [lesson, copy]}).json()
    assert table["steps"] == ["Weigh in", "=knead", "Let it rise", "Bake the loaf"]
    assert {cell["times"] for row in table["recordings"] for cell in row["steps"]} == {1}

    def move_its_start(tree):
        tree[2].update(start=tree[2]["start"] + 1, children=[])

    edit(copy, move_its_start).raise_for_status()
    again = client.get(teach(lessons=[lesson, copy])).json()
    assert (len(again["lessons"]), again["names"]) == (2, list(NAMES.values()))


def test_teaching_again_learns_only_what_a_person_corrected(
    client, store, lesson, labelled, edit, teach
):
    url, copy = labelled
    edit(copy, lambda tree: tree[0]["children"][0].update(caption="tare the scales"))
    assert not client.get(url).json()["labelled"][0]["corrected"]
    assert problem(client.post("/teachings", json={"lessons": [copy]})) == (422, "nothing_to_teach")

    edit(copy, lambda tree: tree[1].update(caption="Proof"))
    assert client.get(url).json()["labelled"][0]["corrected"]
    with store.session() as session:
        videos = [reviewed(session, session.get(AnalysisRow, id)) for id in (lesson, copy)]
    assert [step.text for step in taught_steps(videos)[1]] == ["", "Proof", "", ""]


def test_a_labelled_video_with_a_new_name_adds_to_its_task(
    client, film, lesson, labelled, edit, teach, run_jobs
):
    (_, copy), third = labelled, film("abc")
    edit(copy, lambda tree: tree[3].update(caption="Into the oven"))
    edit(third, lambda tree: tree[0]["children"][0].update(caption="tare the scales"))
    names = client.get(teach(lessons=[lesson, copy])).json()["names"]
    assert set(names) == {*NAMES.values(), "Into the oven"}
    run_jobs(analyze=from_the_index)
    assert captions(client, third)[1:] == ["=knead", "Proof"]


def test_videos_outlive_the_teaching_that_labelled_them(client, lesson, labelled, run_jobs):
    url, copy = labelled
    taught = {"checkpoint": client.get(url).json()["checkpoint"]}
    waiting = client.post(f"/analyses/{lesson}/refine", json=taught).json()["id"]
    client.delete(url).raise_for_status()
    assert captions(client, copy) == list(NAMES.values())
    refined = client.post(f"/analyses/{copy}/refine", json={"detail": 2}).json()["id"]
    run_jobs(analyze=from_the_index)
    assert {client.get(f"/analyses/{id}").json()["status"] for id in (waiting, refined)} == {"done"}
    again = client.post(f"/analyses/{copy}/reanalyze", json={}).json()["id"]
    assert client.get(f"/analyses/{again}").json()["options"]["checkpoint"] is None


def test_a_partial_comparison_leaves_out_what_it_cannot_compare(client, add):
    kept, gone, game, bobs = add(pasta()), add(pasta()), add(najdorf()), add(pasta(), owner="bob")
    client.delete(f"/analyses/{gone}").raise_for_status()
    query = {"id": [gone, kept, game, bobs], "partial": True}
    table = client.get("/comparison", params=query).json()
    assert [row["analysis_id"] for row in table["recordings"]] == [kept]
    assert [(x["analysis_id"], x["code"]) for x in table["left_out"]] == [
        (gone, "not_found"),
        (game, "not_comparable"),
        (bobs, "not_found"),
    ]
    assert client.get("/comparison", params=query | {"id": gone}).json()["recordings"] == []


def test_a_taught_checkpoint_is_its_owners_alone(client, add, clip, lesson, teach, as_bob):
    url, bobs = teach(lessons=[lesson]), add(pasta(), owner="bob", media=clip)
    options = {"checkpoint": client.get(url).json()["checkpoint"]}

    def offered(**headers):
        listed = client.get("/checkpoints", headers=headers).json()["items"]
        return options["checkpoint"] in [entry["id"] for entry in listed]

    assert (offered(), offered(**as_bob)) == (True, False)
    assert client.post(f"/analyses/{lesson}/reanalyze", json=options).status_code == 202
    refusal = client.post(f"/analyses/{bobs}/refine", json=options, headers=as_bob)
    assert problem(refusal) == (422, "unknown_checkpoint")
    assert client.get("/teachings", headers=as_bob).json()["items"] == []
    for answer in (
        client.get(url, headers=as_bob),
        client.delete(url, headers=as_bob),
        client.post("/teachings", json={"lessons": [lesson]}, headers=as_bob),
        client.get("/comparison", params={"id": [bobs, lesson]}, headers=as_bob),
    ):
        assert answer.status_code == 404
    assert (client.delete(url).status_code, offered()) == (204, False)


def test_what_cannot_teach_is_refused_at_once(client, add, film):
    for analysis_id, code in ((film("ab"), "nothing_to_teach"), (add(pasta()), "no_frames")):
        assert problem(client.post("/teachings", json={"lessons": [analysis_id]})) == (422, code)


def test_cancelling_leaves_the_rest_unlabelled(client, film, lesson, teach, run_jobs):
    copy = film("ab")
    assert client.post(f"{teach(lessons=[lesson])}/cancel").json()["status"] == "cancelled"
    run_jobs(analyze=from_the_index)
    assert captions(client, copy) == ["Part 1", "Part 2"]


def test_a_crash_is_tried_again_but_not_for_ever(client, lesson, teach):
    def crashing(times):
        left = iter(range(times))

        class Crashing(Inline):
            def run(self, task, watch):
                if next(left, None) is not None:
                    raise Crashed
                return super().run(task, watch)

        return Crashing

    assert client.get(teach(crashing(2), lessons=[lesson])).json()["status"] == "done"
    assert client.get(teach(crashing(3), lessons=[lesson])).json()["error"]["code"] == "worker_lost"
