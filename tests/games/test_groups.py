"""Groups of moves are named by what happens on the board, and stages by the phase of the game."""

import chess
import pytest

from conceptree.core.checkpoint import find_checkpoint
from conceptree.games import analyze_moves, quick
from conceptree.games.book import load_book
from conceptree.games.changes import recaptures
from conceptree.games.events import events_of
from conceptree.games.openings import openings_of
from conceptree.games.phrases import caption_of, most_telling
from conceptree.games.positions import position_of

KINGS_INDIAN = "d4 Nf6 c4 g6 Nc3 Bg7"
OPERA = (
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 "
    "O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"
)


def analyze(text):
    (game,) = analyze_moves(text, source="pasted")
    return game


def lows(game):
    return [low for high in game.concepts for low in high.children]


@pytest.mark.parametrize(
    ("before", "group", "caption"),
    [
        ("e4 e5 Nf3 Nf6 Bc4 Bc5", "O-O a6", "White castles short"),
        ("e4 e5 Nf3 Nf6 Bc4 Bc5", "O-O O-O", "Both sides castle short"),
        ("d4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7 a3", "O-O-O", "Black castles long"),
        ("g3 g6", "Bg2 Bg7", "Both sides fianchetto on the kingside"),
        ("e4 b6 d4", "Bb7", "Black fianchettoes on the queenside"),
        ("g4 e6", "Bg2", "White develops a bishop"),
        ("e4 e6 d4 d5 e5", "c5 c3", "The ...c5 break"),
        ("e4 e5 d4 d6 dxe5 dxe5", "Qxd8+ Kxd8", "Queens traded"),
        ("e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6 dxc6", "White trades a bishop for a knight"),
        ("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5 Nxd5", "Nxf7 Kxf7", "White gives a knight for a pawn"),
        ("e4 e5 Nf3 Bc5 Nc3", "Bxf2+ Kxf2", "Black sacrifices a bishop for a pawn"),
        ("e4 a6 e5 d5", "exd6", "White takes a pawn"),
        ("f3 e5 g4", "Qh4#", "Black gives mate"),
        ("a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6", "bxa8=Q", "White promotes a pawn and takes a rook"),
        ("a4 b5 axb5 a6 bxa6 Bb7 axb7 h6", "Rxa8", "White wins a rook"),
        ("e4 e5 Nf3 Nf6 Nc3 a6", "Nxe5 Nxe4", "Both sides take a pawn"),
        ("e4 e5 Nf3 a6", "Nxe5 a5 a3 h6", "White wins a pawn"),
        ("e4 e5 Nf3 Qh4", "Nxh4 a6", "White wins the queen"),
        ("e4 e5 Nf3 Qg5 Nc3", "Qxd2+", "Black takes a pawn"),
        ("e4 e5 d4 d6 dxe5 dxe5", "Qxd8+", "White takes the queen"),
        ("e4 e5 Nf3 a6 Ng1 a5", "Nf3", ""),
        ("e4 e5 Nf3 a6", "Ng1", ""),
        ("e4 e5 Nf3 a6 a3 Bc5 h3 h6 Bb5", "axb5", "Black wins a bishop"),
        (
            "e4 e5 Nf3 d6 d4 f6 Bc4 Ne7 dxe5 fxe5 Nxe5 dxe5",
            "Bf7+ Kxf7 Qxd8 Nbc6",
            "White sacrifices a bishop and wins the queen",
        ),
        (
            "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6",
            "Nxe5 Bxd1 Bxf7+ Ke7 Nd5#",
            "White sacrifices the queen and gives mate",
        ),
        (
            "a4 b5 axb5 h6 b6 h5 bxc7 h4",
            "cxb8=Q Rxb8",
            "White promotes a pawn and wins a knight for a pawn",
        ),
        (
            "e4 e6 d4 d5 exd5 exd5 Nf3 Nf6 Bd3 Be7 O-O O-O",
            "Re1",
            "White puts a rook on an open file",
        ),
    ],
)
def test_what_happens(before, group, caption):
    moves = f"{before} {group}".split()
    events, _ = events_of(quick.play(moves, None), moves)
    told = most_telling(events, len(before.split()), len(moves))
    assert (caption_of(told) if told else "") == caption


def captions(text):
    return [low.caption for low in lows(analyze(text))]


def test_the_move_that_brings_a_name_is_told():
    evans = " | ".join(captions("e4 e5 Nf3 Nc6 Bc4 Bc5 b4 Bxb4 a3 Ba5"))
    assert "Evans Gambit (b4)" in evans
    assert "Black takes the gambit pawn" in evans
    assert "gambit pawn" not in " ".join(captions("e4 e5 Nf3 f5 Nxe5 Qf6"))


def test_a_sacrifice_stays_with_what_it_brings():
    told = captions(OPERA)
    assert told[-1] == "White sacrifices the queen and gives mate"
    assert any("White sacrifices a knight for two pawns" in caption for caption in told)


def test_a_pawn_is_passed_only_with_none_to_stop_it():
    def phrases(fen):
        board = chess.Board(fen)
        before = position_of(board)
        board.push_san("a4")
        return [event.phrase for event in events_of([before, position_of(board)], ["a4"])[0]]

    assert phrases("4k3/8/8/p7/8/8/2P5/4K3 b") == ["Black pushes a passed pawn"]
    assert phrases("4k3/8/8/p7/8/8/1P6/4K3 b") == []


def test_no_concept_ends_between_a_capture_and_its_recapture():
    taken_back = recaptures(quick.play(OPERA.split(), None))
    assert taken_back == {8, 19, 20, 25, 29}
    assert not taken_back & {low.start for low in lows(analyze(OPERA))}
    exchange = analyze("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 a3")
    assert (exchange.opening.ply, exchange.concepts[1].end) == (7, 8)


def test_a_group_in_which_nothing_is_named_lists_its_moves():
    (low,) = lows(analyze('[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 40"] Kd7 Kd2'))
    assert (low.caption, low.caption_source) == ("40... Kd7 41. Kd2", "moves")
    assert {low.caption_source for low in lows(analyze('[Variant "Atomic"] e4 e5'))} == {"moves"}


def test_the_same_event_has_the_same_type_in_any_opening():
    one, other = (lows(analyze(text))[-1] for text in (KINGS_INDIAN, "c4 c5 Nc3 g6 a3 h6 h3 Bg7"))
    assert one.caption == other.caption == "Black fianchettoes on the kingside"
    assert one.concept_type == other.concept_type != lows(analyze("e4"))[0].concept_type


def test_a_manoeuvre_is_shared_only_with_lines_that_play_it():
    game = analyze(KINGS_INDIAN)
    assert "Grünfeld Defense" in lows(game)[-1].shared_with
    assert "King's Indian Defense" not in lows(game)[-1].shared_with
    fianchettoes = [line for line in game.shared_lines if "fianchetto" in line.manoeuvre]
    assert {(line.ply, line.moves[-1]) for line in fianchettoes} == {(6, "Bg7")}
    for line in game.shared_lines:
        assert analyze(" ".join(line.moves)).opening.name == line.name
    assert not any(low.shared_with for low in lows(analyze("h4 a5 Rh3 Ra6")))


@pytest.mark.parametrize(
    "moves",
    [
        "d4 d5 e4 dxe4 Nc3 Nf6 f3 exf3 Nxf3 Nc6",  # the paper's figures 3 and 7 to 11
        "e4 e6 d4 d5",
        "e4 c5 Nf3 d6 d4 cxd4",
        "e4 Nc6 d4 e5 d5",
        "d4 d5 c4 c6 cxd5 cxd5",
        "e4 e5 Nf3 d6",
    ],
)
def test_a_group_is_shared_with_other_families_that_play_its_moves(moves):
    game = analyze(moves)
    whole = [line for line in game.shared_lines if line.manoeuvre[0].isdigit()]
    assert whole
    for line in whole:
        (low,) = (low for low in lows(game) if low.end == line.ply)
        assert " ".join(game.moves[low.start : low.end]) in " ".join(line.moves)
        assert line.name.partition(":")[0] in set(low.shared_with) - {game.opening.family}


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("French Defense: Advance Variation", "e4 e6 d4 d5 e5"),
        ("Sicilian Defense: Dragon Variation", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6"),
        ("Caro-Kann Defense: Exchange Variation", "e4 c6 d4 d5 exd5"),
    ],
)
def test_an_openings_line_keeps_to_its_family(name, moves):
    openings = openings_of(load_book(find_checkpoint(None, "chess")))
    assert openings.lines[name].moves == moves.split()


def test_the_play_after_the_opening_is_split_into_phases():
    phases = [(high.caption, high.start) for high in analyze(OPERA).concepts]
    assert phases[-2:] == [("Rest of the opening", 5), ("Middlegame", 17)]
    queenless = analyze("e4 e5 d4 d6 dxe5 dxe5 Qxd8+ Kxd8 a3").concepts[-1]
    assert (queenless.caption, queenless.start) == ("Middlegame", 8)
    ending = analyze('[FEN "4k3/8/8/8/8/8/4P3/4K3 w"] e4 Kd7')
    assert [high.caption for high in ending.concepts] == ["Endgame"]
