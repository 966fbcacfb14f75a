"""Other sites' pages, where CONCEPTREE_ALLOWED_ORIGINS names them."""

import pytest
from pydantic import ValidationError

from conceptree_app.settings import ServiceSettings
from tests.service.samples import ANALYSES, problem

SITE = "https://blog.example"
ALLOWED = "Access-Control-Allow-Origin"


@pytest.fixture
def client(make_client):
    return make_client(allowed_origins="HTTPS://Blog.example:443/, http://localhost:5173")


def test_a_named_site_may_call_and_read_refusals(make_client):
    client = make_client(allowed_origins=SITE, api_keys="ann:a")
    asks = {
        "Access-Control-Request-Method": "PUT",
        "Access-Control-Request-Headers": "authorization",
    }
    before = client.options(ANALYSES, headers={"Origin": SITE, **asks})
    assert (before.status_code, before.headers[ALLOWED]) == (200, SITE)
    assert before.headers["Access-Control-Allow-Headers"] == "authorization"
    for key, status in (("a", 200), ("wrong", 401)):
        answer = client.get(ANALYSES, headers={"Origin": SITE, "Authorization": f"Bearer {key}"})
        assert (answer.status_code, answer.headers[ALLOWED]) == (status, SITE)
        assert "Access-Control-Allow-Credentials" not in answer.headers


@pytest.mark.parametrize(
    "origin", ["http://blog.example", f"{SITE}.evil.example", f"{SITE}:8443", "null"]
)
def test_no_other_may(client, origin):
    answer = client.post(ANALYSES, headers={"Origin": origin, "Referer": f"{SITE}/"})
    assert problem(answer) == (403, "foreign_origin")
    assert ALLOWED not in answer.headers


def test_a_named_site_may_show_pictures(client):
    picture = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}
    assert client.get(ANALYSES, headers={**picture, "Referer": f"{SITE}/post"}).status_code == 200
    for referer in (f"https://evil.example/{SITE}", ""):
        assert client.get(ANALYSES, headers={**picture, "Referer": referer}).status_code == 403


@pytest.mark.parametrize(
    "origin", ["*", "null", "blog.example", f"{SITE}/post", "https://*.example"]
)
def test_the_setting_takes_only_whole_origins(origin):
    with pytest.raises(ValidationError, match="name each site as"):
        ServiceSettings(allowed_origins=origin)
