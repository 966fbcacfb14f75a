"""A player's games, a game and a study, from stand-ins for Lichess and Chess.com."""

import json
import socket
import time
from datetime import datetime, timedelta

import pytest
from sqlalchemy import func, select, update
from typer.testing import CliRunner

from conceptree.core.errors import ConceptreeError
from conceptree.games.sites import lichess
from conceptree.games.sites.source import source_of
from conceptree_app.cli.main import app
from conceptree_app.jobs.running.task_process import Crashed, InProcess, Stopped
from conceptree_app.jobs.tasks.imports import turns
from conceptree_app.store.chess.import_tables import ImportedGameRow, ImportRow
from conceptree_app.store.tables import ACTIVE, now
from tests.chess_sites import HOUR, MARCH, ChessSites, game
from tests.pgns import DUTCH, pgn
from tests.service.samples import problem

pytestmark = pytest.mark.slow

IMPORTS = "/api/v1/chess/imports"
ANN = {"site": "lichess", "player": "Ann"}
ON_CHESS_COM = {"site": "chess.com", "player": "Ann"}
MONTH = 31 * 24 * HOUR


@pytest.fixture(autouse=True)
def sites(monkeypatch):
    with ChessSites(map(game, range(10))) as running:
        for name, value in running.settings.items():
            monkeypatch.setenv(f"CONCEPTREE_{name.upper()}", value)
        yield running


def start(shelf, body):
    response = shelf.client.post(IMPORTS, json=body)
    assert response.status_code == 202, response.text
    assert response.headers["Location"] == f"{IMPORTS}/{response.json()['id']}"
    return response.json()["id"]


def turn(shelf, import_id, on_news=lambda news: None):
    store = shelf.client.app.state.store
    with store.session() as session:
        job_id = session.get(ImportRow, import_id).job_id
    turns.run_import(store, InProcess(store, on_news), job_id, import_id)
    shelf.run_jobs()
    return shelf.get(f"/chess/imports/{import_id}")


def let_time_pass(shelf):
    with shelf.client.app.state.store.transaction() as session:
        session.execute(update(ImportRow).values(resume_at=None))


def finish(shelf, import_id):
    while (state := turn(shelf, import_id))["status"] in ACTIVE:
        let_time_pass(shelf)
    let_time_pass(shelf)
    return state


def imported(shelf, body=ANN):
    return finish(shelf, start(shelf, body))


def stored(shelf):
    """How many games there are. None may have been added twice."""
    total = shelf.get("/chess/games", player="ann")["total"]
    assert shelf.get("/chess/games", player="ann", repeats=True)["total"] == total
    return total


@pytest.mark.parametrize(("body", "evaluations"), [(ANN, [0.2]), (ON_CHESS_COM, [])])
def test_a_name_becomes_a_tree_of_openings(either_shelf, sites, body, evaluations):
    state = imported(either_shelf, body)
    assert (state["status"], state["games"], state["error"]) == ("done", 10, None)
    tree = json.dumps(either_shelf.get("/chess/games/tree", player=state["player"]))
    assert all(name in tree for name in ("Sicilian Defense", "French Defense", "Dutch Defense"))
    (upload,) = state["analyses"]
    first = either_shelf.get(f"/analyses/{upload}/games/1")
    assert first["notes"][0]["commands"]["clk"] == "0:03:00"
    assert first["evaluations"][:1] == evaluations
    assert either_shelf.get(f"/analyses/{upload}")["title"].startswith("Ann on ")
    assert sites.most_at_once == 1


def test_asking_lichess_again_fetches_only_what_is_new(shelf, sites):
    sites.games.append(game(99, began=MARCH - HOUR, status="started"))
    imported(shelf)
    assert imported(shelf, ANN | {"player": "@ann "})["analyses"] == []
    sites.games[-1]["status"] = "mate"  # a slow game, begun before all the others
    sites.games += [game(10), game(11)]
    sites.sent = 0
    assert imported(shelf)["games"] == 3
    assert sites.sent == 4  # the oldest new one comes twice
    assert stored(shelf) == 13
    assert len(shelf.get("/chess/imports")["items"]) == 1


def test_asking_chess_com_again_skips_old_months_and_an_unchanged_one(shelf, sites):
    today = int(time.time() * 1000)
    sites.games += [game(20, began=MARCH + MONTH), game(21, began=today)]
    assert imported(shelf, ON_CHESS_COM)["games"] == 12
    sites.requests.clear()
    assert imported(shelf, ON_CHESS_COM)["games"] == 0
    assert [request["status"] for request in sites.requests] == [200, 304]
    sites.games.append(game(22, began=today))
    assert imported(shelf, ON_CHESS_COM)["games"] == 1
    assert stored(shelf) == 13


@pytest.mark.parametrize(
    ("status", "warned", "later"), [(404, ["months_missing"], 1), (410, [], 0)]
)
def test_a_month_that_chess_com_does_not_give(shelf, sites, status, warned, later):
    sites.games.append(game(20, began=MARCH + MONTH))
    sites.faults = [None, status]
    state = imported(shelf, ON_CHESS_COM)
    assert (state["games"], [notice["code"] for notice in state["warnings"]]) == (10, warned)
    assert imported(shelf, ON_CHESS_COM)["games"] == later


def test_chess_com_is_told_who_asks(shelf, sites, monkeypatch):
    sites.faults = [403]
    assert "CONCEPTREE_CONTACT" in imported(shelf, ON_CHESS_COM)["error"]["message"]
    monkeypatch.setenv("CONCEPTREE_CONTACT", "me@example.org")
    imported(shelf, ON_CHESS_COM)
    assert sites.requests[-1]["agent"].endswith("(contact: me@example.org)")


@pytest.mark.parametrize("how", ["cut", "closed"])
def test_a_broken_stream_is_taken_up_where_it_broke(shelf, sites, how):
    sites.games.append(game(30, began=MARCH + 6 * HOUR))  # at the same moment as the last to arrive
    sites.faults = [(how, 4)]
    state = imported(shelf)
    assert (state["status"], state["games"], stored(shelf)) == ("done", 11, 11)


def test_a_site_that_stays_down_leaves_what_arrived(shelf, sites):
    sites.faults = [("cut", 4), 502, 502, 502]
    state = imported(shelf)
    assert (state["status"], state["error"]["code"], stored(shelf)) == ("failed", "site_failed", 4)
    sites.games.append(game(10))
    assert (imported(shelf)["games"], stored(shelf)) == (7, 11)


def test_after_a_429_nobody_asks_that_site_for_a_minute(two_owners, sites):
    ann, bo = two_owners
    first, second = start(ann, ANN), start(bo, {"url": "https://lichess.org/game0001"})
    sites.faults = [429]
    until = datetime.fromisoformat(turn(ann, first)["waiting_until"])
    assert timedelta(seconds=55) < until - now() <= timedelta(seconds=60)
    ann.client.post(f"{IMPORTS}/{first}/cancel")
    assert turn(bo, second)["waiting_until"] == turn(ann, start(ann, ANN))["waiting_until"]
    assert len(sites.requests) == 1
    assert turn(bo, start(bo, ON_CHESS_COM))["status"] == "done"
    assert problem(bo.request(f"/chess/imports/{first}")) == (404, "not_found")
    assert problem(bo.client.post(f"{IMPORTS}/{first}/cancel")) == (404, "not_found")
    assert (stored(ann), imported(ann, ON_CHESS_COM)["games"]) == (0, 10)


def test_a_long_import_shows_its_newest_games_early(shelf, sites, monkeypatch):
    monkeypatch.setattr(lichess, "FIRST_PAGE", 4)
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    monkeypatch.setattr(turns, "FIRST_UPLOAD", 3)
    import_id = start(shelf, ANN)
    assert (turn(shelf, import_id)["status"], stored(shelf)) == ("running", 4)
    assert start(shelf, ANN) == import_id
    assert (len(finish(shelf, import_id)["analyses"]), stored(shelf)) == (2, 10)


@pytest.mark.parametrize("ending", ["cancel", Crashed, Stopped])
def test_what_arrived_outlasts_a_stop_and_a_crash(shelf, sites, ending):
    sites.pace, import_id = 0.01, start(shelf, ANN)

    class TaskProcess(InProcess):
        def run(self, task, watch):
            def send(name, value):
                if ending != "cancel":
                    raise ending
                shelf.client.post(f"{IMPORTS}/{import_id}/cancel")

            return task(self._store, send)

    store = shelf.client.app.state.store
    with store.session() as session:
        turns.run_import(
            store, TaskProcess(store, None), session.get(ImportRow, import_id).job_id, import_id
        )
    shelf.run_jobs()
    state = shelf.get(f"/chess/imports/{import_id}")
    assert state["games"] > 0
    if ending == "cancel":
        assert (state["status"], stored(shelf)) == ("cancelled", state["games"])
    assert (imported(shelf)["status"], stored(shelf)) == ("done", 10)


@pytest.mark.parametrize("body", [ANN, ON_CHESS_COM])
def test_deleted_games_come_again_and_leave_no_name_behind(shelf, sites, body):
    (first,) = imported(shelf, body)["analyses"]
    sites.games.append(game(20, began=MARCH + MONTH))
    (second,) = imported(shelf, body)["analyses"]
    shelf.client.delete(f"/api/v1/analyses/{first}")
    state = imported(shelf, body)
    assert (state["games"], stored(shelf)) == (10, 11)
    for upload in (second, *state["analyses"]):
        shelf.client.delete(f"/api/v1/analyses/{upload}")
    with shelf.client.app.state.store.session() as session:
        for table in (ImportRow, ImportedGameRow):
            assert session.scalar(select(func.count()).select_from(table)) == 0


def test_a_link_to_a_study_or_a_game(shelf, sites):
    def title(state):
        return shelf.get(f"/analyses/{state['analyses'][0]}")["title"]

    link = {"url": "https://lichess.org/study/study001"}
    state = imported(shelf, link)
    assert (title(state), state["player"]) == ("My repertoire", None)
    assert shelf.get(f"/analyses/{state['analyses'][0]}/games/1")["side_lines"][0]["moves"] == [
        "g6"
    ]
    assert imported(shelf, link)["analyses"] == state["analyses"]
    sites.study += pgn(DUTCH, Event="My repertoire: Dutch")
    assert imported(shelf, link)["analyses"] != state["analyses"]
    assert shelf.get("/chess/games")["total"] == 3
    assert title(imported(shelf, {"url": f"{link['url']}/chapter2"})) == "My repertoire: French"
    assert title(imported(shelf, {"url": "lichess.org/game0001abcd#12"})) == "Ann – Rival1"


@pytest.mark.parametrize(
    ("body", "fault", "code", "words"),
    [
        (
            ANN | {"player": "Nobody"},
            None,
            "unknown_player",
            'Lichess has no player named "Nobody"',
        ),
        (ON_CHESS_COM | {"player": "Nobody"}, None, "unknown_player", "Chess.com has no player"),
        (ON_CHESS_COM, 410, "unknown_player", "no player"),
        (ANN | {"player": "Newcomer"}, None, "no_games", "no finished games on Lichess"),
        (ON_CHESS_COM | {"player": "Newcomer"}, None, "no_games", "no finished games"),
        ({"url": "https://lichess.org/nothing1"}, None, "bad_link", "no public game"),
        ({"url": "https://lichess.org/study/private1"}, None, "site_refused", "private"),
        (ANN, 302, "site_refused", "302"),
    ],
)
def test_a_failure_says_what_is_wrong(shelf, sites, body, fault, code, words):
    sites.faults = [fault]
    error = imported(shelf, body)["error"]
    assert (error["code"], words in error["message"], len(sites.requests)) == (code, True, 1)


@pytest.mark.parametrize("body", [ANN, ON_CHESS_COM, {"url": "https://lichess.org/game0001"}])
def test_a_page_in_place_of_games_is_no_upload(shelf, sites, body):
    sites.faults = [200] * 3
    assert imported(shelf, body)["error"]["code"] == "site_failed"
    assert shelf.get("/analyses")["items"] == []


def test_without_a_network_it_fails_at_once(shelf, monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        monkeypatch.setenv("CONCEPTREE_LICHESS_URL", f"http://127.0.0.1:{unheard.getsockname()[1]}")
        assert turn(shelf, start(shelf, ANN))["error"]["code"] == "site_unreachable"


def test_an_import_stops_at_the_limit_of_games(shelf, sites):
    shelf.client.app.state.store.settings.max_pgn_games = 1
    sites.games.append(game(20, began=MARCH + MONTH))
    sites.games.append(game(21, began=MARCH + MONTH))
    assert imported(shelf, ON_CHESS_COM)["error"]["code"] == "too_large"
    assert sites.sent == 2


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (ANN | {"player": "../account"}, "bad_player"),
        (ANN | {"player": "Ann Smith"}, "bad_player"),
        (ANN | {"site": "fics"}, "invalid_request"),
        ({"player": "Ann"}, "invalid_request"),
        (ANN | {"url": "https://lichess.org/@/Ann"}, "invalid_request"),
        ({"url": "https://example.org/@/Ann"}, "bad_link"),
    ],
)
def test_a_bad_request_is_refused_at_once(shelf, body, code):
    assert problem(shelf.client.post(IMPORTS, json=body)) == (422, code)


@pytest.mark.parametrize(
    ("link", "source"),
    [
        ("https://lichess.org/@/Ann-1/all?page=2", "lichess player Ann-1"),
        (" lichess.org/%40/Ann/ ", "lichess player Ann"),
        ("https://lichess.org/q7ZvsdUF/black#31", "lichess game q7ZvsdUF"),
        ("https://lichess.org/q7ZvsdUFx_9a", "lichess game q7ZvsdUF"),
        ("https://lichess.org/game/export/q7ZvsdUF.pgn", "lichess game q7ZvsdUF"),
        ("https://lichess.org/study/XtFCFYlM/GCUTf2Jk#3", "lichess study XtFCFYlM/GCUTf2Jk"),
        ("https://www.chess.com/member/Ann_B", "chess.com player Ann_B"),
        ("https://www.chess.com/pt-BR/stats/live/blitz/ann/0", "chess.com player ann"),
        ("https://www.chess.com/game/live/123456", None),
        ("https://lichess.org/training", None),
        ("https://lichess.org/@/a%2Fb%3F", None),
        ("https://lichess.org.example.org/@/Ann", None),
    ],
)
def test_links(link, source):
    if source:
        assert " ".join(source_of(link)) == source
    else:
        with pytest.raises(ConceptreeError):
            source_of(link)


def test_the_command_needs_no_server(shelf, data_dir, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_DATA_DIR", str(data_dir))
    for arguments, games in [(["lichess", "Ann"], 10), (["https://lichess.org/@/ann"], 0)]:
        result = CliRunner().invoke(app, ["import-games", *arguments])
        assert (result.exit_code, json.loads(result.stdout)["games"]) == (0, games)
    assert stored(shelf) == 10
    result = CliRunner().invoke(app, ["import-games", "chess.com", "Nobody"])
    assert (result.exit_code, "no player named" in result.stderr) == (1, True)


def test_the_other_commands_take_a_link(shelf, data_dir, monkeypatch):
    def lines(*arguments):
        return [json.loads(x) for x in CliRunner().invoke(app, arguments).stdout.splitlines()]

    monkeypatch.setenv("CONCEPTREE_DATA_DIR", str(data_dir))
    link = "https://lichess.org/game0001"
    assert lines("analyze", link)[0]["opening"]["family"] == "French Defense"
    assert len(lines("label", "https://lichess.org/@/Ann")) == 10
    assert lines("label", "https://www.chess.com/member/x1")[0]["error"]["code"] == "unknown_player"
    assert finish(shelf, lines("add", link)[0]["import"])["games"] == 1
    refused = shelf.client.post("/api/v1/analyses", files={"url": (None, link)})
    assert "/chess/imports" in refused.json()["detail"]
