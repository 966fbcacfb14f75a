"""A mistake is refused at once, in words for a person."""

import pytest

from tests.service.samples import ANALYSES, problem, queue, upload, video_result


def test_a_misspelt_parameter_is_refused(client):
    refused = client.get("/api/v1/chess/games?playr=Ann")
    assert problem(refused) == (422, "invalid_request")
    assert "'playr'" in refused.json()["detail"]
    assert "player" in refused.json()["detail"]


def test_every_documented_parameter_is_known(client):
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            names = [one["name"] for one in operation.get("parameters", []) if one["in"] == "query"]
            answer = client.request(method, path, params=dict.fromkeys(names, "1"))
            assert "no query parameter" not in answer.text, path


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"commentary": "stir\n" * 201}, "bad_commentary"),
        ({"commentary": "chop\nfry", "spans": "[[0, 2]]"}, "bad_spans"),
        ({"spans": "[[0, 2], [5, 9]]"}, "bad_spans"),
    ],
)
def test_options_that_do_not_fit_are_never_queued(client, add_done, clip, fields, code):
    done = add_done(video_result(), media=clip)
    assert problem(upload(client, clip, **fields)) == (422, code)
    assert problem(client.post(f"{ANALYSES}/{done}/reanalyze", data=fields)) == (422, code)
    assert [entry["id"] for entry in client.get(ANALYSES).json()["items"]] == [done]


def test_a_new_recipe_must_fit_the_spans_that_stay(client, clip):
    address = queue(client, clip, spans="[[1, 4], [0, 2]]")  # the tree builder trims the overlap
    again = client.post(f"{address}/reanalyze", json={"commentary": "chop\nfry\nserve"})
    assert problem(again) == (422, "bad_spans")


def test_a_reference_is_echoed_inherited_and_found(client, clip):
    queue(client, clip)
    address = queue(client, clip, reference="order/7")
    again = client.post(f"{address}/reanalyze").headers["Location"]
    assert client.get(address).json()["reference"] == "order/7"
    found = client.get(ANALYSES, params={"reference": "order/7"}).json()["items"]
    assert [f"{ANALYSES}/{entry['id']}" for entry in found] == [again, address]


@pytest.mark.parametrize(
    ("fields", "detail"),
    [
        ({"title": "x" * 301}, "The title is too long. Keep it to 300 characters."),
        ({"detail": "much"}, "The detail must be a number, such as 1.5."),
        ({"colour": "red"}, "There is no field named colour."),
    ],
)
def test_a_refusal_is_a_plain_sentence(client, clip, fields, detail):
    assert upload(client, clip, **fields).json()["detail"] == detail
