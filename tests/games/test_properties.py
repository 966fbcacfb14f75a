import random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptree.games import label_moves, lockstep, pgn, quick
from conceptree.games.game import WrittenGame
from conceptree.games.horizon import Horizon, least_reserves
from conceptree.games.moves import Reading, read_move
from conceptree.games.notation import LANGUAGES
from conceptree.games.positions import START, position_after, position_of
from conceptree.games.replay import replay
from tests.games import fuzz_reader

pytestmark = pytest.mark.slow

seeds = st.integers(0, 2**32)


def random_game(rng, plies):
    """Eager to castle, check and move pawns, so that the rare rules come up."""
    board, moves = chess.Board(), []
    while len(moves) < plies and (legal := list(board.legal_moves)):
        rare = [m for m in legal if board.is_castling(m) or board.is_en_passant(m) or m.promotion]
        pawns = [m for m in legal if board.piece_type_at(m.from_square) == chess.PAWN]
        moves.append(board.san_and_push(rng.choice(rng.choice([rare, pawns, legal]) or legal)))
    return board, moves


def words_to_try(board):
    words = {"O-O", "O-O-O"}
    for move in board.pseudo_legal_moves:
        origin, target = chess.square_name(move.from_square), chess.square_name(move.to_square)
        letter = board.piece_at(move.from_square).symbol().upper().strip("P")
        words |= {letter + target, f"{letter or origin[0]}x{target}", f"{target}=Q"}
    return sorted(words)


@given(seeds)
def test_the_quick_player_plays_every_legal_game_as_python_chess_does(seed):
    board, moves = chess.Board(), random_game(random.Random(seed), 150)[1]
    positions = [START, *(board.push_san(move) and position_of(board) for move in moves)]
    assert quick.play(moves, None) == replay(WrittenGame(words=moves)).positions == positions


@given(seeds)
def test_a_move_is_read_from_a_position_as_from_a_board(seed):
    rng = random.Random(seed)
    board, _ = random_game(rng, rng.randrange(80))
    for word in [*words_to_try(board), *(move.uci() for move in board.pseudo_legal_moves)]:
        quickly, slowly = (read_move(x, word, "English") for x in (position_of(board), board))
        if isinstance(slowly, Reading):
            slowly = slowly._replace(after=position_of(slowly.after))
        assert quickly == slowly


@given(seeds)
def test_the_quick_player_accepts_no_move_that_python_chess_refuses(seed):
    rng = random.Random(seed)
    board, moves = random_game(rng, rng.randrange(80))
    for word in words_to_try(board):
        if positions := quick.play([*moves, word], None):
            board.push_san(word)
            assert positions[-1] == position_of(board)
            board.pop()


BAD_ENDINGS = [
    "e4 e5 Nf3 b6 g3 Ba6 Bg2 h6 O-O",  # through check
    "e4 e5 Nf3 Nc6 Bc4 Bc5 Rg1 d6 Rh1 h6 O-O",  # the rook has moved
    "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 Bb4+ O-O",  # out of check
    "e4 e5 d4 Qe7 dxe5 d5 h3 h6 exd6",  # en passant, a move late
    "e4 e6 e5 Qh4 d3 Qe4+ Be2 Qxg2 Bf1 Qg5 h3 Qxe5+ d4",  # check is ignored
    "d4 d5 Bf4 Bf5 Qd2 Qd7 O-O-O",  # the knight is in the way
    "e4 e5 Nf3 Bc5 Be2 a6 Nd4 a5 f4 a4 Nb3 h6 O-O",  # into check
]


@pytest.mark.parametrize("moves", BAD_ENDINGS)
def test_the_quick_player_gives_up_at_the_last_move(moves):
    assert quick.play(moves.split()[:-1], None)
    assert quick.play(moves.split(), None) is None


@given(seeds, st.sampled_from([*LANGUAGES.values(), "♔♕♖♗♘"]))
def test_a_decorated_game_reads_back_in_any_language(seed, letters):
    rng = random.Random(seed)
    moves = random_game(rng, 60)[1]
    asides = ["", "", "!", "?!", " $14", " {a (note; 1-0}", " (1. d4 {x} (1. c4))", " ;no\n", " +-"]
    text = ""
    for ply, move in enumerate(moves):
        number = rng.choice(["", f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"])
        written = move.translate(str.maketrans("KQRBN", letters))
        text += number + written + rng.choice(asides) + rng.choice([" ", "\n", "\r\n", "\t"])
    (game,) = label_moves(text, source="random", strict=True)
    assert (game.moves, game.error) == (moves, None)


@given(seeds)
def test_how_a_stream_is_cut_makes_no_difference(seed):
    rng = random.Random(seed)
    parts = [fuzz_reader.mutated(rng).decode("latin-1") for _ in range(6)]
    text = f"\n{' ' * 9000}\n".join(parts)
    size = rng.randrange(3000, 30_000)
    pieces = [text[at : at + size] for at in range(0, len(text), size)]
    assert list(pgn.split_games(pieces, 200)) == list(pgn._games_in(text, 200))


@given(seeds)
def test_the_short_cut_to_the_next_position_agrees_with_playing_the_move(seed):
    rng = random.Random(seed)
    board, _ = random_game(rng, rng.randrange(80))
    for move in list(board.legal_moves):
        after = position_after(board, position_of(board), move)
        board.push(move)
        assert after == position_of(board)
        board.pop()


@pytest.mark.parametrize("seed", range(2))
def test_games_played_in_lockstep_come_out_as_they_do_one_by_one(seed, monkeypatch):
    monkeypatch.setattr(lockstep, "FEWEST", 1)
    rng = random.Random(seed)
    lines = [random_game(rng, 12)[1], *(moves.split() for moves in BAD_ENDINGS)]
    horizon = Horizon(least_reserves([quick.play(line[:6], None)[-1] for line in lines]))
    games = [[], *lines]
    for _ in range(60):
        board = chess.Board()
        moves = []
        for _ in range(rng.randrange(40)):  # few pawn moves, or most would be handed over early
            legal = list(board.legal_moves)
            pieces = [move for move in legal if board.piece_type_at(move.from_square) != chess.PAWN]
            if legal:
                moves.append(board.san_and_push(rng.choice(rng.choice([pieces, legal]) or legal)))
        games += [[*moves, word + rng.choice(["", "", "+"])] for word in words_to_try(board)]
    for its, go_on in ((None, None), (horizon, horizon.name_can_follow)):
        assert lockstep.play_all(games, its) == [quick.play(game, go_on) for game in games]


@given(seeds)
def test_the_horizon_never_hides_a_position_that_is_reached(seed):
    rng = random.Random(seed)
    games = [quick.play(random_game(rng, rng.randrange(1, 90))[1], None) for _ in range(3)]
    horizon = Horizon(least_reserves([positions[-1] for positions in games]))
    assert all(horizon.name_can_follow(position) for game in games for position in game)


def test_the_horizon_closes():
    horizon = Horizon(least_reserves([quick.play(["e4", "e5"], None)[-1]]))
    assert horizon.name_can_follow(START)
    assert not horizon.name_can_follow(quick.play(["d4"], None)[-1])


def test_mutated_games():
    fuzz_reader.run(400)


@given(st.binary(max_size=200), st.sampled_from([b"", b"\x1f\x8b", b"PK\3\4", b"(\xb5/\xfd"]))
def test_any_bytes(data, magic):
    fuzz_reader.check(magic + data)
