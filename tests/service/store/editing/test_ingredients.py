"""Ingredients are corrected as captions are, and a paste is read before it is used."""

import json

import pytest

from conceptree.cooking.amounts import ingredient_of
from conceptree_app.jobs.tasks.analysis.analyzing import Outcome
from conceptree_app.store.editing.answer import Answer
from conceptree_app.store.editing.ingredients import keep_ingredients
from tests.trees import najdorf, pasta


def listing(*lines):
    return pasta(ingredients=[ingredient_of(line, 13) for line in lines])


def texts(holder):
    return [each["text"] for each in holder["ingredients"]]


@pytest.fixture
def id(add, clip):
    return add(listing("200 g penne", "jam", "paprika"), media=clip)


@pytest.fixture
def save(client):
    def save(id, *lines, start=13):
        tree = client.get(f"/analyses/{id}/concepts").json()
        tree["ingredients"] = [{"text": line, "start": start} for line in lines]
        return client.put(f"/analyses/{id}/concepts", json=tree, headers={"If-Match": tree["etag"]})

    return save


def test_a_correction_is_a_revision_and_is_exported(client, id, save):
    ham = save(id, "200 g penne", " 2 slices\nof ham").json()["ingredients"][1]
    parts = {"name": "ham", "text": "2 slices of ham", "start": 13, "amount": 2, "unit": "slices"}
    assert ham == parts
    assert client.get(f"/analyses/{id}").json()["result"]["ingredients"][1] == parts
    recipe, card = (
        client.get(f"/analyses/{id}/export", params={"format": format}).text
        for format in ("recipe", "card")
    )
    assert json.loads(recipe)["recipeIngredient"] == ["200 g penne", "2 slices of ham"]
    assert "<li>2 slices of ham</li>" in card
    assert "paprika" not in card
    first = client.get(f"/analyses/{id}/concepts?revision=0").json()
    assert texts(first) == ["200 g penne", "jam", "paprika"]


def test_they_stay_when_only_the_tree_is_saved_and_go_with_a_reset(client, id, save):
    url, saved = f"/analyses/{id}/concepts", save(id).json()
    saved["concepts"][0]["caption"] = "cook the penne"
    tree = {"concepts": saved["concepts"]}
    again = client.put(url, json=tree, headers={"If-Match": saved["etag"]}).json()
    assert texts(again) == []
    reset = client.delete(url, headers={"If-Match": again["etag"]}).json()
    assert texts(reset) == ["200 g penne", "jam", "paprika"]


def test_refining_keeps_what_was_written_and_what_was_taken_away(client, id, save, run_jobs):
    def refined(detail, *lines):
        client.post(f"/analyses/{id}/refine", json={"detail": detail}).raise_for_status()
        run_jobs(analyze=lambda job: Outcome(listing(*lines), (None, None)))
        return texts(client.get(f"/analyses/{id}").json()["result"])

    save(id, "300 g penne", "ham")
    assert refined(2, "200 g penne", "jam", "salt") == ["300 g penne", "salt", "ham"]
    assert refined(3, "penne", "paprika", "oil") == ["300 g penne", "oil", "ham"]


def test_a_list_that_cannot_be_saved_changes_nothing(client, add, id, save):
    for refusal in (save(id, " "), save(id, "ham", start=61), save(add(najdorf()), "ham")):
        assert refusal.json()["code"] == "invalid_tree"
    assert client.get(f"/analyses/{id}/concepts").json()["revision"] == 0


def test_a_paste_is_read_before_it_is_used(client):
    def read(text):
        return client.post("/recipes/read", json={"commentary": text}).json()

    soup = read("Leek soup\nServes 2\n\n1 leek\n1 l stock\n\nSlice the leek.\nBoil it.")
    assert (soup["title"], soup["servings"], soup["fault"]) == ("Leek soup", "2", None)
    roles = [line["role"] for line in soup["lines"]]
    assert roles == ["other"] * 2 + ["ingredient"] * 2 + ["step"] * 2
    chapters = read("0:00 Intro\n0:30 Leeks")
    assert ([x["start"] for x in chapters["chapters"]], chapters["fault"]) == ([0, 30], None)
    assert "nothing is fetched" in read("https://example.com/soup")["fault"]


def test_a_web_address_is_refused_before_any_work(client, id):
    refusal = client.post(f"/analyses/{id}/refine", json={"commentary": "www.example.com/soup"})
    assert (refusal.status_code, refusal.json()["code"]) == (422, "bad_commentary")


def answer(lines, pasted):
    commentary = "\n".join(["[Ingredients]", *lines, "[Steps]", "Cook."]) if pasted else None
    return Answer(options={"commentary": commentary}, result=listing(*lines))


@pytest.mark.parametrize(
    ("heard", "mine", "recipe", "expected"),
    [
        (
            ["pork butt"],
            ["pork shoulder"],
            ["4 lb pork butt, cubed"],
            ["4 lb pork shoulder, cubed"],
        ),
        (["pork butt"], ["pork shoulder"], ["4 lb boneless pork shoulder"], None),
        (["2 lb pork butt"], ["2 lb pork shoulder"], ["4 lb pork butt"], ["4 lb pork shoulder"]),
        (["2 lb pork"], ["3 lb pork"], ["4 lb pork"], ["3 lb pork"]),
        (["salt", "oil"], ["oil"], ["1 tsp salt", "oil"], None),
        (["oil"], ["oil", "limes"], ["oil", "2 limes"], None),
        ([], ["1 tbsp oil"], ["100 ml sesame oil"], ["100 ml sesame oil", "1 tbsp oil"]),
        ([], ["salt"], ["kosher salt, to taste"], None),
        (["buter"], ["butter"], ["50 g butter", "1 tbsp butter, for the tin"], None),
    ],
)
def test_aligning_a_recipe_joins_its_lines_to_the_corrections(heard, mine, recipe, expected):
    old, saved = answer(heard, pasted=False), listing(*mine).ingredients
    for _ in range(2):
        new = answer(recipe, pasted=True)
        old, saved = new, keep_ingredients(saved, old, new)
        assert [each.text for each in saved] == (expected or recipe)


def test_a_recipes_line_is_removed_alone_and_its_new_amount_comes_through():
    lines = ["50 g butter", "1 tbsp butter", "4 lb pork butt"]
    saved = listing("50 g butter", "4 lb pork shoulder").ingredients
    new = answer([*lines[:2], "5 lb pork butt"], pasted=True)
    kept = keep_ingredients(saved, answer(lines, pasted=True), new)
    assert [(x.text, x.amount) for x in kept] == [("50 g butter", 50), ("5 lb pork shoulder", 5)]
