"""The steps to follow, over REST."""

import pytest

from conceptree.cooking.amounts import ingredient_of
from conceptree.core.hierarchy import Caution, Evidence
from tests.trees import najdorf, step, video

SAID = [Evidence(kind="speech", start=0, end=1, text="...")]
LINES = [
    "oil",
    "one pound of ground beef",
    "1 tsp sesame oil",
    "a few sprigs of thyme",
    "Gochugaru",
]


def beef(**fields):
    first = step("1", [0, 5, 10], "cook the beef", ["heat the oil", "add one pound of ground beef"])
    first.key_frame = 5
    first.evidence, first.cautions = SAID, [Caution(text="do not pass 5 minutes", start=6)]
    second = step("2", [10, 20], "sauce", ["stir sesame oil and gochugaru into the beef"])
    return video([first, second], ingredients=list(map(ingredient_of, LINES)), **fields)


def text(line):
    return "".join(phrase["text"] for phrase in line["phrases"])


def test_it_scales_the_list_and_the_steps_together(client, add):
    address = f"/analyses/{add(beef(title='Korean beef'))}/walkthrough"
    shown = client.get(address, params={"factor": 2, "metric": True}).json()
    assert [(text(x), x["unscaled"]) for x in shown["ingredients"]] == [
        ("oil", "no_amount"),
        ("900 g of ground beef", None),
        ("2 tsp sesame oil", None),
        ("a few sprigs of thyme", "unclear"),
        ("Gochugaru", "no_amount"),
    ]
    first, second = shown["steps"]
    assert list(map(text, first["actions"])) == ["Heat the oil", "Add 900 g of ground beef"]
    assert first["cautions"][0]["phrases"][-1] == {
        "text": "5 minutes",
        "role": "time",
        "seconds": 300,
    }
    assert [x["ingredients"] for x in (first, second)] == [[0, 1], [1, 2, 4]]
    assert [x["caption"]["guess"] for x in (first, second)] == [False, True]


@pytest.mark.parametrize(
    ("servings", "makes"),
    [
        ("4", ("8", 4, True)),
        ("4-6", ("8–12", 4, True)),
        ("3 dozen small cups", ("6 dozen small cups", 3, False)),
        ("1 loaf", ("2 loaves", 1, False)),
        ("one 9-inch pie", ("2 × 9-inch pies", 1, False)),
        ("500 ml", ("1 l", None, False)),
        ("a crowd", ("2 × a crowd", None, False)),
    ],
)
def test_the_yield_scales_in_its_unit(client, add, servings, makes):
    shown = client.get(f"/analyses/{add(beef(servings=servings))}/walkthrough?factor=2").json()
    assert tuple(shown["makes"].values()) == makes


def test_it_has_a_persons_words_and_pictures(client, add, edit):
    def correct(steps):
        steps[0].update(caption="brown 2 lb beef", picture=3)
        steps[1]["picture"] = "none"

    analysis_id = add(beef())
    edit(analysis_id, correct).raise_for_status()
    shown = client.get(f"/analyses/{analysis_id}/walkthrough?factor=0.5").json()
    assert text(shown["steps"][0]["caption"]) == "Brown 1 lb beef"
    assert [shown["picture"], *(x["picture"] for x in shown["steps"])] == [3, 3, None]


def test_refusals(client, add, as_bob):
    address = f"/analyses/{add(beef())}/walkthrough"
    for factor in ("0", "-1", "nan", "1e9"):
        assert client.get(address, params={"factor": factor}).status_code == 422
    assert client.get(address, headers=as_bob).status_code == 404
    assert client.get(f"/analyses/{add(najdorf())}/walkthrough").json()["code"] == "not_a_video"
    long = video([step("1", [0, 5], "stir " * 70_000, ["stir"])])
    assert client.get(f"/analyses/{add(long)}/walkthrough").json()["code"] == "too_long"
