"""Listing and reading analyses, and how their status changes. Runs on both databases."""

import base64
import json
from datetime import timedelta

import pytest
from sqlalchemy import func, select, update

from conceptree_app.jobs.queueing import lifecycle
from conceptree_app.jobs.running.upkeep import expire
from conceptree_app.store.library import analyses
from conceptree_app.store.tables import AnalysisRow, Base, now
from tests.service.samples import ANALYSES, files_under, problem, queue, video_result
from tests.service.scripted_worker import scripted
from tests.service.servers import DATABASES


@pytest.fixture(params=DATABASES)
def database(request):
    if request.param == "sqlite":
        return {}
    return {"database_url": request.getfixturevalue("postgres_url")}


@pytest.fixture
def client(make_client, database):
    return make_client(**database)


def titles(client, **query):
    """Every title in a list, read two at a time."""
    found, cursor = [], {}
    while True:
        page = client.get(ANALYSES, params={"limit": 2, **query, **cursor}).json()
        found += [entry["title"] for entry in page["items"]]
        if not page["next_cursor"]:
            return found
        cursor = {"cursor": page["next_cursor"]}


def test_a_list_is_paged_filtered_searched_and_ordered(client, store, add_done):
    for name, confidence in [("Crème Brûlée", 0.9), ("100% rye", 0.2), ("rye 2", 0.5), ("x", 0.6)]:
        add_done(video_result(name, confidence))
    queue(client, b"1. e4", "game.pgn")
    assert titles(client) == ["game.pgn", "x", "rye 2", "100% rye", "Crème Brûlée"]
    assert titles(client, kind="chess") == titles(client, status="queued") == ["game.pgn"]
    assert titles(client, q="BRÛLÉE crème") == ["Crème Brûlée"]
    assert titles(client, q="%") == ["100% rye"]
    assert titles(client, q="\0") == []
    assert titles(client, order="least_confident") == ["100% rye", "rye 2", "x", "Crème Brûlée"]

    with store.transaction() as session:
        session.execute(update(AnalysisRow).values(created_at=now(), confidence=0.1))
    assert len(set(titles(client))) == len(set(titles(client, order="least_confident"))) == 5


def test_a_page_is_not_shifted_by_what_arrives_or_leaves(client, add_done):
    ids = [add_done(video_result(name)) for name in "abcd"]
    cursor = client.get(ANALYSES, params={"limit": 2}).json()["next_cursor"]
    add_done(video_result("e"))
    client.delete(f"{ANALYSES}/{ids[2]}")
    assert titles(client, cursor=cursor) == ["b", "a"]

    forged = [[], [1, 2], ["0001-01-01T00:00:00+01:00", "a"], [10**30, "a"], None]
    for bad in ["é", "%", *(base64.b64encode(json.dumps(v).encode()).decode() for v in forged)]:
        assert problem(client.get(ANALYSES, params={"cursor": bad})) == (422, "bad_cursor")
    another_list = client.get(ANALYSES, params={"cursor": cursor, "order": "least_confident"})
    assert problem(another_list) == (422, "bad_cursor")


def test_a_finished_analysis_is_read_renamed_and_deleted(client, store, data_dir, clip, run_jobs):
    address = queue(client, clip)
    run_jobs(analyze=scripted)
    response = client.get(address)
    analysis = response.json()
    assert (analysis["status"], analysis["draft"], response.headers["ETag"]) == (
        "done",
        None,
        '"0"',
    )
    assert (analysis["length"], analysis["concept_count"], analysis["confidence"]) == (4, 2, 0.5)
    for picture in (analysis, analysis["result"]["concepts"][0]["children"][1]):
        assert client.get(picture["thumbnail"]).headers["Content-Type"] == "image/jpeg"
    assert problem(client.post(f"{address}/cancel")) == (409, "already_finished")
    assert problem(client.post(f"{address}/retry")) == (409, "not_retryable")

    assert client.patch(address, json={"title": " Pizza\n bread "}).json()["title"] == "Pizza bread"
    assert problem(client.patch(address, json={"title": " "})) == (422, "invalid_request")
    assert titles(client, q="pizza") == ["Pizza bread"]

    def filled_tables():
        with store.session() as session:
            tables = Base.metadata.tables.items()
            return {
                n for n, table in tables if session.scalar(select(func.count()).select_from(table))
            }

    assert filled_tables() > {"analyses", "media"}  # and the search index
    assert files_under(data_dir / "files") == ["frames", "original"]
    assert client.delete(address).status_code == 204
    assert filled_tables() == set()
    assert files_under(data_dir / "files") == []
    for gone in (address, f"{address}/media", f"{address}/events", f"{ANALYSES}/%00"):
        assert problem(client.get(gone)) == (404, "not_found")


def test_failure_cancel_and_retry(client, clip, run_jobs):
    refused, buggy = (
        queue(client, clip, commentary="1. refuse"),
        queue(client, clip, commentary="1. bug"),
    )
    cancelled = queue(client, clip)
    for _ in range(2):
        assert client.post(f"{cancelled}/cancel").json()["status"] == "cancelled"
    run_jobs(analyze=scripted)
    assert client.get(refused).json()["error"] == {"code": "not_media", "message": "Refused."}
    assert client.get(buggy).json()["error"]["code"] == "internal_error"
    assert "secret" not in client.get(buggy).text
    assert client.get(cancelled).json()["status"] == "cancelled"

    assert client.post(f"{refused}/retry").json()["error"] is None
    assert client.post(f"{cancelled}/retry").json()["status"] == "queued"
    run_jobs(analyze=scripted)
    assert client.get(cancelled).json()["status"] == "done"


def test_only_the_latest_run_may_write(client, store, clip):
    address = queue(client, clip)
    with store.transaction() as session:
        row = session.scalars(select(AnalysisRow)).one()
        presumed_dead, successor = (lifecycle.claim(session, row.id, row.job_id) for _ in range(2))
    with store.transaction() as session:
        assert successor.row(session)
        with pytest.raises(lifecycle.Superseded):
            presumed_dead.row(session)
    client.post(f"{address}/cancel")
    client.post(f"{address}/retry")
    with store.transaction() as session:
        assert lifecycle.claim(session, row.id, successor.job_id) is None


def test_a_delete_during_the_run_leaves_no_file(client, data_dir, clip, run_jobs):
    address = queue(client, clip)

    def deleted_meanwhile(job):
        client.delete(address)
        job.cache.put("content/frames", b"written too late")
        return scripted(job)

    run_jobs(analyze=deleted_meanwhile)
    assert files_under(data_dir / "files") == []


def test_a_delete_during_a_read_is_not_a_server_error(client, store, add_done, monkeypatch):
    def deleted_once_found(session, analysis_id, owner, owned=analyses.owned):
        row = owned(session, analysis_id, owner)
        analyses.remove(store, analysis_id)
        return row

    monkeypatch.setattr(analyses, "owned", deleted_once_found)
    for method, suffix in [("GET", ""), ("POST", "/cancel"), ("POST", "/reanalyze")]:
        response = client.request(method, f"{ANALYSES}/{add_done(video_result())}{suffix}")
        assert problem(response) == (404, "not_found")


def test_retention_removes_only_what_ended_long_ago(client, store, add_done, clip):
    old, _ = add_done(video_result("old"), media=clip), add_done(video_result("recent"))
    queue(client, clip, "waiting")
    long_ago = now() - timedelta(days=31)
    with store.transaction() as session:
        session.execute(update(AnalysisRow).values(created_at=long_ago))
        session.get(AnalysisRow, old).finished_at = long_ago
    expire(store)
    assert len(titles(client)) == 3
    store.settings.retention_days = 30
    expire(store)
    assert sorted(titles(client)) == ["recent", "waiting"]
