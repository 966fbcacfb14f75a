"""The tree of positions, and where a player goes wrong."""

import chess

from tests.pgns import FRIED_LIVER, NAJDORF, SEASON, WITH_NOTES, pgn


def fen(moves):
    board = chess.Board()
    for move in moves.split():
        if not move.endswith("."):
            board.push_san(move)
    return board.fen()


def at(shelf, moves="", **params):
    return shelf.get("/chess/games/position", fen=fen(moves), **params)


def tallies(position):
    return {m["san"]: (m["games"], m["wins"], m["draws"], m["losses"]) for m in position["moves"]}


def test_moves_are_counted_for_the_chosen_side_and_each_game_once(either_shelf):
    shelf = either_shelf
    first = shelf.upload("".join(SEASON))
    assert tallies(at(shelf)) == {"e4": (7, 5, 1, 1), "d4": (2, 0, 0, 1)}
    assert tallies(at(shelf, player="Zoë", colour="black")) == {"e4": (3, 1, 0, 2)}
    najdorf = at(shelf, NAJDORF)
    assert (najdorf["games"], tallies(najdorf)) == (3, {"Be3": (1, 1, 0, 0)})
    assert najdorf["opening"]["eco"] == "B90"
    assert "Bg5" in [move["san"] for move in najdorf["next_moves"]]

    shelf.upload(SEASON[0] + pgn("1. c4"))
    assert at(shelf)["games"] == 10
    shelf.client.delete(f"/api/v1/analyses/{first}")
    assert list(tallies(at(shelf))) == ["c4", "e4"]


def test_the_opponents_moves_are_not_the_players(shelf):
    shelf.upload("".join(SEASON))
    start, answered = (at(shelf, moves, player="Zoë") for moves in ("", "e4"))
    assert tallies(start) == {"e4": (3, 2, 1, 0), "d4": (2, 0, 0, 1)}
    assert tallies({"moves": start["opponent_moves"]}) == {"e4": (3, 1, 0, 2)}
    assert (start["games"], tallies(answered)) == (8, {"c5": (3, 1, 0, 2)})
    assert [move["san"] for move in answered["opponent_moves"]] == ["e6", "c5"]
    assert at(shelf)["opponent_moves"] == []


def test_a_long_upload_is_filed_in_runs(shelf, monkeypatch):
    for module in ("store.chess.positions.blocks", "jobs.tasks.analysis.games"):
        monkeypatch.setattr(f"conceptree_app.{module}.RUN", 3)
    shelf.upload("".join(SEASON))
    assert tallies(at(shelf)) == {"e4": (7, 5, 1, 1), "d4": (2, 0, 0, 1)}


def test_the_list_of_mistakes_says_how_long_it_is_and_goes_on(shelf):
    firsts = [chess.Board().san(move) for move in chess.Board().legal_moves]
    shelf.upload("".join(pgn(f"1. {a} {b}?") for a in firsts for b in ("a6", "h6", "Na6")))
    pages = [
        shelf.get("/chess/games/mistakes", colour="black", min_games=1, offset=offset)
        for offset in (0, 20, 40, 60)
    ]
    assert [(len(page["items"]), page["total"]) for page in pages] == [(20, 60)] * 3 + [(0, 60)]
    assert len({(each["fen"], each["san"]) for page in pages for each in page["items"]}) == 60


def test_transpositions_merge_and_a_repetition_counts_once(shelf):
    lines = [
        "1. d4 Nf6 2. c4 e6 3. Nc3",
        "1. c4 e6 2. d4 Nf6 3. Nc3",
        "1. Nf3 Nf6 2. Ng1 Ng8 3. e4",
    ]
    shelf.upload("".join(pgn(line, "1-0") for line in lines))
    assert tallies(at(shelf, "c4 Nf6 d4 e6")) == {"Nc3": (2, 2, 0, 0)}
    assert (at(shelf)["games"], sorted(tallies(at(shelf)))) == (3, ["Nf3", "c4", "d4"])


def test_a_faulted_move_leads_to_the_game_with_the_note(shelf):
    shelf.upload(pgn(FRIED_LIVER, Round=1) + pgn(WITH_NOTES, Round=2) + pgn(FRIED_LIVER, Round=3))
    position = at(shelf, FRIED_LIVER.partition("9.")[0])
    ((move,), (example,)) = position["moves"], position["examples"]
    assert (move["san"], move["games"], move["blunders"]) == ("O-O", 3, 1)
    assert (example["game"], example["ply"], example["san"]) == (2, 16, "O-O")


def test_an_empty_library_still_has_the_book_and_a_bad_position_is_refused(shelf):
    assert (at(shelf)["moves"], len(at(shelf)["next_moves"])) == ([], 20)
    assert shelf.get("/chess/games/mistakes")["items"] == []
    for bad in ("e4", "8/8/8/8/8/8/8/8 w - - 0 1"):
        assert shelf.request("/chess/games/position", fen=bad).json()["code"] == "invalid_fen"


def test_where_a_player_goes_wrong(shelf):
    drop = "1. e4 e5 2. Nf3 {[%eval 0.2]} f6 {[%eval 2.2]} 3. a3 {[%eval 0.1]}"
    as_black = [
        (drop, "0-1"),
        ("1. Nf3 e5 2. e4 {[%eval 0.2]} f6 {[%eval 1.6]}", "0-1"),
        ("1. e4 e5 2. Nf3 Nc6", "1-0"),
        ("1. c4 {[%eval 0.1]} f6 {[%eval 3.0]}", "1-0"),  # a position that does not recur
        *[("1. d4 d5 2. c4 h6", "1-0")] * 2,
        *[("1. d4 d5 2. Bf4 h6", "0-1")] * 2,  # out of the book too, but with a good score
    ]
    games = [pgn(*game, White="Bo", Black="Ann", Round=n) for n, game in enumerate(as_black)]
    shelf.upload("".join(games) + pgn(drop, "1-0", White="Ann", Black="Bo"))

    def found(**params):
        items = shelf.get("/chess/games/mistakes", **params)["items"]
        return [(each["san"], each["reason"], each["games"], each["reached"]) for each in items]

    assert found(player="Ann") == [("f6", "bad_move", 2, 3), ("h6", "left_book", 2, 2)]
    assert found(player="Ann", colour="white") == []
    assert found(player="Ann", colour="white", min_games=1) == [("a3", "bad_move", 1, 1)]
    worst = shelf.get("/chess/games/mistakes", player="Ann")["items"][0]
    assert (worst["line"], worst["fen"]) == (["e4", "e5", "Nf3"], fen("e4 e5 Nf3"))
    assert (worst["mistakes"], worst["blunders"], worst["example"]["game"]) == (1, 1, 1)
