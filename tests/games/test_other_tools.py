"""Other tools' games are ordinary input."""

import gzip
import io
import json
from pathlib import Path

import pytest

from conceptree.core.errors import ConceptreeError
from conceptree.games import is_game_file, label_games, label_moves
from conceptree.games.files import holds_games
from conceptree.games.json_games import as_pgn
from conceptree.games.marks import judgements_of
from conceptree.games.writing import standard_pgn
from conceptree.media.subtitles import is_subtitle_file
from conceptree_app.store.chess.tags import speed_of

FILES = Path(__file__).parents[1] / "other_tools"
LICHESS = {
    "id": "q7ZvsdUF",
    "rated": True,
    "variant": "standard",
    "speed": "blitz",
    "createdAt": 1740787200999,
    "status": "mate",
    "players": {"white": {"user": {"name": "Ann"}, "rating": 1500}, "black": {"aiLevel": 3}},
    "winner": "black",
    "moves": "f3 e5 g4 Qh4#",
    "clocks": [18003, 18003, 17507, 17000, 16999],
    "analysis": [{"eval": -60}, {"eval": -55}, {"mate": -1, "judgment": {"name": "Blunder"}}],
    "clock": {"initial": 180, "increment": 2, "totalTime": 260},
}
AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file"):
        path = tmp_path / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    return save


def games(path):
    assert is_game_file(path)
    assert not is_subtitle_file(path)
    return list(label_games(path, source="", strict=True))


def test_a_month_from_chess_com():
    found = games(FILES / "chesscom-month.json")
    assert [game.tags["Black"] for game in found] == [f"bob_example{n}" for n in (1, 2, 3)]
    assert [(game.error, game.warnings) for game in found] == [(None, [])] * 3
    assert [holds_games(path) for path in sorted(FILES.glob("*.json"))] == [True, False]


def test_lichess_json_keeps_its_clocks_and_evaluations(saved):
    drawn = {**LICHESS, "status": "draw", "initialFen": AFTER_E4, "moves": "c5 Nf3", "winner": None}
    three_check = {**LICHESS, "variant": "threeCheck"}
    first, second, third = games(saved("\n".join(map(json.dumps, [LICHESS, drawn, three_check]))))
    assert (first.moves, first.result, first.warnings) == (LICHESS["moves"].split(), "0-1", [])
    told = [first.tags[name] for name in ("White", "Black", "WhiteElo", "Date", "TimeControl")]
    assert told == ["Ann", "lichess AI level 3", "1500", "2025.03.01", "180+2"]
    assert judgements_of(first.written, 4) == ([-0.6, -0.55, -100, None], [0, 0, 3, 0])
    assert "[%clk 0:02:55]" in standard_pgn([first.text], None)
    assert (second.opening.family, second.result) == ("Sicilian Defense", "1/2-1/2")
    assert (third.played.variant, third.error) == ("Three Check", None)


@pytest.mark.parametrize("whole", [[LICHESS] * 3, {"games": [LICHESS] * 3}])
@pytest.mark.parametrize("indent", [None, 2])
def test_json_in_any_pieces_and_cut_short(whole, indent):
    text = json.dumps(whole, indent=indent)
    assert list(as_pgn([text[:30], *text[30:]])) == list(as_pgn([json.dumps(LICHESS)])) * 3
    cut = label_games(io.BytesIO(gzip.compress(text[:-50].encode())), source="")
    assert [next(cut).result, next(cut).result] == ["0-1", "0-1"]
    with pytest.raises(ConceptreeError, match="cut short"):
        next(cut)


@pytest.mark.parametrize(
    ("name", "opening"),
    [("moves-no-spaces.txt", "Queen's Gambit Declined"), ("moves-pawn-letter-P.txt", "Advance")],
)
def test_odd_moves(name, opening):
    (game,) = games(FILES / name)
    assert (opening in game.opening.name, game.error, game.warnings) == (True, None, [])


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("1.e4e52.Bc4Nc63.Qh5Nf64.Qxf7#1-0", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#"),
        ("1.d4d5 2.Nf3Nf6 3.Nbd2e6", "d4 d5 Nf3 Nf6 Nbd2 e6"),
        ("1.Nf3d52.g3c5", "Nf3 d5 g3 c5"),
        ("1. e4 d52. exd5 Qxd53. Nc3", "e4 d5 exd5 Qxd5 Nc3"),
        ("1.e4e52.Sf3Sc63.Lc4Lc54.0-0", "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O"),
        ("1.e2e4 d7d5 2.e4d5 Ng8f6", "e4 d5 exd5 Nf6"),
        ("1. Pe4 Pd5 2. Pxd5 Qxd5", "e4 d5 exd5 Qxd5"),
        ("1. Pf3 Pf6 2. Pe4", "f3 f6 e4"),
        ("1. Pe4 Pe5 2. Sf3", "e4 e5 Nf3"),
        ("1. Pf3 Pf6 2. Pc3 Pc6", "Nf3 Nf6 Nc3 Nc6"),
        ("1. e4 e5 2. Pf3 Pc6 3. Lb5", "e4 e5 Nf3 Nc6 Bb5"),
        (f"{AFTER_E4} moves c7c5 g1f3", "c5 Nf3"),
        (f"position fen {AFTER_E4} moves c7c5", "c5"),
        (f"FEN: {AFTER_E4}\nMoves: 1... c5", "c5"),
        ("position startpos moves e2e4 c7c5", "e4 c5"),
    ],
)
def test_moves_as_programs_write_them(saved, text, moves):
    (game,) = games(saved(text))
    assert (game.moves, game.error) == (moves.split(), None)
    assert {notice.code for notice in game.warnings} <= {"translated"}
    (exported,) = label_moves(standard_pgn([game.text], None), source="", strict=True)
    assert exported.moves == game.moves


def test_a_slip_in_a_dutch_game_is_no_pawn_move():
    (game,) = label_moves("1. e4 e5 2. Pf4 Pc6 3. Pg5", source="", strict=True)
    assert "no knight" in game.error.message


def test_two_pawns_that_could_take():
    (game,) = label_moves("1. Pe4 Pd5 2. Pc4 Ph6 3. Pxd5", source="", strict=True)
    assert "write cxd5 or exd5" in game.error.message


def test_time_controls():
    speeds = [speed_of(game.tags) for game in games(FILES / "time-controls.pgn")]
    assert speeds[:4] == ["bullet", "blitz", "correspondence", "classical"]
    assert speeds[5:] == ["classical", "classical"]
