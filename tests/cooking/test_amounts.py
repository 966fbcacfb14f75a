"""Amounts, yields and times, read whole."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conceptree.cooking.amounts import ingredient_of
from conceptree.cooking.facts import servings_in, times_in
from conceptree.cooking.recipe import read_recipe

PASTES = Path(__file__).with_name("pastes")


def pasted(name):
    return (PASTES / name).read_text(encoding="utf-8")


def parts(line):
    found = ingredient_of(line)
    return found.amount, found.unit, found.name


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "compound-amounts.txt": [
            (1.125, "cup", "stock"),
            (1.25, "lb", "tomatoes"),
            (2.333, "tbsp", "olive oil"),
            (1, None, "onion"),
            (2, None, "garlic cloves"),
        ],
        "T-and-t.txt": [
            (2, "tbsp", "olive oil"),
            (1, "tsp", "cumin"),
            (1, "tbsp", "paprika"),
            (0.5, "tsp", "salt"),
            (2, "C", "stock"),
            (2, "tbsp", "parsley"),
        ],
        "thousands.txt": [
            (1000, "g", "tomatoes"),
            (1200, "ml", "stock"),
            (1.5, "kg", "chickpeas"),
            (0.5, "tsp", "cumin"),
            (1, None, "onion"),
        ],
        "german-units.txt": [
            (1, None, "Zwiebel"),
            (1, "TL", "Kreuzkümmel"),
            (0.5, "l", "Brühe"),
            (2, "EL", "Olivenöl"),
            (1, "Pck", "Tomaten"),
            (1, "Prise", "Salz"),
            (2, "Dose", "Kichererbsen"),
        ],
        "japanese.txt": [
            (1, "個", "玉ねぎ"),
            (200, "g", "ひよこ豆"),
            (2, "大さじ", "オリーブオイル"),
            (0.25, "小さじ", "塩"),
            (1.5, "カップ", "水"),
            (None, None, "こしょう"),
        ],
        "two-recipes.txt": [(1, None, "onion"), (2, "cans", "chickpeas"), (2, "cups", "stock")],
    }.items(),
)
def test_every_line_of_a_paste_is_read_whole(name, expected):
    assert list(map(parts, read_recipe(pasted(name)).ingredients)) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    {
        "250g/9oz flour": (250, "g", "flour"),
        "9 oz / 250 g butter": (9, "oz", "butter"),
        "1 cup (240 ml) milk": (1, "cup", "milk"),
        ".5 tsp salt": (0.5, "tsp", "salt"),
        "1lb4oz beef": (1.25, "lb", "beef"),
        "1 kg 200 g beef": (1.2, "kg", "beef"),
        "1 cup minus 2 tbsp flour": (0.875, "cup", "flour"),
        "Flour: 1 cup plus 2 tbsp": (1.125, "cup", "Flour"),
        "1,250 kg pork": (1.25, "kg", "pork"),
        "1\u202f200\u00a0ml stock": (1200, "ml", "stock"),
        "2 400 g tins tomatoes": (2, "tins", "tomatoes"),
        "2 150 g salmon fillets": (2, None, "salmon fillets"),
        "400 g can tomatoes": (1, "can", "tomatoes"),
        "2 T-bone steaks": (2, None, "T-bone steaks"),
        "tablespoon of vinegar": (1, "tablespoon", "vinegar"),
        "2 c. à soupe d'huile": (2, "c. à soupe", "huile"),
        "砂糖 大さじ１と１／２": (1.5, "大さじ", "砂糖"),
        "n. B. Salz": (None, None, "Salz"),
        "00 flour": (None, None, "00 flour"),
        "2% milk": (None, None, "2% milk"),
        "80/20 beef": (None, None, "80/20 beef"),
        "half and half": (None, None, "half and half"),
    }.items(),
)
def test_others_of_those_kinds(line, expected):
    assert parts(line) == expected


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"10/.,-(½xTａ ", "cup", "a ", "half", "h", "大さじ", "ſ", "İn"])))
def test_any_line_is_read(pieces):
    line = "".join(pieces)
    assert ingredient_of(line).text == line


@pytest.mark.parametrize(
    ("line", "expected"),
    {
        "Yield: About 3 dozen small cups": "3 dozen small cups",
        "Makes one 9-inch pie": "one 9-inch pie",
        "Makes 1½ cups": "1½ cups",
        "Yield: 2 loaves (16 slices)": "2 loaves",
        "Ergibt 12 Stück": "12 Stück",
        "Servings: 12 muffins": "12 muffins",
        "Serves four": "4",
        "Serves 4-6 as a main": "4-6",
        "4 servings 350 calories": "4",
        "It makes one wonder": None,
    }.items(),
)
def test_a_yield_keeps_its_unit(line, expected):
    assert servings_in(line) == expected


@pytest.mark.parametrize(
    ("text", "minutes"),
    {
        "Prep: 10 min | Cook: 1 hr 5 min": {"prep": 10, "cook": 65},
        "Cook Time\n1 hour hr 20 minutes mins": {"cook": 80},
        "Arbeitszeit ca. 20 Minuten Gesamtzeit ca. 40 Minuten": {"prep": 20, "total": 40},
        "Cuisson : 1h30": {"cook": 90},
        "Ready in 45m": {"total": 45},
        "Resting time: 2 hours": {},
        "If it is pale you can bake 5 minutes longer": {},
    }.items(),
)
def test_a_recipes_times_are_read(text, minutes):
    times = times_in(text.splitlines())
    found = times.model_dump(exclude_none=True) if times else {}
    assert found == {name: 60 * value for name, value in minutes.items()}


STEW, PANCAKES = pasted("two-recipes.txt").replace("Banana", "\0Banana").split("\0")


@pytest.mark.parametrize(
    ("text", "said", "title", "steps"),
    [
        (STEW + PANCAKES, "", "Chickpea stew", 5),
        (f"{PANCAKES}\n{STEW}", "Fry an onion, then add the chickpeas.", "Chickpea stew", 5),
        (STEW + PANCAKES, "Mash two bananas with an egg.", "Banana pancakes", 3),
        (STEW + PANCAKES, "Onion, chickpeas, stock. Now bananas and eggs.", "Chickpea stew", 8),
        (STEW + PANCAKES.replace("Serves 2", ""), "Chickpeas go in the stock.", "Chickpea stew", 5),
        (STEW + PANCAKES.replace("Banana pancakes", "For the top:"), "Onion", "Chickpea stew", 8),
    ],
)
def test_of_two_recipes_the_one_that_is_made_is_taken(text, said, title, steps):
    recipe = read_recipe(text, said=said)
    assert (recipe.title, len(recipe.steps)) == (title, steps)
    assert {"1 onion", "2 bananas"} <= {line.text for line in recipe.lines}


@pytest.mark.parametrize(
    "text",
    [
        pasted("two-chapters-on-a-line.txt"),
        "0:00 Intro | 0:08 Chopping | 0:20 Frying | 0:36 Simmering",
        "0:00 Intro 0:08 Chopping 0:20 Frying 0:36 Simmering",
        "Intro 0:00, Chopping 0:08\nFrying 0:20 / Simmering 0:36",
        "0:00 Intro\n0:08 - 0:20 Chopping\n0:20 - 0:36 - Frying\n0:36 Simmering",
    ],
)
def test_chapters_may_share_a_line(text):
    chapters = [(chapter.start, chapter.text) for chapter in read_recipe(text, 60).chapters]
    assert chapters == [(0, "Intro"), (8, "Chopping"), (20, "Frying"), (36, "Simmering")]
