"""Families over variations over groups of moves, from the book and from one's own games."""

from tests.service.samples import problem

MAP = "/concept-map/chess"
PIETROWSKY = "Blackmar-Diemer Gambit Accepted: Pietrowsky Defense"
GAMES = "".join(
    f'[White "{white}"]\n[Black "{black}"]\n[Result "{result}"]\n\n{moves} {result}\n\n'
    for white, black, result, moves in [
        ("Ann", "Bo", "1-0", "e4 e6 d4 d5 e5 c5"),
        ("Cy", "Ann", "1-0", "e4 c6 d4 d5 exd5 cxd5"),
        # Off the book, after castling rights are lost, and where d4 allows en passant.
        ("Ann", "Cy", "1/2-1/2", "h4 c5 Rh3 c4 d4 d5"),
        ("Bo", "Cy", "0-1", "d4 Nf6 c4 d5"),
    ]
)
BREAK = {"moves": "e4 e6 d4 d5", "start": 2}


def names(concepts):
    return [concept["name"] for concept in concepts]


def test_the_papers_example_shares_groups_in_an_empty_library(shelf):
    picture = shelf.get(MAP, opening=PIETROWSKY)
    concepts = picture["concepts"]
    links = [(concepts[link["parent"]], concepts[link["child"]]) for link in picture["links"]]
    assert (concepts[picture["chosen"]]["name"], picture["games"]) == (PIETROWSKY, 0)
    own = [child for parent, child in links if parent["name"] == PIETROWSKY]
    assert " ".join(names(own)).replace("...", "") == "d4 d5 e4 dxe4 Nc3 Nf6 f3 exf3 Nxf3 Nc6"
    assert any(child in own and "Blackmar" not in parent["name"] for parent, child in links)
    for parent, child in links:
        if child["kind"] == "group":
            played = " ".join(parent["moves"]).replace("+", "")
            assert child["name"].strip(".").replace("+", "") in played


def test_the_picture_starts_with_the_largest_families_or_the_most_played(shelf):
    assert names(shelf.get(MAP)["concepts"])[0] == "Sicilian Defense"
    assert "Sicilian Defense" not in names(shelf.get(MAP, offset=1)["concepts"])
    assert shelf.get(MAP, offset=1000)["concepts"] == []
    shelf.upload("e4 e6 d4 d5 e5 *")
    assert names(shelf.get(MAP, width=2)["concepts"])[:2] == [
        "French Defense",
        "French Defense: Advance Variation",
    ]


def test_a_group_has_the_games_that_play_it_in_any_position(two_owners):
    ann, bo = two_owners
    ann.upload(GAMES), ann.upload(GAMES, "again.pgn")
    games = ann.get(f"{MAP}/games", **BREAK)["items"]
    assert [(game["game"], game["ply"]) for game in games] == [(3, 6), (2, 4), (1, 4)]
    group = ann.get(f"{MAP}/concept", **BREAK, player="Ann")
    assert [group["games"][each] for each in ("wins", "draws", "losses")] == [1, 1, 1]
    scores = {x["name"]: x["games"]["score"] for x in group["parents"] if x["games"]["games"]}
    assert scores == {"French Defense": 1, "Caro-Kann Defense": 0, "Kádas Opening": 0.5}
    assert "Slav Defense" in names(group["variations"])
    assert names(group["before"])[:2] == ["e4 e6", "e4 c6"]
    assert bo.get(f"{MAP}/games", **BREAK)["total"] == 0


def test_an_opening_has_its_variations_games(shelf):
    upload = shelf.upload(GAMES)
    french = shelf.get(f"{MAP}/concept", opening="French Defense")
    assert names(french["variations"])[0] == "French Defense: Advance Variation"
    assert (french["games"]["wins"], names(french["before"])) == (1, ["King's Pawn Game"])
    assert french["regenerated"][0]["words"]
    assert [x["game"] for x in shelf.get(f"{MAP}/games", opening="French Defense")["items"]] == [1]
    assert names(shelf.get(f"{MAP}/openings", name="pietrowsky defence")["items"]) == [PIETROWSKY]
    shelf.client.delete(f"/api/v1/analyses/{upload}")
    assert shelf.get(f"{MAP}/games", opening="French Defense")["total"] == 0


def test_a_group_that_no_opening_plays_still_has_a_place(shelf):
    group = {"moves": "h4 a5 Rh3 Ra6 " + "Rg3 Rb6 Rh3 Ra6 " * 12, "start": 2}
    assert shelf.get(f"{MAP}/concept", **group)["parents"] == []
    assert [concept["kind"] for concept in shelf.get(MAP, **group)["concepts"]] == ["group"]


def test_an_address_that_is_no_concept_is_refused(shelf):
    assert problem(shelf.request(MAP, opening="Nonsense Attack")) == (404, "not_found")
    for params in (
        {"moves": "e4 e4"},
        {"moves": "e4 --"},
        {"moves": "e4", "start": 1},
        {"moves": "e4", "opening": "French Defense"},
        {},
    ):
        assert problem(shelf.request(f"{MAP}/concept", **params)) == (422, "invalid_group")
