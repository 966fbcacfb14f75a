"""An engine's review of a player's games, of one game, and of a move that is tried."""

import shlex
import sys
from pathlib import Path

import chess
import pytest
from sqlalchemy import func, select

from conceptree.games.engine import find_engine
from conceptree_app.jobs.running.task_process import Crashed, Stopped
from conceptree_app.jobs.tasks.reviews.reviewing import run_review
from conceptree_app.store.chess.review_tables import EvaluationRow, ReviewRow, VerdictRow
from conceptree_app.store.tables import ACTIVE
from tests.pgns import pgn
from tests.requirements import unavailable
from tests.service.conftest import Inline
from tests.service.samples import problem
from tests.service.store.chess.test_positions import at, fen

pytestmark = pytest.mark.slow

REVIEWS = "/api/v1/chess/reviews"
HUNG_KNIGHT = "1. e4 e5 2. Nf3 Nc6 3. Ng5 Qxg5"
HUNG_BISHOP = "1. e4 e6 2. Ba6 bxa6"
HUNG_QUEEN = "1. e3 e5 2. Qg4 d6 3. Qe6+ fxe6"


def anns(*lines):
    return "".join(pgn(line, White="Ann", Black="Bo", Round=n) for n, line in enumerate(lines))


def program(path, command):
    path.write_text(f"#!/bin/sh\n{command}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture(autouse=True)
def asked(tmp_path, monkeypatch):
    """Puts the scripted engine in place. Call it for the searches so far."""
    log = tmp_path / "asked"
    log.touch()
    command = [sys.executable, str(Path(__file__).with_name("scripted_engine.py")), str(log)]
    engine = program(tmp_path / "engine", f"exec {shlex.join(command)}")
    monkeypatch.setenv("CONCEPTREE_ENGINE", engine)
    return lambda: log.read_text().splitlines()


def use_engine(shelf, engine):
    shelf.client.app.state.store.settings.engine = engine


def turn(shelf, review_id, child=Inline):
    store = shelf.client.app.state.store
    with store.session() as session:
        job_id = session.get(ReviewRow, review_id).job_id
    run_review(store, child(store), job_id, review_id)
    return shelf.get(f"/chess/reviews/{review_id}")


def start(shelf, **body):
    response = shelf.client.post(REVIEWS, json=body)
    assert response.status_code == 202, response.text
    return response.json()["id"]


def review(shelf, **body):
    review_id = start(shelf, **body)
    while (state := turn(shelf, review_id))["status"] in ACTIVE:
        pass
    return state


def mistakes(shelf):
    return shelf.get("/chess/games/mistakes", player="Ann", min_games=1)["items"]


def judge(shelf, moves, san):
    return shelf.client.post("/api/v1/chess/judge", json={"fen": fen(moves), "san": san})


def test_a_review_finds_unmarked_mistakes_and_asks_nothing_twice(either_shelf, asked):
    shelf = either_shelf
    shelf.upload(anns(HUNG_QUEEN, HUNG_KNIGHT, HUNG_KNIGHT))
    assert mistakes(shelf) == []
    done = review(shelf, player=["ann"])
    assert (done["status"], done["judged"], done["moves"]) == ("done", 6, 6)

    # The queen cost more in its one game, but the knight's position is the one that comes again.
    knight, queen = mistakes(shelf)
    assert (knight["san"], knight["games"], knight["blunders"]) == ("Ng5", 2, 2)
    assert (knight["cost"], queen["san"]) == (pytest.approx(0.5, abs=0.01), "Qe6+")
    assert chess.Board(knight["fen"]).parse_san(knight["best"])
    assert at(shelf, "e4 e5 Nf3 Nc6")["moves"][0]["blunders"] == 2

    searches = asked()
    assert searches[0] == f"{chess.Board().epd()} 10"
    assert len(set(searches)) == len(searches)
    assert sum(not search.endswith(" 10") for search in searches) == 4  # around the two faults
    assert review(shelf, player=["Ann"])["judged"] == 6
    assert asked() == searches


def test_a_pgns_own_evaluations_stand(shelf):
    calm = "1. e4 e5 2. Nf3 Nc6 {[%eval 0.2]} 3. Ng5 {[%eval 0.1]} Qxg5"
    harsh = "1. d4 d5 {[%eval 0.0]} 2. c4 {[%eval -2.0]}"
    upload = shelf.upload(anns(calm, harsh))
    review(shelf, player=["Ann"])
    (found,) = mistakes(shelf)
    assert (found["san"], found["cost"], bool(found["best"])) == ("c4", 0.176, True)

    assert review(shelf, analysis=[upload], game=1)["moves"] == 6
    graph = shelf.get(f"/analyses/{upload}/games/1/evaluations")["evaluations"]
    assert graph == [0, 0, 0, 0.2, 0.1, -3]


def test_findings_come_turn_by_turn_and_outlast_a_stop_and_a_cancel(shelf, monkeypatch):
    class Stopping(Inline):
        def run(self, task, watch):
            raise Stopped

    monkeypatch.setattr("conceptree_app.jobs.tasks.reviews.judging.TURN_SECONDS", 0)
    shelf.upload(anns(HUNG_QUEEN, *[HUNG_BISHOP] * 2))
    review_id = start(shelf, player=["Ann"])
    assert start(shelf, player=["Ann"]) == review_id
    assert [turn(shelf, review_id, Stopping)["judged"] for _ in range(4)] == [0] * 4
    assert [turn(shelf, review_id)["judged"] for _ in range(3)] == [1, 2, 3]
    assert [found["san"] for found in mistakes(shelf)] == ["Ba6"]
    shelf.client.post(f"{REVIEWS}/{review_id}/cancel")
    after = turn(shelf, review_id)
    assert (after["status"], after["judged"], after["moves"]) == ("cancelled", 3, 5)


def test_a_review_that_cannot_work_ends_and_says_why(shelf, tmp_path):
    class Crashing(Inline):
        def run(self, task, watch):
            raise Crashed

    shelf.upload(anns(HUNG_BISHOP))
    review_id = start(shelf)
    assert [turn(shelf, review_id, Crashing) for _ in range(4)][-1]["error"][
        "code"
    ] == "worker_lost"
    use_engine(shelf, program(tmp_path / "broken", "exit 1"))
    assert review(shelf)["error"]["code"] == "engine_failed"


def test_without_an_engine_the_answer_says_how_to_get_one(shelf, monkeypatch):
    shelf.upload(anns(HUNG_BISHOP))
    use_engine(shelf, "stockfish")
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    assert "install stockfish" in shelf.get("/chess/reviews")["no_engine"]
    assert problem(shelf.client.post(REVIEWS, json={})) == (409, "no_engine")
    assert problem(judge(shelf, "", "e4")) == (409, "no_engine")


def test_odd_games_are_passed_over_and_bad_requests_refused(shelf):
    games = anns("1. e4 e5 2. -- Nc6 3. Ke3", "1. f3 e5 2. g4 Qh4#", "1. e4 e5 2. Sf3 Sc6 3. Lb5")
    upload = shelf.upload(games + pgn("1. e4", Variant="Atomic") + pgn("1. e4", FEN="nonsense"))
    assert review(shelf)["status"] == "done"
    for game in (1, 2, 3, 5):
        assert review(shelf, analysis=[upload], game=game)["status"] == "done"
    assert shelf.get(f"/analyses/{upload}/games/2/evaluations")["evaluations"][-1] == -100
    for body, refusal in [
        ({"player": ["Cy"]}, (422, "no_games")),
        ({"game": 1}, (422, "invalid_request")),
        ({"analysis": [upload], "game": 4}, (422, "variant")),
        ({"analysis": [upload], "game": 9}, (404, "not_found")),
    ]:
        assert problem(shelf.client.post(REVIEWS, json=body)) == refusal
    for san in ("e5", "--", ""):
        assert problem(judge(shelf, "", san)) == (422, "illegal_move")


def test_findings_are_their_owners_and_go_with_the_last_game(two_owners):
    ann, bo = two_owners
    first, second = (ann.upload(anns(line)) for line in (HUNG_BISHOP, HUNG_KNIGHT))
    bo.upload(anns(HUNG_BISHOP))
    review_id = review(ann, player=["Ann"])["id"]
    assert (mistakes(bo), bo.get("/chess/reviews")["items"]) == ([], [])
    assert bo.request(f"/chess/reviews/{review_id}").status_code == 404

    ann.client.delete(f"/api/v1/analyses/{first}")
    assert [found["san"] for found in mistakes(ann)] == ["Ng5"]
    ann.client.delete(f"/api/v1/analyses/{second}")
    with ann.client.app.state.store.session() as session:
        for table in (ReviewRow, EvaluationRow, VerdictRow):
            assert session.scalar(select(func.count()).select_from(table)) == 0


@pytest.mark.programs
def test_stockfish_judges_a_tried_move(shelf):
    if not find_engine("stockfish"):
        unavailable("stockfish is not installed")
    use_engine(shelf, "stockfish")
    threat = "e4 e5 Bc4 Nc6 Qh5"
    bad, good = (judge(shelf, threat, san).json() for san in ("Nf6", "g6"))
    assert (bad["grade"], bad["reply"], good["grade"]) == ("blunder", ["Qxf7#"], "good")
