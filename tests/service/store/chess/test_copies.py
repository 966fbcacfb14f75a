"""Each game counts once, and no game or note is lost in the counting."""

import pytest
from alembic import command

from conceptree_app.store.migrate import alembic_config, migrate
from tests.pgns import DUTCH, FRIED_LIVER, LONG, NAJDORF, WITH_NOTES, pgn

pytestmark = pytest.mark.slow

UNNAMED = {"White": "?", "Black": "?"}


def game(moves=LONG, result="1-0", **tags):
    usual = {"White": "Réti, R", "Black": "Bo", "Date": "2024.01.02", "UTCTime": "10:00:00"}
    return pgn(moves, result, **usual | tags)


COUNTS = {
    "notes": ([game(), game(LONG.replace("Be3", "Be3! {sharp} (6. Bg5 e6)"))], 1),
    "letters": ([game(), game(LONG.translate(str.maketrans("NBQ", "SLD")))], 1),
    "spelling": ([game(), game(White="reti,R", Date="2024-1-2", Round="-", Site="Elsewhere")], 1),
    "long, with no names or time": ([game(**UNNAMED), game(UTCTime="?", **UNNAMED)], 1),
    "short, with no time": ([game(DUTCH), game(DUTCH, UTCTime="?")], 1),
    "no last move": ([game(), game(f"{LONG} 12. g5")], 1),
    "no last move or time": ([game(), game(f"{LONG} 12. g5", UTCTime="?")], 1),
    "another result": ([game(), game(result="0-1")], 2),
    "another player": ([game(), game(Black="Cy")], 2),
    "another day": ([game(), game(Date="2024.01.03")], 2),
    "another round": ([game(), game(Round="2")], 2),
    "a rematch": ([game(DUTCH), game(DUTCH, UTCTime="10:05:00")], 2),
    "a longer rematch": ([game(), game(f"{LONG} 12. g5", UTCTime="10:05:00")], 2),
    "a copy of either rematch": ([game(DUTCH, UTCTime=t) for t in ("10:00", "?", "10:05")], 2),
    "short, by nobody": ([game(DUTCH, **UNNAMED), game(DUTCH, UTCTime="?", **UNNAMED)], 2),
    "one more move, by nobody": ([game(**UNNAMED), game(f"{LONG} 12. g5", **UNNAMED)], 2),
    "one more move, undated": ([game(m, Date="2024.??.??") for m in (LONG, f"{LONG} 12. g5")], 2),
    "lines of a repertoire": ([game(NAJDORF, "*"), game(f"{NAJDORF} 6. Be3", "*")], 2),
    "two last moves": ([game(f"{LONG} 12. g5"), game(f"{LONG} 12. h4")], 2),
    "two typos": ([game("1. e4 e5 2. Bb6 a6"), game("1. e4 e5 2. Bc5 Bc5")], 2),
    "one typo twice": ([game("1. e4 e5 2. Bb6 a6")] * 2, 1),
    "no last moves": ([game(NAJDORF), game(), game(f"{LONG} 12. g5 b4")], 1),
    "a typo and its mending": ([game(), game(LONG.replace("Be6", "Be5"))], 1),
    "a move left out": ([game(), game(LONG.replace("8. f3 Be7 ", ""))], 1),
    "a typo in a rematch": ([game(), game(LONG.replace("Be6", "Be5"), UTCTime="11:00:00")], 2),
    "a typo in another game": ([game(), game(FRIED_LIVER.replace("Nb4", "Nb5"))], 2),
}


@pytest.mark.parametrize("case", COUNTS)
def test_how_many_games_there_are_in_any_order(shelf, case):
    copies, count = COUNTS[case]
    for files in (copies, copies[::-1], ["".join(copies)]):
        # A second game, so that no upload waits for the concepts of a single one.
        uploads = [shelf.upload(text + pgn("1. a3")) for text in files]
        assert shelf.get("/chess/games", analysis=uploads)["total"] == count + 1
        for upload in uploads:
            shelf.client.delete(f"/api/v1/analyses/{upload}")


def test_the_longer_copy_stands_for_both(either_shelf):
    either_shelf.upload(game(f"{LONG} 12. g5") + game(DUTCH))
    either_shelf.upload(game() + game(DUTCH))
    lengths = [entry["length"] for entry in either_shelf.get("/chess/games")["items"]]
    assert sorted(lengths) == [2, 23]


@pytest.mark.parametrize("order", [1, -1])
def test_a_plain_copy_takes_no_note_away(either_shelf, order):
    shelf = either_shelf
    for moves in [WITH_NOTES, f"{FRIED_LIVER} 10. d4"][::order]:
        shelf.upload(game(moves) + game(DUTCH))
    (entry,) = shelf.get("/chess/games", q="fried")["items"]
    assert shelf.get(f"/analyses/{entry['analysis_id']}/games/1")["side_lines"]
    text = shelf.request("/chess/games/export").text
    assert [text.count(part) for part in ("[White ", "Na5 was best.", "Bd7", "10. d4")] == [
        2,
        1,
        1,
        1,
    ]


CLUB = {"White": "Ann", "Black": "Bob", "Date": "2026.03.07"}
LEGAL = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7"
COACH = pgn(LEGAL.replace("g6", "g6?? {Look at f7.} (4... Nf6 5. h3)"), "1-0", **CLUB)
CLOCKS = pgn(f"{LEGAL} 7. Nd5# {{[%clk 0:04:23]}}", "1-0", **CLUB, TimeControl="300")


@pytest.mark.parametrize("order", [1, -1])
def test_every_view_has_the_notes_of_every_copy(either_shelf, order):
    shelf = either_shelf
    uploads = [shelf.upload(text + pgn("1. a3")) for text in [COACH, CLOCKS][::order]]
    exports = [shelf.request("/chess/games/export").text]
    for upload in uploads:
        shown = shelf.get(f"/analyses/{upload}/games/1")
        assert [(n["nags"], n["comment"], n["commands"]) for n in shown["notes"]] == [
            ([4], "Look at f7.", {}),
            ([], "", {"clk": "0:04:23"}),
        ]
        assert (shown["moves"][-1], shown["side_lines"][0]["moves"]) == ("Nd5#", ["Nf6", "h3"])
        (entry,) = shelf.get("/chess/games", analysis=upload, player="Bob")["items"]
        (mistake,) = shelf.get("/chess/games/mistakes", analysis=upload, player="Bob", min_games=1)[
            "items"
        ]
        assert (entry["length"], mistake["san"], mistake["blunders"]) == (13, "g6", 1)
        for path in ("games/1/export", "export"):
            exports.append(shelf.request(f"/analyses/{upload}/{path}", format="pgn").text)
    for text in exports:
        assert [text.count(part) for part in ("Look at", "$4", "h3", "%clk", "Nd5#")] == [1] * 5
    assert shelf.get("/chess/games", time_control="blitz")["total"] == 1

    shelf.client.delete(f"/api/v1/analyses/{uploads[::order][0]}")
    assert "Look at" not in shelf.request("/chess/games/export").text
    assert shelf.get("/chess/games/mistakes", player="Bob", min_games=1)["items"] == []


def test_a_newer_copy_corrects_a_mark_and_a_side_line(shelf):
    first = shelf.upload(COACH.replace("Nf6", "Nf7") + pgn("1. a3"))
    faulty = shelf.get(f"/analyses/{first}/games/1")
    assert ("Nf7" in faulty["warnings"][0]["message"], "Nf7" in faulty["text"]) == (True, True)
    shelf.upload(COACH.replace("??", "?!") + pgn("1. a3"))
    mended = shelf.get(f"/analyses/{first}/games/1")
    assert (mended["warnings"], "text" in mended, len(mended["side_lines"])) == ([], False, 1)
    (mistake,) = shelf.get("/chess/games/mistakes", player="Bob", min_games=1)["items"]
    assert (mistake["inaccuracies"], mistake["blunders"], mended["notes"][0]["nags"]) == (1, 0, [6])


def test_a_mended_game_replaces_the_faulty_one_in_its_file(either_shelf):
    shelf = either_shelf
    typos = ["1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. Ba4", "1. e4 e5 2. Nf3 Nc6 3. Bc5 Bc5 4. c3 Nf6"]
    file = shelf.upload("".join(pgn(moves, "1-0", **CLUB) for moves in typos))
    mend = shelf.upload(pgn(typos[0].replace("Bb6", "Bb5"), "1-0", **CLUB))
    for chosen in ({}, {"analysis": file}):
        assert shelf.numbers(with_error=True, **chosen) == [2]
        assert shelf.get("/chess/games/position", **chosen)["games"] == 2
        families = shelf.get("/chess/games/tree", **chosen)["families"]
        assert [(f["name"], f["games"]) for f in families] == [
            ("King's Knight Opening", 1),
            ("Ruy Lopez", 1),
        ]
    assert "error" not in shelf.get(f"/analyses/{file}/games/1")
    assert "Bb6" not in shelf.request(f"/analyses/{file}/export", format="pgn").text
    assert "Bb6" in shelf.request("/chess/games/export", analysis=file, repeats=True).text
    shelf.client.delete(f"/api/v1/analyses/{mend}")
    assert shelf.numbers(with_error=True) == [1, 2]


@pytest.mark.parametrize(
    ("faulty", "later", "count"),
    [
        ("1. e4 e5 2. Ke3 Nc6", "1. e4 e5 2. Nf3 Nc6", 1),
        ("1. e4 e5 2. Ke3 Nc6", "1. e4 e5", 1),
        ("1. e4 e5 2. Ke3 Nc6 3. Bb6", "1. e4 e5 2. Nf3 Nc6 3. Bb6", 1),
        ("1. e4 {Best e5 2. Nf3 1-0", "1. e4 {Best} e5 2. Nf3 1-0", 1),
        ('[FEN "4k3/8/8/8/8/8/4P3/8 w"] e4 Kd7', '[FEN "4k3/8/8/8/8/8/4P3/4K3 w"] e4 Kd7', 1),
        ("1. e4 Nf3", "1. e4 e5 2. Nf3", 1),
        ("1. e4 Nf3", "1. e4 d5 2. Bb5+", 2),
        ("1. e4 e5 2. Ke3", "1. e4 c5 2. Nf3", 2),
    ],
)
def test_a_game_by_nobody_is_mended_only_by_a_later_one(shelf, faulty, later, count):
    for text in (faulty, later):
        shelf.upload(pgn("1. a3") + f'[Event "?"]\n{text}')
    assert shelf.get("/chess/games")["total"] == count + 1


def test_lines_of_one_repertoire_do_not_mend_each_other(shelf):
    for _ in range(2):
        shelf.upload(pgn(f"{NAJDORF} 6. Be3") + pgn(f"{NAJDORF} 6. Bg6"))
    assert shelf.get("/chess/games")["total"] == 2


def test_games_stored_before_the_copies_were_matched_are_read_again(either_shelf):
    shelf = either_shelf
    typos = "".join(COUNTS["two typos"][0])
    shelf.upload(game(WITH_NOTES, TimeControl="180+0") + typos)
    shelf.upload(game(FRIED_LIVER, UTCTime="?") + typos)
    store = shelf.client.app.state.store
    with store.engine.begin() as connection:
        command.downgrade(alembic_config(connection), "0005-1")
        connection.exec_driver_sql("UPDATE games SET identity = number || analysis_id, words = ''")
    migrate(store)
    assert shelf.get("/chess/games")["total"] == shelf.get("/chess/games/position")["games"] == 3
    assert shelf.numbers(q="2024-01-02 knights defence", time_control="blitz") == [1]
    assert "Na5 was best." in shelf.request("/chess/games/export").text
