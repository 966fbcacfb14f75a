"""Health, metrics, request ids, the documentation and the pages."""

import json
import logging
import re
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from conceptree.core.errors import ConceptreeError
from conceptree_app.api.pages import ROUTES, pages
from conceptree_app.jobs.running.devices import ON_CPU
from conceptree_app.jobs.running.heartbeat import Heartbeat
from conceptree_app.logs import JsonFormatter
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.database import Store
from conceptree_app.store.migrate import migrate
from tests.service.samples import ANALYSES, problem, queue


def test_liveness_outlasts_the_storage_and_readiness_does_not(client, data_dir):
    assert client.get("/readyz").json() == {"status": "ready", "workers": []}
    shutil.rmtree(data_dir / "files")
    assert problem(client.get("/readyz")) == (503, "unavailable")
    assert client.get("/healthz").json()["device"] == "cpu"


def test_health_names_each_models_device_in_a_worker_elsewhere(client, store):
    worker, devices = Store(store.settings), dict.fromkeys(ON_CPU, "cuda") | {"whisper": "cpu"}
    with closing(worker), Heartbeat(worker, worker_devices=devices), client.app.state.heartbeat:
        health = client.get("/healthz").json()
        assert (health["device"], health["models"]) == ("cuda", devices)
        assert client.get("/readyz").json()["workers"] == ["cuda"]


def test_the_shipped_checkpoints_are_listed(client):
    listed = client.get("/api/v1/checkpoints").json()["items"]
    assert sorted(entry["kind"] for entry in listed if entry["default"]) == ["chess", "video"]


def test_metrics_count_requests_by_route_and_analyses_by_status(client, clip):
    client.get(queue(client, clip))
    client.get(f"{ANALYSES}/unknown")
    families = text_string_to_metric_families(client.get("/metrics").text)
    values = {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}
    assert values["conceptree_analyses", "queued"] == 1
    assert values["conceptree_http_requests_total", "GET", "/analyses/{id}", "200"] == 1
    assert values["conceptree_http_requests_total", "GET", "/analyses/{id}", "404"] == 1


def test_a_request_is_logged_under_its_id(client, caplog):
    caplog.set_level(logging.INFO, "conceptree_app.requests")
    caplog.handler.setFormatter(JsonFormatter())
    assert client.get(ANALYSES, headers={"X-Request-ID": "mine"}).headers["X-Request-ID"] == "mine"
    made = client.get("/api/v1/nothing", headers={"X-Request-ID": "a b"}).headers["X-Request-ID"]
    lines = [json.loads(line) for line in caplog.text.splitlines()]
    assert [(line["request_id"], line["status"]) for line in lines] == [("mine", 200), (made, 404)]
    assert made != "a b"


def test_the_docs_load_nothing_from_another_host(client):
    page = client.get("/docs").text
    assert "//" not in re.sub(r"\s//.*", "", page)
    for address in re.findall(r'(?:src|href)="([^"]+)"', page):
        assert len(client.get(address).content) > 1000


def test_the_pages_answer_their_own_routes(client, tmp_path):
    built = tmp_path / "pages"
    client.app.router.default = pages(built)
    assert "not built" in client.get("/").json()["detail"]
    (built / "assets").mkdir(parents=True)
    (built / "index.html").write_text("page", encoding="utf-8")
    (built / "assets" / "app.js").write_text("code", encoding="utf-8")
    for address in ("/", "/analyses/1", "/games/", "/search?q=salt"):
        assert client.get(address).text == "page"
    script = client.get("/assets/app.js")
    assert (script.text, script.headers["Content-Type"]) == ("code", "text/javascript")
    unknown = ("/nothing", "/analyses", "/analyses/1/2", "/.env", "/v1/analyses", "/robots.txt")
    for missing in (
        "/assets/old.js",
        "/api/v1/nothing",
        "/%2e%2e/data/conceptree.db",
        "/%00",
        *unknown,
    ):
        assert problem(client.get(missing)) == (404, "not_found")
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]


def test_the_server_knows_every_route_of_the_pages():
    source = (Path(__file__).parents[3] / "frontend/src/App.tsx").read_text(encoding="utf-8")
    assert set(re.findall(r'<Route\s+path="([^"]+)"', source)) == set(ROUTES)


def test_only_an_operator_sees_other_owners_activity(make_client, clip):
    def seen_by(secret):
        text = client.get("/metrics", headers={"Authorization": f"Bearer {secret}"}).text
        samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
        return {(s.name, *s.labels.values()): s.value for s in samples if s.value}

    client = make_client(api_keys="ann:a,bob:b,Ops:o", operators="Ops")
    queue(client, clip, headers={"Authorization": "Bearer a"})
    assert seen_by("b") == {("conceptree_database_up",): 1}
    for secret in "ao":
        values = seen_by(secret)
        assert values["conceptree_analyses", "queued"] == 1
        assert values["conceptree_http_requests_total", "POST", "/analyses", "202"] == 1


def test_an_old_sqlite_is_refused_by_name_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(ConceptreeError, match=r"needs SQLite 3\.35 or later"):
        migrate(Store(ServiceSettings(data_dir=tmp_path / "data")))
    assert not (tmp_path / "data").exists()
