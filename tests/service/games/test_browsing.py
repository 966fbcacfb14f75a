import pytest
from sqlalchemy import func, select

from conceptree.games import label_moves
from conceptree_app.store.chess.tables import GameRecordRow, GameRow
from conceptree_app.store.chess.tags import day_of, identity_of
from tests.pgns import DUTCH, LONG, SEASON, pgn

FILTERS = [
    ({"q": "najdorf ZOE"}, [1, 2, 4]),
    ({"q": "winter"}, [1]),
    ({"q": "b70"}, [3]),
    ({"player": "zoe"}, [1, 2, 3, 4, 5, 6, 7, 8]),
    ({"player": "Zo"}, []),
    ({"player": ["Ann", "Cy"], "colour": "black"}, [5, 6, 7, 10]),
    ({"player": "Zoë", "colour": "black"}, [1, 2, 3]),
    ({"player": "Zoë", "outcome": "loss"}, [1, 2, 7]),
    ({"colour": "black", "outcome": "win"}, [3, 7, 10]),
    ({"since": "2024-03-10", "until": "2024-06-01"}, [3, 4, 5, 6]),
    ({"until": "2023-12-31"}, [7]),
    ({"family": "Sicilian Defense", "variation": "Najdorf Variation"}, [1, 2, 4]),
    ({"family": "Sicilian Defense", "variation": "Najdorf Variation", "line": ""}, [1, 4]),
    ({"family": ""}, [10]),
    ({"with_error": True}, [9]),
]


def results(branch):
    return tuple(branch[key] for key in ("games", "wins", "draws", "losses", "unfinished"))


def names(branches):
    return [branch["name"] for branch in branches]


def test_filters(either_shelf):
    either_shelf.upload("".join(SEASON))
    for params, expected in FILTERS:
        assert either_shelf.numbers(**params) == expected, params
        assert either_shelf.get("/chess/games/tree", **params)["games"] == len(expected), params
    entries = either_shelf.get("/chess/games", player="Zoë", order="game")["items"]
    assert [(entry["colour"], entry["outcome"]) for entry in entries[1:5]] == [
        ("black", "loss"),
        ("black", "win"),
        ("white", "win"),
        ("white", "draw"),
    ]


def test_pages_hold_every_game_once_in_order(either_shelf):
    either_shelf.upload("".join(SEASON))
    by_date = [8, 7, 1, 2, 3, 4, 5, 6, 9, 10]
    orders = {"game": sorted(by_date), "oldest": by_date, "newest": by_date[::-1]}
    for order, expected in orders.items():
        seen, cursor = [], ""
        while cursor is not None:
            page = either_shelf.get("/chess/games", order=order, limit=3, cursor=cursor)
            assert page["total"] == 10
            seen += [entry["game"] for entry in page["items"]]
            cursor = page["next_cursor"]
        assert seen == expected


def test_the_tree_says_where_a_player_loses(either_shelf):
    either_shelf.upload("".join(SEASON))
    assert either_shelf.get("/chess/players")["items"][0] == {"name": "Zoë", "games": 8}
    assert names(either_shelf.get("/chess/players", q="OE")["items"]) == ["Zoë"]

    def tree(**params):
        return either_shelf.get("/chess/games/tree", player="Zoë", **params)

    whole = tree()
    assert (results(whole), whole["score"]) == ((8, 3, 1, 3, 1), 0.5)
    sicilian = whole["families"][0]
    assert (results(sicilian), sicilian["eco"]) == ((4, 2, 0, 2, 0), ["B70", "B90"])
    najdorf, dragon = sicilian["children"]
    assert (najdorf["name"], results(najdorf)) == ("Najdorf Variation", (3, 1, 0, 2, 0))
    assert names(najdorf["children"]) == ["", "English Attack"]
    assert (dragon["name"], dragon["children"]) == ("Dragon Variation", [])

    dutch, french, sicilian = "Dutch Defense", "French Defense", "Sicilian Defense"
    assert names(tree(order="lowest_score")["families"]) == [dutch, sicilian, french]
    assert names(tree(order="highest_score")["families"]) == [french, sicilian, dutch]
    assert names(tree(order="losses")["families"]) == [sicilian, dutch, french]
    assert names(tree(order="name")["families"]) == [dutch, french, sicilian]
    assert names(tree(min_games=3)["families"]) == [sicilian]
    assert results(tree(colour="black")) == (3, 1, 0, 2, 0)


def test_merged_uploads_count_each_game_once_whichever_is_deleted(either_shelf):
    shelf = either_shelf
    uploads = [shelf.upload("".join(part)) for part in (SEASON[:6], SEASON[3:], SEASON)]
    assert shelf.get("/chess/games")["total"] == shelf.get("/chess/games/tree")["games"] == 10
    assert shelf.get("/chess/players")["items"][0]["games"] == 8
    assert shelf.get("/chess/games", repeats=True)["total"] == 23
    assert shelf.get("/chess/games", analysis=uploads[:2])["total"] == 10
    assert [len(shelf.numbers(analysis=one)) for one in uploads] == [6, 7, 10]

    for analysis_id, left in zip(reversed(uploads), (10, 6, 0), strict=True):
        shelf.client.delete(f"/api/v1/analyses/{analysis_id}").raise_for_status()
        assert shelf.get("/chess/games")["total"] == left
    with shelf.client.app.state.store.session() as session:
        for table in (GameRow, GameRecordRow):
            assert session.scalar(select(func.count()).select_from(table)) == 0


def identity(moves=LONG, result="1-0", **tags):
    tags = {"White": "Réti, R", "Black": "Bo", "Date": "2024.01.02", "UTCTime": "10:00:00"} | tags
    game = next(label_moves(pgn(moves, result, **tags), source="test", strict=True))
    return identity_of(
        game.tags, result=game.result, fingerprint=game.fingerprint, plies=game.checked_plies
    )


@pytest.mark.parametrize(
    "change",
    [
        {"moves": LONG.replace("Be3", "Be3! {sharp} (6. Bg5 e6)")},
        {"moves": LONG.translate(str.maketrans("NBQ", "SLD"))},
        {"White": "reti,R", "ECO": "B90", "Round": "-", "Site": "Elsewhere"},
        {"Date": "2024-1-2", "UTCTime": "?"},
    ],
)
def test_a_game_is_the_same_however_it_was_written(change):
    assert identity(**change) == identity()


@pytest.mark.parametrize(
    "change",
    [
        {"moves": f"{LONG} 12. g5"},
        {"result": "0-1"},
        {"Black": "Cy"},
        {"Date": "2024.01.03"},
        {"Round": "2"},
    ],
)
def test_another_game_is_not_a_copy(change):
    assert identity(**change) != identity()


def test_a_short_game_played_again_that_day_is_another_game():
    assert identity(DUTCH) != identity(DUTCH, UTCTime="10:05:00")


def test_identities_stay_what_existing_databases_hold():
    assert identity() == "28fcbfc5b875b32bb0d7ede70fd36b82"


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("2024.03.09", "20240309"),
        ("2024/3/9", "20240309"),
        ("9.3.2024", "20240309"),
        ("2024.03.??", "20240301"),
        ("2024", "20240101"),
        ("2023.02.29", ""),
        ("0000.00.00", ""),
        ("03/09/2024", ""),
        ("????.??.??", ""),
    ],
)
def test_dates(written, day):
    assert day_of({"Date": written}) == day
