"""The shipped checkpoint's labels and concepts."""

import io
import json
from pathlib import Path

import numpy as np
import pytest
import torch

from conceptree.core.checkpoint import find_checkpoint
from conceptree.exports.exportable import Exportable
from conceptree.exports.pgn import write_pgn
from conceptree.games import analyze_games, analyze_moves, label_games, label_moves, quick
from conceptree.games.book import load_book
from conceptree.games.groups import cheapest_tiling, load_network
from conceptree.games.head import load_head
from conceptree.games.network import SCALE
from conceptree.games.positions import as_array, planes
from conceptree.games.theory import digest_of, load_theory
from conceptree.training.chess.data import table_rows

NAJDORF = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6"
LINES = Path(__file__).with_name("moves.jsonl").read_text(encoding="utf-8").splitlines()


def analyze(text):
    (game,) = analyze_moves(text, source="pasted")
    return game


def outline(game):
    return [(concept.start, concept.end, concept.caption) for concept in game.concepts]


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["kind"])
def test_hard_cases(case, tmp_path):
    (tmp_path / "case.pgn").write_bytes(case["text"].encode(case.get("encoding", "utf-8")))
    found = [
        {"moves": " ".join(game.moves), "opening": game.opening and game.opening.name}
        for game in analyze_games(tmp_path / "case.pgn", source="case")
    ]
    assert found == case["games"]


def test_the_najdorf():
    game = analyze(NAJDORF)
    assert game.opening.model_dump(exclude={"confidence"}) == {
        "eco": "B90",
        "name": "Sicilian Defense: Najdorf Variation",
        "family": "Sicilian Defense",
        "variation": "Najdorf Variation",
        "ply": 10,
    }
    assert outline(game) == [(0, 2, "Sicilian Defense"), (2, 10, "Najdorf Variation")]
    assert [step.name for step in game.trail[:2]] == ["King's Pawn Game", "Sicilian Defense"]
    assert game.trail[-1] == game.candidates[0] == game.opening
    assert game.left_theory is None


@pytest.mark.parametrize("text", ["e4", NAJDORF, "e4 c6 d4 d5 e5 h6 a3 a6"])
def test_three_candidates_share_one_probability(text):
    chances = [candidate.confidence for candidate in analyze(text).candidates]
    assert len({candidate.name for candidate in analyze(text).candidates}) == 3
    assert chances == sorted(chances, reverse=True)
    assert 0.99 < sum(chances) <= 1.001


def test_variations_and_the_play_after_them():
    game = analyze(f"{NAJDORF} 6. Be3 h6 7. a3 Ra7 8. Rb1 Qd7")
    assert outline(game)[2:] == [(10, 11, "English Attack"), (11, 16, "Rest of the opening")]
    assert game.left_theory == 11


@pytest.mark.parametrize(("ending", "left"), [("", None), ("h5", 9), ("h5 6. a3", 9)])
def test_an_unnamed_position_on_the_way_to_a_name_is_still_theory(ending, left):
    game = analyze(NAJDORF.replace("a6", ending))
    assert (game.opening.ply, game.left_theory) == (8, left)


def test_the_books_next_moves_carry_the_name_that_they_lead_to():
    names = {move.san: move.opening.name for move in analyze(NAJDORF).next_moves}
    assert names["Be3"] == "Sicilian Defense: Najdorf Variation, English Attack"
    assert "Ke2" not in names
    before = analyze("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6")
    assert {move.san: move.opening for move in before.next_moves}["Nc3"] == before.opening
    assert analyze("e4 h5 Ke2 Rh6").next_moves == analyze('[Variant "Atomic"] e4').next_moves == []


def test_the_walk_finds_every_position_on_a_named_line():
    checkpoint = find_checkpoint(None, "chess")
    assert set(map(digest_of, load_book(checkpoint).positions)) == load_theory(checkpoint)


def test_a_position_near_a_named_one_gets_its_name_as_the_nearest():
    game = analyze("e4 e5 Nf3 Nc6 Bc4 Bc5 c3 h6 d4 Nf6")
    assert game.opening.name == "Italian Game: Classical Variation"
    assert (game.nearest.name, game.nearest.differences) == (
        f"{game.opening.name}, Center Attack",
        1,
    )
    assert analyze(" ".join(game.nearest.moves)).opening.name == game.nearest.name
    assert analyze(NAJDORF).nearest is analyze("a3 h6").nearest is None


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('[Variant "Crazyhouse"] e4 d5 exd5 Qxd5 P@e4', "variant"),
        ('[Variant "Chess960"] e4 e5', "variant"),
        ('[Variant "Duck"] e4 e5', "variant"),
        ('[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 40"] 40... Kd7 41. e4', "set_up_position"),
        ('[White "A"] *', "no_moves"),
    ],
)
def test_no_name_comes_with_its_reason(text, code):
    game = analyze(text)
    assert (game.opening, game.trail, game.candidates, game.error) == (None, [], [], None)
    assert [warning.code for warning in game.warnings] == [code]
    assert [(high.start, high.end) for high in game.concepts] == [(0, game.length)][: game.length]


def test_a_set_up_position_from_an_opening_has_its_name():
    fen = "rnbqkbnr/pppp1ppp/4p3/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
    assert (analyze(fen).opening.name, analyze(fen).opening.ply) == ("French Defense", 0)
    game = analyze(f'[Variant "From Position"] [FEN "{fen}"] 2. d4 d5 3. e5')
    assert game.opening.name == "French Defense: Advance Variation"
    assert game.concepts[0].start == 0


def test_a_pasted_position_is_exported_as_a_set_up_one():
    out = io.BytesIO()
    write_pgn(Exportable(analyze("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 e4")), out)
    assert b'[SetUp "1"]' in out.getvalue()


def test_a_name_is_found_however_late_it_is_reached():
    text = "Nf3 Nf6 Ng1 Ng8 " * 30 + "e4 c6"
    assert next(label_moves(text, source="slow")).opening.ply == analyze(text).opening.ply == 122


def test_numpy_and_torch_agree_on_the_stem():
    checkpoint, positions = find_checkpoint(None, "chess"), quick.play(["e4", "c5", "Ke2"], None)
    stem = load_network(checkpoint).stem
    observed = torch.from_numpy(planes(as_array(positions))).to(stem.hidden.weight)
    expected = stem(observed).detach().cpu().numpy() / SCALE
    np.testing.assert_allclose(load_head(checkpoint).embed(positions), expected, atol=1e-4)


def test_a_dearer_group_gives_fewer_groups():
    errors = {(0, 2): 1.0, (2, 4): 1.0, (0, 4): 3.0, (0, 1): 0.0, (1, 4): 0.0}
    assert cheapest_tiling(errors, 0.5) == [(0, 2), (2, 4)]
    assert cheapest_tiling(errors, 2.0) == [(0, 4)]


def test_the_books_own_lines(real_data):
    rows = [row for path in (real_data / "chess" / "book").iterdir() for row in table_rows(path)]
    games = label_moves("".join(f"{row['pgn']} *\n" for row in rows), source="book")
    found = [(game.opening.eco, game.opening.name) for game in games]
    assert found == [(row["eco"], row["name"]) for row in rows]


def test_lichess_agrees_and_stopping_early_changes_nothing(real_data):
    path = real_data / "chess" / "lichess-2026.pgn"
    quick_games = list(label_games(path, source="lichess"))
    strict_games = list(label_games(path, source="lichess", strict=True))
    assert [game.trail for game in quick_games] == [game.trail for game in strict_games]
    right = [game.opening.name == game.tags["Opening"] for game in quick_games if game.opening]
    assert sum(right) >= 0.985 * len(quick_games)
