import gzip

import pytest
from sqlalchemy import func, select

from conceptree_app.jobs.tasks.analysis import games as job
from conceptree_app.store.chess.tables import GameRow
from tests.pgns import DUTCH, NAJDORF, SEASON, pgn
from tests.service.samples import video_result


def test_one_game_gives_its_analysis(shelf):
    analysis_id = shelf.upload(NAJDORF, "pasted.pgn")
    result = shelf.get(f"/analyses/{analysis_id}")["result"]
    assert (result["kind"], result["opening"]["eco"], len(result["moves"])) == ("chess", "B90", 10)
    assert shelf.get(f"/analyses/{analysis_id}/games/1") == result


def test_many_games_give_a_summary_and_a_bad_one_stops_nothing(either_shelf):
    shelf = either_shelf
    analysis_id = shelf.upload("".join([*SEASON, SEASON[0]]))
    result = shelf.get(f"/analyses/{analysis_id}")["result"]
    counts = {name: result[name] for name in ("kind", "games", "named", "with_errors", "repeats")}
    assert counts == {"kind": "games", "games": 11, "named": 10, "with_errors": 1, "repeats": 1}
    assert result["families"][0] == {"name": "Sicilian Defense", "games": 5}

    page = shelf.get(f"/analyses/{analysis_id}/games")
    assert [entry["game"] for entry in page["items"]] == list(range(1, 12))
    assert page["items"][9]["opening"] is None
    assert page["items"][9]["warnings"][0]["code"] == "variant"

    bad = shelf.get(f"/analyses/{analysis_id}/games/9")
    assert (bad["game"], bad["moves"], bad["source"]) == (9, ["e4", "e5"], "games.pgn")
    assert bad["concepts"]
    assert bad["error"] == page["items"][8]["error"]
    assert "Game 9" in bad["error"]["message"]
    assert shelf.request(f"/analyses/{analysis_id}/games/12").status_code == 404


def test_any_text_can_be_stored_and_searched(either_shelf):
    odd = pgn(f"{DUTCH} {{a\0b}}", White="A\0B", Black="100%_" + "x" * 3000)
    either_shelf.upload("".join([*SEASON, odd]))
    assert either_shelf.numbers(q="%_") == [11]
    assert either_shelf.numbers(q="\0", player="\0", family="\0") == []


def test_an_archive_that_breaks_off_keeps_the_games_before_the_break(shelf):
    games = "".join(pgn(DUTCH + f" {{{n**40}}}", Round=n) for n in range(1500))
    packed = gzip.compress(games.encode())
    result = shelf.get(f"/analyses/{shelf.upload(packed[:-2000], 'games.pgn.gz')}")["result"]
    assert 0 < result["games"] < 1500
    assert [warning["code"] for warning in result["warnings"]] == ["bad_archive"]
    assert shelf.get("/chess/games")["total"] == result["games"]


def test_an_archive_that_unpacks_past_the_limit_leaves_no_rows(shelf, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_MAX_PGN_BYTES", "400000")
    games = "".join(pgn(DUTCH + f" {{{'x' * 300}}}", Round=n) for n in range(2000))
    analysis_id = shelf.upload(gzip.compress(games.encode()), "games.pgn.gz")
    assert shelf.get(f"/analyses/{analysis_id}")["error"]["code"] == "too_large"
    with shelf.client.app.state.store.transaction() as session:
        assert session.scalar(select(func.count()).select_from(GameRow)) == 0


@pytest.mark.parametrize("game", ["1. e4 *\n", "1. e4\n", '[Event "?"]\n\n', "e4 1:0 ", "e4 ½ "])
def test_too_many_games_are_refused_and_leave_no_rows(shelf, monkeypatch, game):
    monkeypatch.setenv("CONCEPTREE_MAX_PGN_GAMES", "600")
    analysis_id = shelf.upload(gzip.compress(game.encode() * 1000), "games.pgn.gz")
    error = shelf.get(f"/analyses/{analysis_id}")["error"]
    assert (error["code"], "600 games" in error["message"]) == ("too_large", True)
    with shelf.client.app.state.store.transaction() as session:
        assert session.scalar(select(func.count()).select_from(GameRow)) == 0


def test_millions_of_tiny_games_are_refused_before_any_is_read(shelf, monkeypatch):
    monkeypatch.delattr("conceptree.facade.games.label_games")
    analysis_id = shelf.upload(gzip.compress(b"1. e4 *\n" * 2_000_000, 1), "games.pgn.gz")
    assert "1,000,000 games" in shelf.get(f"/analyses/{analysis_id}")["error"]["message"]


def test_a_file_at_the_limit_is_taken_whatever_its_comments_say(shelf, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_MAX_PGN_GAMES", "3")
    games = [pgn("1. e4 {Tal won 1-0 with\n1. d4 and 1-0 again} e5", "1-0", Round=n) for n in "123"]
    assert shelf.get(f"/analyses/{shelf.upload(''.join(games))}")["result"]["games"] == 3


def test_a_date_that_could_be_read_two_ways_is_reported(shelf):
    analysis_id = shelf.upload(pgn(DUTCH, Date="01/02/2024") + pgn(DUTCH, Date="03.02.2024"))
    [warning] = shelf.get(f"/analyses/{analysis_id}")["result"]["warnings"]
    assert warning["code"] == "unreadable_date"
    assert "01/02/2024" in warning["message"]
    assert shelf.numbers(since="2024-02-03", until="2024-02-03") == [2]


def test_one_game_is_told_of_its_unreadable_date_too(shelf):
    result = shelf.get(f"/analyses/{shelf.upload(pgn(DUTCH, Date='last Tuesday'))}")["result"]
    assert [warning["code"] for warning in result["warnings"]] == ["unreadable_date"]


def test_an_interrupted_run_shows_nothing_and_its_retry_doubles_nothing(either_shelf, monkeypatch):
    shelf = either_shelf
    monkeypatch.setattr(job, "_BATCH_GAMES", 3)
    with monkeypatch.context() as patch:
        patch.setattr(job, "summary_counts", lambda *_: 1 / 0)
        analysis_id = shelf.upload("".join(SEASON))
    assert shelf.get(f"/analyses/{analysis_id}")["status"] == "failed"
    assert shelf.numbers() == []
    assert shelf.request(f"/analyses/{analysis_id}/games").json()["code"] == "not_finished"

    shelf.client.post(f"/api/v1/analyses/{analysis_id}/retry").raise_for_status()
    shelf.run_jobs()
    assert shelf.numbers(repeats=True) == list(range(1, 11))


@pytest.mark.parametrize("path", ["/analyses/{}/games", "/analyses/{}/games/1"])
def test_a_video_has_no_games(shelf, add_done, path):
    response = shelf.request(path.format(add_done(video_result())))
    assert (response.status_code, response.json()["code"]) == (409, "not_chess")


def test_each_owner_sees_and_merges_only_their_own(two_owners):
    ann, bo = two_owners
    anns = ann.upload("".join(SEASON))
    bo.upload("".join(SEASON[4:6]))
    assert len(ann.numbers()) == 10
    assert bo.numbers() == [1, 2]
    assert bo.get("/chess/games/tree")["games"] == 2
    assert [shelf.get("/chess/games/position")["games"] for shelf in (ann, bo)] == [9, 2]
    assert {player["name"] for player in bo.get("/chess/players")["items"]} == {"Zoë", "Ann", "Cy"}
    assert bo.request("/chess/games/export").text.count("[White ") == 2
    for path in ("/games", "/games/1"):
        assert bo.request(f"/analyses/{anns}{path}").status_code == 404
    for path in (
        "/games",
        "/games/tree",
        "/games/export",
        "/games/position",
        "/games/mistakes",
        "/players",
    ):
        assert bo.request(f"/chess{path}", analysis=anns).status_code == 404
