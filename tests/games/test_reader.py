"""Whatever people paste gives the right moves, or says what is wrong."""

import pytest

from conceptree.core.errors import ConceptreeError
from conceptree.games import label_moves

ITALIAN = "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O"
PROMOTION = "a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6"


def read(text):
    return list(label_moves(text, source="pasted", strict=True))


def codes(game):
    return [warning.code for warning in game.warnings]


@pytest.mark.parametrize(
    "text",
    [
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0",
        "1) e4 e5 2) Nf3 Nc6 3) Bc4 Bc5 4) o-o",
        "1\ne4\ne5\n2\nNf3\nNc6\n3\nBc4\nBc5\n4\nO-O",
        "1e4 e5 2Nf3 Nc6 3Bc4 Bc5 4.OO",
        "e4, e5, Nf3, Nc6, Bc4, Bc5, O‑O.",
        '"e4 e5 Nf3 Nc6 Bc4 Bc5 O—O"',
        "['e4', 'e5', 'Nf3', 'Nc6', 'Bc4', 'Bc5', 'O-O']",
        "1. e2-e4 e7–e5 2. Ng1-f3 Nb8-c6 3. Bf1-c4 Bf8-c5 4. O-O",
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1",
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1h1",
        "1.\xa0e4\u200b e5 2.\u202f♘f3 ♞\ufe0ec6 3. ♗c4 ♝c5 4. O-O ½–½",
        "1. e4 e5 2. ♘ f3 ♞\xa0c6 3. ♗ c4 ♝ c5 4. O-O",
        "1. е4 е5 2. Nf3 Nс6 3. Bс4 Bс5 4. Ο-Ο",  # Cyrillic and Greek look-alikes
        "**1. e4** e5 2. **Nf3** Nc6 3. Bc4 Bc5 **4. O-O**",
        "1.\ne4\ne5\n0.1s\n12s\n2.\nNf3\n+0.3\nNc6\n−0.25\n3. Bc4 -1.0 Bc5 4. O-O",
        "1. e4! e5?! $6 2. Nf3± Nc6 +/= 3. Bc4+- Bc5= 4. O-O ∞ N",
        "1. e4 1. ... e5 2. Nf3 2... Nc6 3. Bc4 3…Bc5 4. O-O*",
        "1. e4 0:03:00 e5 [%clk 0:02:59] 2. Nf3 Nc6 ; a (remark\n% escaped\n3. Bc4 Bc5 4. O-O",
        "1. e4 e5 (1... c5 {a ) here} (1... e6 1-0)) 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O",
        "1. e4 {a {nested} one} e5 {an escaped \\} one} 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O",
        '1. e4 {see\n[Event "other"]\n} e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O',
        '[Event "x"]\r\r1. e4 e5 2. Nf3 Nc6\r3. Bc4 Bc5 4. O-O 1-0 {won} 1-0\x1a',
    ],
)
def test_every_way_of_writing_one_game(text):
    (game,) = read(text)
    assert (" ".join(game.moves), game.error, game.warnings) == (ITALIAN, None, [])


@pytest.mark.parametrize(
    ("text", "moves", "warning"),
    [
        ("e4 e5 Cf3 Cc6 Fc4 Fc5 Re2 De7 Te1", "e4 e5 Nf3 Nc6 Bc4 Bc5 Ke2 Qe7 Re1", "translated"),
        ("e4 e5 Cf3 Cc6 Ac4 Ac5 Rf1", "e4 e5 Nf3 Nc6 Bc4 Bc5 Kf1", "translated"),
        ("e4 e5 Hf3 Hc6 Fc4 Fc5 Ve2 Bb8", "e4 e5 Nf3 Nc6 Bc4 Bc5 Qe2 Rb8", "translated"),
        ("1. e4; e5", "e4", "text_ignored"),
        ("e4 e5 Pf3 Pc6 Lc4", "e4 e5 Nf3 Nc6 Bc4", "translated"),
        ("a4 b5 axb5 a6 b:a6 Lb7 axb7 Sc6 bxa8D", f"{PROMOTION} bxa8=Q", "translated"),
        ("e4 e5 nf3 NC6 bc4 D6 B3", "e4 e5 Nf3 Nc6 Bc4 d6 b3", "move_corrected"),
        ("e4 e5 Nxf3", "e4 e5 Nf3", "move_corrected"),
        ("e4 e5 Nf3+", "e4 e5 Nf3", "move_corrected"),
        ("1. e4 -- 2. d4", "e4 -- d4", "null_move"),
        ("1. e4 2. d5", "e4 d5", "move_number"),
        ("My best game\n\n1. e4 e5", "e4 e5", "text_ignored"),
        ("What is 1. e4 e5", "e4 e5", "text_ignored"),
        ("1. e4 e5 1-0 White won", "e4 e5", "text_ignored"),
        ("1. e4 e5; 2. Nf3 Nc6", "e4 e5", "text_ignored"),
        ("1. e4 [1. d4 d5] e5", "e4 e5", "text_ignored"),
        ("1. e4 N c6", "e4 c6", "text_ignored"),
        ("1. e4 e5) 2. Nf3", "e4 e5 Nf3", "text_ignored"),
        ("1. e4 e5 {open 2. Nf3 {closed} *", "e4 e5", "text_ignored"),
        ('[Event "x"]\n[White "unended]\n\n1. e4 *', "e4", "bad_tag"),
        ('[Result "1-0"]\n\n1. e4 e5 0-1', "e4 e5", "result_differs"),
        ('[variant "Atomic"]\n\n1. e4 e5 *', "e4 e5", "variant"),
        ('[Fen "4k3/8/8/8/8/8/4P3/4K3 w - -"]\n\n1. e4 Kd7 *', "e4 Kd7", "set_up_position"),
        ("[Event no quotes]\n1. e4 *", "e4", "text_ignored"),
    ],
)
def test_nothing_is_changed_or_dropped_in_silence(text, moves, warning):
    (game,) = read(text)
    assert (" ".join(game.moves), game.error, codes(game)) == (moves, None, [warning])


@pytest.mark.parametrize("move", ["bxa8=N", "bxa8N", "bxa8(N)", "bxa8/N", "b7a8n", "bxa8=♘"])
def test_promotions(move):
    assert read(f"{PROMOTION} {move}")[0].moves[-1] == "bxa8=N"


@pytest.mark.parametrize("move", ["exd6 e.p.", "exd6e.p.", "exd6ep", "ed6", "e5:d6"])
def test_en_passant(move):
    (game,) = read(f"e4 a6 e5 d5 {move} a5")
    assert game.moves[-2:] == ["exd6", "a5"]


@pytest.mark.parametrize(
    ("text", "legal", "code", "says"),
    [
        ("1. e4 e5 2. Ke3 Nc6", 2, "illegal_move", 'move 2. "Ke3" (White) is illegal: no king'),
        ("1. e4 f5 2. Qh5+ a6", 3, "illegal_move", 'move 2... "a6" (Black) is illegal: the king'),
        ("f3 e5 g4 Qh4# a3", 4, "illegal_move", "already over"),
        (f"{PROMOTION} bxa8", 8, "illegal_move", "what the pawn becomes"),
        ("d4 e5 Nc3 Bb4 a3 Bxc3+ Bxc3", 6, "illegal_move", "no bishop"),
        ("d4 d5 Nf3 Nf6 Nd2", 4, "ambiguous_move", "write Nbd2 or Nfd2"),
        ("1. e4 e5 2. Nf3 Sc6", 3, "unreadable_move", 'move 2... "Sc6"'),
        ("1. e4 e5 2. Sf3 Sc6 3. Gb5", 4, "unreadable_move", "K, D, T, L, S (German)"),
        ("1. e4 https://lichess.org/abcdefgh", 1, "unreadable_move", "links are not opened"),
        ("1. e4 e5 2. Nf9 Nc6", 2, "unreadable_move", '"Nf9"'),
        ("1. e4 e5 2. N f3", 2, "unreadable_move", 'move 2. "N"'),
        ("1. e4 e5 banana 2. Nf3", 2, "unreadable_move", '"banana"'),
        ("1. e4 e5 {oops 2. Nf3", 2, "unclosed_comment", "{oops"),
        ("1. e4 e5 (1... c5 2. Nf3", 2, "unclosed_variation", 'no ")"'),
        ("1. e4 e5 " + "(" * 201 + ")" * 201 + " 2. Nf3", 2, "variation_too_deep", "200"),
        pytest.param("Nf3 Nf6 Ng1 Ng8 " * 501, 2000, "game_too_long", "1,000 moves", id="endless"),
        ('[FEN "8/8/8 w"]\n1. e4', 0, "invalid_fen", "8/8/8"),
        ('[FEN "8/8/8/8/8/8/4P3/8 w - - 0 1"]\n1. e4', 0, "invalid_fen", "king"),
    ],
)
def test_a_bad_game_says_why_and_spoils_no_other(text, legal, code, says):
    good = '[White "A"]\n\n1. d4 {fine} f5 *\n\n'
    before, bad, after = read(f'{good}[White "B"]\n{text}\n\n{good}')
    assert (bad.checked_plies, bad.error.code) == (legal, code)
    assert bad.error.message.startswith("Game 2: ")
    assert says in bad.error.message
    assert (bad.opening is not None) == (legal > 0)
    assert before.opening.name == after.opening.name == "Dutch Defense"
    assert (after.game, after.error) == (3, None)


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5\n1. d4 d5",
        "e4 e5 1-0 d4 d5 0-1",
        '[A "1"] e4 e5 [A "2"] d4 d5',
        'From: a friend\n\n[A "1"]\n\n1. e4 e5 *\n\nAnd another:\n\n[A "2"]\n\n1. d4 d5 *\nBye',
        '[A "1"]\n\n1. e4 e5 *\n\ufeff[A "2"]\n\n1. d4 d5 *',
        '[A "1"]\n\n1. e4 e5 *\n\n1. d4 d5 *',
    ],
)
def test_where_one_game_ends(text):
    assert [game.moves for game in read(text)] == [["e4", "e5"], ["d4", "d5"]]


def test_games_of_tags_alone_stay_apart():
    games = read('[Round "1"]\n\n[Event "x"]\n[Round "2"]\n\n[White "w"]\n\n1. e4 *')
    assert [game.tags for game in games] == [
        {"Round": "1"},
        {"Event": "x", "Round": "2", "White": "w"},
    ]


def test_tag_values():
    (game,) = read(r'[A "a \"b\" \\"][B "x [y]"] [C "Bobby "Bob" F"] [D “Ann”] [E ""] e4')
    assert game.tags == {"A": 'a "b" \\', "B": "x [y]", "C": 'Bobby "Bob" F', "D": "Ann", "E": ""}


@pytest.mark.parametrize("text", ["", " \n", "{only a comment}"])
def test_text_without_a_game(text):
    with pytest.raises(ConceptreeError, match="no moves"):
        read(text)


def test_pasted_text_has_a_limit(monkeypatch):
    monkeypatch.setenv("CONCEPTREE_MAX_TEXT_BYTES", "5")
    with pytest.raises(ConceptreeError, match="limit of 5 bytes"):
        read("1. e4 e5")


def test_every_corrected_move_is_reported():
    (warning,) = read("e4 e5 nf3 Nxc6 Bc4+")[0].warnings
    assert warning.message == (
        'Move 2. "nf3" was read as Nf3. Move 2... "Nxc6" was read as Nc6. '
        'Move 3. "Bc4+" was read as Bc4.'
    )


@pytest.mark.parametrize(
    ("tagged", "text", "plies"),
    [
        ("0-0", "0-0", 0),
        ("0-0", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 0-0", 6),
        ("0-0", "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0–0", 7),
        ("0-0", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. 0-0", 7),
        ("*", "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. 0-0 0-0", 8),
    ],
)
def test_a_double_forfeit_is_no_castling(tagged, text, plies):
    game, following = read(f'[Result "{tagged}"]\n\n{text}\n\n[White "E"]\n\n1. d4 f5 1-0')
    assert (game.checked_plies, game.error, game.result) == (plies, None, "*")
    assert following.moves == ["d4", "f5"]


@pytest.mark.parametrize("ending", ["\r", "\r\n", "\r\r\n", "\r" * 300_000], ids=len)
def test_any_run_of_carriage_returns_ends_a_line(ending):
    assert read(f"1. e4 ; a remark{ending}e5")[0].moves == ["e4", "e5"]
