import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from pydantic import ValidationError
from standardwebhooks import Webhook

from conceptree_app.errors import Problem
from conceptree_app.jobs import webhooks
from conceptree_app.settings import ServiceSettings
from tests.service.processes import Service
from tests.service.samples import queue
from tests.service.servers import wait_for

SECRET = "whsec_c2hhcmVkIHdpdGggdGhlIHJlY2VpdmVyIQ=="


@pytest.fixture
def receiver():
    """Answers with each of its `statuses` in turn, and then with 204."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            server.received.append((self.path, dict(self.headers), body))
            self.send_response(server.statuses.pop(0) if server.statuses else 204)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.statuses = [], []
        server.host = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.slow
def test_the_end_of_an_analysis_is_delivered_signed_until_it_is_taken(tmp_path, clip, receiver):
    receiver.statuses = [500, 307]
    settings = {"webhook_hosts": receiver.host, "webhook_secret": SECRET}
    with Service(tmp_path, webhook_retry_seconds=0.05, **settings) as service:
        service.start_worker()
        service.start_api()
        url = f"http://{receiver.host}/hook?from=test"
        done = service.reaches(queue(service.client, clip, webhook_url=url), "done")
        wait_for(lambda: len(receiver.received) == 3, "two retries")
        queue(service.client, clip, webhook_url=url, commentary="1. refuse", reference="order 7")
        wait_for(lambda: len(receiver.received) == 4, "word of the failure")

    assert {path for path, _, _ in receiver.received} == {"/hook?from=test"}
    verify = Webhook(SECRET).verify
    events = [verify(body, headers) for _, headers, body in receiver.received]
    assert [event["type"] for event in events] == ["analysis.done"] * 3 + ["analysis.failed"]
    assert events[0]["data"] == {"id": done["id"], "status": "done", "error": None}
    assert events[3]["data"]["error"]["code"] == "not_media"
    assert events[3]["data"]["reference"] == "order 7"
    assert len({headers["Webhook-Id"] for _, headers, _ in receiver.received}) == 2


@pytest.mark.parametrize(
    ("url", "listed"),
    [
        ("https://hooks.test/a?b", True),
        ("http://HOOKS.test:81", True),
        ("http://127.0.0.1:9000/", True),
        ("http://127.0.0.1:9001/", False),
        ("http://127.0.0.1/", False),
        ("http://hooks.test.other.test/", False),
        ("http://hooks.test@other.test/", False),
        ("http://other.test\\@hooks.test/", False),
        ("http://hooks.test/a\r\nb", False),
        ("http://hooks.test:port/", False),
        ("ftp://hooks.test/", False),
        ("", False),
    ],
)
def test_only_listed_hosts_are_accepted(url, listed):
    settings = ServiceSettings(webhook_hosts="hooks.test, 127.0.0.1:9000", webhook_secret=SECRET)
    try:
        webhooks.require_listed(url, settings)
    except Problem:
        assert not listed
    else:
        assert listed


def test_a_host_taken_off_the_list_gets_nothing_more(receiver):
    assert webhooks.send("1", f"http://{receiver.host}/", json.dumps({}), ServiceSettings())
    assert receiver.received == []


def test_hosts_need_a_secret():
    with pytest.raises(ValidationError, match="CONCEPTREE_WEBHOOK_SECRET"):
        ServiceSettings(webhook_hosts="hooks.test")


def test_a_secret_without_the_prefix_signs_as_its_bytes(receiver):
    settings = ServiceSettings(webhook_hosts=receiver.host, webhook_secret="plain words")
    webhooks.send("1", f"http://{receiver.host}/", "{}", settings)
    [(_, headers, body)] = receiver.received
    assert Webhook(b"plain words").verify(body, headers) == {}


def test_the_prefix_needs_base64():
    with pytest.raises(ValidationError, match="Base64"):
        ServiceSettings(webhook_secret="whsec_not base64!")
