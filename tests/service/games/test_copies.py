"""Each game counts once, and no game or note is lost in the counting."""

import pytest
from alembic import command

from conceptree_app.store.migrate import alembic_config, migrate
from tests.pgns import DUTCH, FRIED_LIVER, LONG, NAJDORF, WITH_NOTES, pgn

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
