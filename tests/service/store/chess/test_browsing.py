import pytest
from sqlalchemy import func, select

from conceptree_app.store.chess.tables import GameRecordRow, GameRow
from conceptree_app.store.chess.tags import day_of, speed_of
from tests.pgns import DUTCH, SEASON, pgn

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


def coloured(tree):
    return [(family["name"], family["colour"]) for family in tree["families"]]


def test_openings_are_ranked_by_points_lost_against_the_ratings(either_shelf):
    def games(moves, results, theirs):
        tags = {"White": "Zoë", "WhiteElo": 1500, "Black": "Bo", "BlackElo": theirs}
        return [pgn(moves, result, **tags, Round=n) for n, result in enumerate(results)]

    lost, won = ["0-1"], ["1-0"]
    outrated = games("1. e4 c5", lost * 10, 2300)
    few = games("1. d4 f5", lost * 3, 1100)
    many = games("1. e4 e6", lost * 12 + won * 7 + ["*"], 1500)
    either_shelf.upload("".join(outrated + few + many))
    families = either_shelf.get("/chess/games/tree", player="Zoë", order="points_lost")["families"]
    assert [(f["name"], f["expected_score"], f["points_lost"]) for f in families] == [
        ("French Defense", 0.5, 2.5),
        ("Dutch Defense", 0.9091, 2.73),
        ("Sicilian Defense", 0.0099, 0.1),
    ]
    as_black = either_shelf.get("/chess/games/tree", player="Bo", order="points_lost")["families"]
    assert (as_black[-1]["name"], as_black[-1]["points_lost"]) == ("French Defense", -2.5)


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
    worst_first = [(dutch, "white"), (sicilian, "black"), (french, "white"), (sicilian, "white")]
    assert coloured(tree(order="lowest_score")) == worst_first
    assert coloured(tree(order="highest_score")) == worst_first[::-1]
    assert coloured(tree(order="losses"))[:2] == [(sicilian, "black"), (dutch, "white")]
    assert names(tree(order="losses", by_colour=False)["families"]) == [sicilian, dutch, french]
    assert len(tree(by_colour=True)["families"]) == 4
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


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("2024.03.09", "20240309"),
        ("2024/3/9", "20240309"),
        ("9.3.2024", "20240309"),
        ("2024.03.??", "20240301"),
        ("2024", "20240101"),
        ("Tue Mar 04 2025", "20250304"),
        ("March 4, 2025", "20250304"),
        ("4 Mar 2025", "20250304"),
        ("2023.02.29", ""),
        ("0000.00.00", ""),
        ("03/09/2024", ""),
        ("????.??.??", ""),
    ],
)
def test_dates(written, day):
    assert day_of({"Date": written}) == day


@pytest.mark.parametrize(
    ("control", "speed"),
    [
        ("120+1", "bullet"),
        ("180", "blitz"),
        ("300+5", "rapid"),
        ("40/5400+30:1800+30", "classical"),
        ("1/86400", "correspondence"),
        ("-", ""),
        ("90 minutes", "classical"),
        ("90 min + 30 sec", "classical"),
        ("40/90+30, SD/30+30", "classical"),
        ("40/120, 20/60", "classical"),
        ("90 + 30 sec", "classical"),
        ("1h30 + 30s", "classical"),
        ("40 moves in 2 hours", "classical"),
        ("90min/40 + 30min + 30s", "classical"),
        ("G/60 d5", "classical"),
        ("G/5;d0", "blitz"),
        ("15'+10\"", "rapid"),
        ("3 | 2", "blitz"),
        ("30 sec", "bullet"),
        ("90+30", "rapid"),
        ("3 days per move", "correspondence"),
        ("2025-03-01", ""),
        ("slow", ""),
    ],
)
def test_time_controls(control, speed):
    assert speed_of({"TimeControl": control}) == speed


def test_search_time_control_and_rating(either_shelf):
    shelf, ratings = either_shelf, {"WhiteElo": 1500, "BlackElo": 1900}
    shelf.upload(
        pgn("1. e4 e5 2. f4", White="Ann", Date="2026.06.01", TimeControl="180+2", **ratings)
        + pgn("1. e4 c5", Black="Ann", TimeControl="600+0", **ratings)
        + pgn(DUTCH, White="Ann", WhiteElo="?", BlackElo="²")
    )
    for params, expected in [
        ({"q": "2026-06-01"}, [1]),
        ({"q": "kings gambit"}, [1]),
        ({"q": "King’s Gambit"}, [1]),
        ({"q": "Sicilian Defence"}, [2]),
        ({"time_control": "rapid"}, [2]),
        ({"time_control": ["blitz", "rapid"]}, [1, 2]),
        ({"player": "Ann", "min_rating": 1800}, [1]),
        ({"player": "Ann", "max_rating": 1800}, [2]),
        ({"min_rating": 1700, "max_rating": 1700}, [1, 2]),
    ]:
        assert shelf.numbers(**params) == expected, params
