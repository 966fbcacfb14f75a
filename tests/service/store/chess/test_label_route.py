import pytest

from tests.pgns import NAJDORF


def label(client, moves):
    return client.post("/api/v1/chess/label", json={"moves": moves})


def test_names_the_najdorf_and_stores_nothing(client):
    game = label(client, NAJDORF).json()
    assert (game["kind"], game["unit"], game["length"]) == ("chess", "ply", 10)
    assert game["opening"]["eco"] == "B90"
    assert game["opening"]["name"] == "Sicilian Defense: Najdorf Variation"
    assert game["concepts"][-1]["children"][-1]["end"] == 10
    assert client.get("/api/v1/analyses").json()["items"] == []


def test_an_illegal_move_is_named_and_the_moves_before_it_are_labelled(client):
    response = label(client, "1. e4 c5 2. Ke3 d6")
    game = response.json()
    assert response.status_code == 200
    assert game["moves"] == ["e4", "c5"]
    assert game["opening"]["name"] == "Sicilian Defense"
    assert game["error"]["code"] == "illegal_move"
    assert "Ke3" in game["error"]["message"]


@pytest.mark.parametrize(
    ("moves", "status", "code"),
    [
        ("", 422, "no_games"),
        ("1. e4 e5 *\n\n1. d4 d5 *", 422, "several_games"),
        ("1. e4 {" + "x" * 10**6 + "}", 413, "too_large"),
        (None, 422, "invalid_request"),
    ],
    ids=["empty", "several", "too large", "no text"],
)
def test_refusals(client, moves, status, code):
    response = label(client, moves)
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.headers["content-type"] == "application/problem+json"


@pytest.mark.parametrize("text", [r"[White \"\ud800\"] 1. e4", r"1. e4 \udc00", r"1. e4 \u0000"])
def test_half_characters_get_an_answer(client, text):
    headers = {"content-type": "application/json"}
    response = client.post("/api/v1/chess/label", content=f'{{"moves": "{text}"}}', headers=headers)
    assert response.status_code in (200, 422)
