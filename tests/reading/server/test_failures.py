"""A server that is down, slow or talking nonsense; the cache; and the key."""

import json
import logging
import socket

import pytest

from conceptree.core.cache import FolderCache, keeping_answers
from conceptree.downloads.hub import reporting_to
from conceptree.facade.diagnosis import check_language_server
from conceptree.reading.server import chat
from tests.reading.server.stand_in import StandIn, account, captions, told

LINES = "Chop two onions.", "Fry them for 5 minutes."
RIGHT = account("chop two onions", "fry the onions for 5 minutes")
KEY = "sk-not-for-anyone"


def failure():
    """The warning's message, once it is sure that our own reader was used."""
    instructions = told(*LINES)
    (warning,) = instructions.warnings
    assert (captions(instructions), warning.code) == (["Chop two"], "llm_failed")
    return warning.message


def test_unset_nothing_is_sent(server, monkeypatch):
    monkeypatch.delenv("CONCEPTREE_LLM_URL")
    assert not told(*LINES).warnings
    assert not server.requests


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (401, "CONCEPTREE_LLM_KEY"),
        (404, "CONCEPTREE_LLM_MODEL"),
        (500, "500"),
        ("Sure! Here are the steps.", "not in the form"),
        ('{"instructions": [{"text": "chop', "cut off"),
        ({"instructions": "chop"}, "not in the form"),
        (lambda _: lambda handler: handler.send(200, {"choices": []}), "not in the form"),
        (lambda _: lambda handler: None, "could not be reached"),
        ("x" * 10**6, "without end"),
        (account(), "does not bear out"),
        (account(asides=LINES), "does not bear out"),
        (account("picar dos cebollas", "freír 5 minutos"), "does not bear out"),
        (account(*LINES, making=[KEY]), "does not bear out"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_nonsense_is_not_used_or_cached(server, answer, cause, monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("CONCEPTREE_LLM_KEY", KEY)
    caplog.set_level(logging.DEBUG)
    server.answers["read"] = answer
    with keeping_answers(FolderCache(tmp_path), "video"):
        message = failure()
        server.answers["read"] = RIGHT
        assert not told(*LINES).warnings
    assert cause in message
    assert server.requests[0]["key"] == f"Bearer {KEY}"
    assert KEY not in message + caplog.text + "".join(x.read_text() for x in tmp_path.glob("*/*"))


def test_a_server_that_is_down(monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        monkeypatch.setenv("CONCEPTREE_LLM_URL", f"http://127.0.0.1:{unheard.getsockname()[1]}/v1")
        assert "could not be reached" in failure()


def test_settings_that_cannot_be_used_are_named(server, monkeypatch):
    for address in (server.url.removeprefix("http://"), server.url.replace("//", f"//a:{KEY}@")):
        with monkeypatch.context() as patch:
            patch.setenv("CONCEPTREE_LLM_URL", address)
            assert "CONCEPTREE_LLM_URL must be like" in failure()
    monkeypatch.setenv("CONCEPTREE_LLM_KEY", "two\nlines")
    assert "CONCEPTREE_LLM_KEY is not plain" in failure()
    assert not server.requests


def test_the_key_goes_to_no_redirect_and_no_proxy(server, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_LLM_KEY", KEY)
    with StandIn() as other:
        for name in ("http_proxy", "HTTP_PROXY"):
            monkeypatch.setenv(name, other.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        server.answers["read"] = lambda _: lambda handler: handler.send(307, {}, Location=other.url)
        assert "redirect" in failure()
    assert not other.requests


def test_a_server_that_trickles_is_given_up_and_progress_is_reported(server, monkeypatch):
    def trickle(handler):
        handler.send_response(200)
        handler.end_headers()
        while not server.ended.wait(0.01):
            handler.wfile.write(b" ")

    monkeypatch.setattr(chat, "_REPORT_EVERY", 0.02)
    monkeypatch.setenv("CONCEPTREE_LLM_TIMEOUT_SECONDS", "0.3")
    server.answers["read"], news = lambda _: trickle, []
    with reporting_to(lambda stage, _: news.append(stage)):
        assert "0.3 s of CONCEPTREE_LLM_TIMEOUT_SECONDS" in failure()
    assert news[:1] == ["tree"]


def test_the_limit_is_for_all_questions_together(server, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_LLM_TIMEOUT_SECONDS", "0.3")
    server.answers["read"] = lambda _: server.ended.wait(0.2) or account("chop two onions")
    server.answers["again"] = lambda _: server.ended.wait(0.2) or RIGHT
    assert "CONCEPTREE_LLM_TIMEOUT_SECONDS" in failure()


def test_a_busy_server_is_asked_again_and_may_think_aloud(server, monkeypatch):
    monkeypatch.setattr(chat, "_PAUSES", (0, 0))
    answers = iter([503, 429, f"<think>{{hm}}</think>```json\n{json.dumps(RIGHT)}\n```"])
    server.answers["read"] = lambda _: next(answers)
    assert captions(told(*LINES)) == ["chop two onions", "fry the onions for 5 minutes"]
    server.answers["read"] = 503
    assert "503" in failure()


def test_answers_are_cached_by_address_and_model_but_not_by_key(server, monkeypatch, tmp_path):
    server.answers["read"], counts = RIGHT, []
    changes = {"KEY": KEY, "MODEL": "large", "URL": server.url.replace("v1", "v2/")}
    with keeping_answers(FolderCache(tmp_path), "video"):
        first = captions(told(*LINES))
        for name, value in changes.items():
            monkeypatch.setenv(f"CONCEPTREE_LLM_{name}", value)
            assert captions(told(*LINES)) == first
            counts.append(len(server.requests))
    assert counts == [1, 2, 3]
    assert server.requests[-1]["path"] == "/v2/chat/completions"


def test_doctor_tries_it(server, monkeypatch, capsys):
    monkeypatch.setenv("CONCEPTREE_LLM_KEY", KEY)
    assert check_language_server(print, run=False)
    assert not server.requests
    server.answers["read"] = 401
    assert not check_language_server(print, run=True)
    server.answers["read"] = RIGHT
    assert check_language_server(print, run=True)
    shown = capsys.readouterr().out
    assert "FAILED. It answered with 401" in shown
    assert "not taken" in shown
    assert KEY not in shown
