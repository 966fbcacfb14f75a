import time

import pytest
from pydantic import ValidationError

from conceptree.core.errors import ConceptreeError
from conceptree_app.api import access
from conceptree_app.settings import ServiceSettings
from tests.service.samples import ANALYSES, problem, queue, upload, video_result
from tests.service.scripted_worker import scripted

KEYS = "ann:ann-old, ann:ann-new, bob:bob:1, local:mine"
SESSION = "/api/v1/session"


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


def routes(client, analysis_id="0"):
    """Every documented method and address."""
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        address = "/".join(
            analysis_id if part == "{id}" else "1" if "{" in part else part
            for part in path.split("/")
        )
        yield from ((method, path, address) for method in methods)


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost", "LOCALHOST:1", "[::1]:8000"])
def test_loopback_needs_no_key(client, host):
    response = client.get(SESSION, headers={"Host": host, "Origin": f"http://{host}"})
    assert response.json() == {"owner": "local", "keys_required": False}


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "other.test"}, "foreign_host"),
        ({"Host": "localhost.other.test"}, "foreign_host"),
        ({"Host": "["}, "foreign_host"),
        ({"Origin": "https://other.test"}, "foreign_origin"),
        ({"Origin": "http://127.0.0.1:3000"}, "foreign_origin"),
        ({"Origin": "null"}, "foreign_origin"),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "video"}, "foreign_origin"),
    ],
)
def test_another_sites_page_is_refused(client, clip, headers, code):
    assert problem(upload(client, clip, headers=headers)) == (403, code)
    assert problem(client.get(ANALYSES, headers=headers)) == (403, code)
    assert client.get(ANALYSES).json()["items"] == []


def test_a_proxys_name_can_be_allowed(make_client):
    client = make_client(allowed_hosts="Trees.test", api_keys=KEYS, public=True)
    client.headers.update(bearer("mine"))
    for host in ("trees.test", "127.0.0.1"):
        assert client.get(
            SESSION, headers={"Host": host, "Origin": "https://trees.test"}
        ).is_success
    assert problem(client.get(SESSION, headers={"Host": "other.test"})) == (403, "foreign_host")


def test_another_address_needs_keys(make_client):
    with pytest.raises(ConceptreeError, match="CONCEPTREE_API_KEYS"):
        make_client(public=True)
    client = make_client(public=True, api_keys=KEYS)
    assert client.get(SESSION, headers={"Host": "any.test", **bearer("bob:1")}).is_success


@pytest.mark.parametrize("keys", ["hunter2", "ann:", ":hunter2", "ann:hunter2,bob:hunter2"])
def test_bad_keys_are_refused_and_not_repeated(monkeypatch, keys):
    monkeypatch.setenv("CONCEPTREE_API_KEYS", keys)
    with pytest.raises(ValidationError) as refusal:
        ServiceSettings()
    assert "hunter2" not in str(refusal.value)


def test_with_keys_every_route_wants_one(make_client):
    client = make_client(api_keys=KEYS)
    open_routes = {
        (method, path)
        for method, path, address in routes(client)
        if client.request(method, address).status_code != 401
    }
    probes = {("get", "/healthz"), ("get", "/readyz")}
    assert open_routes == {("post", SESSION), ("delete", SESSION), *probes}
    refused = client.get(ANALYSES, headers=bearer("ann:ann-old"))
    assert problem(refused) == (401, "wrong_key")
    assert refused.headers["WWW-Authenticate"] == "Bearer"


def test_an_owner_sees_only_their_own(make_client, clip, run_jobs):
    client = make_client(api_keys=KEYS)
    key = {"Idempotency-Key": "same"}
    anns = upload(client, clip, headers=bearer("ann-old") | key).json()["id"]
    run_jobs(analyze=scripted)

    client.headers.update(bearer("bob:1"))
    assert client.get(ANALYSES).json()["items"] == []
    for method, path, address in routes(client, anns):
        if "{id}" in path:
            assert problem(client.request(method, address)) == (404, "not_found"), path
    bobs = upload(client, clip, headers=key)
    assert bobs.json()["id"] != anns
    client.delete(bobs.headers["Location"])

    client.headers.update(bearer("ann-new"))
    assert [entry["id"] for entry in client.get(ANALYSES).json()["items"]] == [anns]
    assert client.get(f"{ANALYSES}/{anns}/media").content == clip.read_bytes()


def test_what_was_made_without_keys_belongs_to_local(client, make_client, clip):
    address = queue(client, clip)
    keyed = make_client(api_keys=KEYS)
    assert keyed.get(address, headers=bearer("mine")).status_code == 200
    assert keyed.get(address, headers=bearer("ann-old")).status_code == 404


def test_the_page_signs_in(make_client, add_done, monkeypatch):
    address = f"{ANALYSES}/{add_done(video_result(), owner='ann')}"
    client = make_client(api_keys=KEYS)
    assert problem(client.post(SESSION, json={"key": "é"})) == (401, "wrong_key")
    cookie = client.post(SESSION, json={"key": "ann-old"}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=strict" in cookie
    assert "ann-old" not in cookie
    assert client.get(address).status_code == 200

    held = {"Cookie": cookie.partition(";")[0]}
    assert make_client(api_keys="ann:ann-old").get(address, headers=held).status_code == 200
    assert make_client(api_keys="ann:ann-new").get(address, headers=held).status_code == 401
    altered = {"Cookie": held["Cookie"].replace("=", "=9")}
    assert client.get(address, headers=altered).status_code == 401
    later = time.time() + access.COOKIE_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.get(address, headers=held).status_code == 401


def test_signing_out_ends_that_session_in_every_process(make_client, add_done, clip):
    picture = f"{ANALYSES}/{add_done(video_result(), owner='ann', media=clip)}/thumbnail"
    laptop, phone, other_process = (make_client(api_keys=KEYS) for _ in range(3))
    for browser in (laptop, phone):
        browser.post(SESSION, json={"key": "ann-old"})
    held = {"Cookie": f"{access.COOKIE}={laptop.cookies[access.COOKIE]}"}
    shown = laptop.get(picture)
    assert shown.headers["Cache-Control"] == "private, no-cache"
    cached = held | {"If-None-Match": shown.headers["ETag"]}
    assert other_process.get(picture, headers=cached).status_code == 304

    laptop.delete(SESSION)
    assert problem(other_process.get(picture, headers=cached)) == (401, "key_required")
    assert phone.get(ANALYSES).is_success


def test_a_tab_that_shows_one_owner_cannot_act_as_the_next(make_client, clip):
    client, anns_tab = make_client(api_keys=KEYS), {"Conceptree-Owner": "ann"}
    client.post(SESSION, json={"key": "ann-old"})
    assert client.get(ANALYSES, headers=anns_tab).is_success
    client.post(SESSION, json={"key": "bob:1"})
    assert problem(upload(client, clip, headers=anns_tab)) == (401, "owner_changed")
    assert client.get(ANALYSES).json()["items"] == []


def test_each_owner_has_a_rate_limit(make_client):
    client = make_client(api_keys=KEYS, requests_per_minute=2)
    assert client.get(ANALYSES, headers=bearer("ann-old")).is_success
    assert client.get(ANALYSES, headers=bearer("ann-new")).is_success
    refused = client.get(ANALYSES, headers=bearer("ann-old"))
    assert problem(refused) == (429, "rate_limited")
    assert 1 <= int(refused.headers["Retry-After"]) <= 30
    assert client.get(ANALYSES, headers=bearer("bob:1")).is_success
    assert client.get("/healthz").is_success
