"""Comments, marks and side lines are read, and are written back as PGN that others can read."""

import io

import chess.pgn
import pytest

from conceptree.core.hierarchy import GameAnalysis
from conceptree.exports import export
from conceptree.games import analyze_moves
from conceptree.games.marks import faults_of, judgements_of
from conceptree.games.reading import game_again
from conceptree.games.writing import standard_pgn
from tests.pgns import FRIED_LIVER, WITH_NOTES, pgn


def analyze(text):
    (game,) = analyze_moves(text, source="pasted")
    return game


def read_elsewhere(text):
    game = chess.pgn.read_game(io.StringIO(text))
    assert game.errors == []
    return game


def from_the_command(text):
    out = io.BytesIO()
    export(analyze(text), "pgn", out)
    return out.getvalue().decode()


def from_the_library(text):
    return standard_pgn([text], analyze(text).opening)


def test_notes_belong_to_their_moves():
    game = analyze(WITH_NOTES)
    notes = {note.ply: (note.nags, note.comment, note.commands) for note in game.notes}
    assert notes[1] == ([], "", {"eval": "0.18", "clk": "0:03:00"})
    assert notes[10] == ([6], "Na5 was best.", {"eval": "0.85"})
    assert notes[13] == ([1], "", {})
    assert notes[17] == ([4], "Too slow.", {"eval": "-0.5", "csl": "Gd5", "cal": "Gc3d5"})
    assert [(line.parent, line.start, " ".join(line.moves)) for line in game.side_lines] == [
        (None, 9, "Na5 Bb5+ c6 dxc6 bxc6"),
        (0, 11, "Bd7 Qe2"),
    ]
    assert game.evaluations == [0.18, 0.21, *[None] * 7, 0.85, *[None] * 5, 1.0, -0.5, None]
    assert analyze(FRIED_LIVER).evaluations == []


@pytest.mark.parametrize("shape", [pgn, str], ids=["as exported", "as typed"])
def test_evaluations_and_faults(shape):
    moves = "1. e4 {[%eval 0.2,24]} e5 {[%eval 1.0]} 2. Qh5 {[%eval -0.3]} Ke7 {[%eval #1]}"
    game = game_again(shape(f"{moves} 3. a3?! {{[%eval #-4]}} a6 {{[%eval soon]}}"))
    assert game.plain == (shape is pgn)
    assert judgements_of(game, 6).evaluations == [0.2, 1.0, -0.3, 100, -100, None]
    assert faults_of(game, 6, white_starts=True) == [0, 1, 2, 3, 1, 0]


def test_a_side_lines_marks_are_not_the_main_lines():
    game = game_again("1. e4 (1. g4?? {[%eval -1.5]}) e5")
    assert judgements_of(game, 2) == ([None, None], [0, 0])


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("1. e4 e5 (a fine move!) 2. Nf3", "(a fine move!)"),
        ("1. e4 e5 [1... c5] 2. Nf3", "[1... c5]"),
        ("1. e4 e5 0:02:59 2. Nf3", "0:02:59"),
        ("1. e4 e5 ; solid\n2. Nf3", "solid"),
        ("1. e4 e5 1-0 White won", "White won"),
        ("1. e4 e5 2. Ke3 Nc6 {why} 3. d4 1-0", "Not read: Ke3 Nc6 {why} 3. d4"),
    ],
)
def test_text_that_is_no_move_is_kept(text, comment):
    assert [(note.ply, note.comment) for note in analyze(text).notes] == [(2, comment)]


def test_a_side_line_is_playable_up_to_its_bad_move():
    game = analyze("1. e4 e5 (1... c5 2. Ke3 d6 (2... a6)) 2. Nf3+-")
    (line,) = game.side_lines
    assert (line.moves, line.notes[0].comment) == (["c5"], "Not read: Ke3 d6 (2... a6)")
    assert (game.error, game.moves[-1], game.notes[0].nags) == (None, "Nf3", [18])


def test_a_game_with_a_bad_move_carries_its_text():
    text = pgn("1. e4 e5 2. Ke3 Nc6", "1-0", White="Ann").strip()
    assert (analyze(text).text, analyze(FRIED_LIVER).text) == (text, None)


def test_the_deepest_side_lines_survive_json_and_export():
    game = analyze("1. e4 " + "(1. d4 " * 200 + ")" * 200)
    assert GameAnalysis.model_validate_json(game.model_dump_json()).side_lines[-1].parent == 198
    assert from_the_command("1. e4 " + "(1. d4 " * 200 + ")" * 200).count("d4") == 200


@pytest.mark.parametrize("write", [from_the_command, from_the_library])
def test_whatever_was_pasted_is_exported_as_standard_pgn(write):
    text = (
        "[White “Ann”]\n[Date “4.3.2025”]\n1. e4! e5 2. Sf3 {a {b} c} (2. Lc4 Sf6±) Sc6 3. Lb5 1:0"
    )
    game = read_elsewhere(write(text))
    assert [node.san() for node in game.mainline()] == ["e4", "e5", "Nf3", "Nc6", "Bb5"]
    assert [game.headers[tag] for tag in ("White", "Date", "Result")] == [
        "Ann",
        "2025.03.04",
        "1-0",
    ]
    first, second, third, *_ = game.mainline()
    assert (first.nags, third.comments[0]) == ({1}, "a (b) c")
    assert (second.variations[1].next().san(), second.variations[1].next().nags) == ("Nf6", {16})
    assert write(text).endswith("1-0\n\n")


@pytest.mark.parametrize("write", [from_the_command, from_the_library])
def test_the_users_own_tags_outlive_any_number_of_exports(write):
    tags = read_elsewhere(write(write(pgn("1. d4 f5", "0-0", ECO="Z00", Opening="Mine")))).headers
    assert (tags["ECO"], tags["Opening"], tags["Result"]) == ("A80", "Dutch Defense", "*")
    assert [tags[f"Original{tag}"] for tag in ("ECO", "Opening", "Result")] == [
        "Z00",
        "Mine",
        "0-0",
    ]


def test_a_blank_line_does_not_cut_the_exported_game_short():
    assert read_elsewhere(from_the_library(pgn("1. e4 e5\n\n2. Nf3"))).end().ply() == 3


def test_french_letters_that_look_english_are_translated():
    assert "3. Ke2" in from_the_library(pgn("1. e4 e5 2. Cf3 Cc6 3. Re2"))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("1. e4 e5 (1... d6 2. d4 Nf7 3. Nc3 {deep}) 2. Nf3", 'move 2... "Nf7" (Black) is illegal'),
        ("1. e4 e5 (1... Nf7) 2. Nf3", '"Nf7"'),
        ("1. e4 e5 (1... c5 2. Nf3 (2. Nf9)) 2. Nf3", '"Nf9"'),
        ("1. e4 e5 2. Sf3 (2. Lc4 Sf7)", '"Sf7"'),
        ("1. e4 e5 2. Nf3 (2. O-O)", "cannot castle"),
        ("(1. d4) 1. e4", "follows no move"),
    ],
)
def test_a_typo_in_a_side_line_is_reported_with_the_text_to_mend(text, told):
    game = analyze(text)
    (message,) = (each.message for each in game.warnings if each.code == "bad_side_line")
    assert (told in message, game.text, game.error) == (True, text, None)


def test_after_a_hundred_typos_the_other_side_lines_are_kept_as_text():
    game = analyze("1. e4 " + "(1. d5) " * 100 + "(1. d4 d5 (1... f5)) e5 {Solid.}")
    assert "After 100" in game.warnings[0].message
    assert game.notes[0].comment.endswith("(1. d5) (1. d4 d5 (1... f5))")
    assert (game.side_lines, game.notes[1].comment) == ([], "Solid.")


@pytest.mark.parametrize("text", [WITH_NOTES, "1. e4 (a fine move!) e5 (1... c5 is sharper)"])
def test_prose_in_brackets_is_no_typo(text):
    assert (analyze(text).warnings, analyze(text).text) == ([], None)
