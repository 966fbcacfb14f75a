import json
from pathlib import Path

import pytest

from conceptree.cooking.amounts import ingredient_of
from conceptree.cooking.kitchen import clauses
from conceptree.cooking.recipe import checked_recipe, exact_text, read_recipe
from conceptree.core.errors import ConceptreeError
from conceptree.core.options import Options
from conceptree.language.english import words

STEPS = ["Chop 2 onions.", "Heat 1.5 tbsp. oil to 350.", "Fry for 5-6 minutes."]
A, B, C = STEPS
PASTES = Path(__file__).with_name("pastes.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", [*map(json.loads, PASTES)], ids=lambda case: case["kind"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_a_paste_gives_its_steps_and_ingredients(case, newline):
    recipe = read_recipe(case["text"].replace("\n", newline))
    assert (recipe.steps, recipe.ingredients) == (case["steps"], case["ingredients"])
    for fact in {"title", "servings"} & case.keys():
        assert getattr(recipe, fact) == case[fact]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("https://example.com/pasta?x=1", "web address"),
        ("Look at this! www.example.com/pasta", "web address"),
        ("example.com/recipes/pasta", "web address"),
        ("Ingredients\n1 onion\n400 g tomatoes\nsalt", "only ingredients"),
        ("1 onion\n400 g tomatoes", "only ingredients"),
        ("I love this one so much!\nThanks for watching.\n#pasta", "no step"),
        ("Tomato pasta", "no step"),
        ('{"@type": "Recipe", "recipeInstructions": ["Chop the on', "cut off"),
        ("Stir the pot.\n" * 201, "201 steps"),
    ],
    ids=lambda value: value[:20],
)
def test_a_text_that_cannot_be_aligned_is_refused_with_the_reason(text, said):
    with pytest.raises(ConceptreeError, match=said):
        checked_recipe(Options(commentary=text), 60)


CHAPTERS = "0:00 Intro\n0:20 Chop the onions\n0:45 Fry the onions\n"


@pytest.mark.parametrize("length", [60, 30], ids=["its own cut", "a shorter cut"])
@pytest.mark.parametrize(
    "text",
    [
        f"{CHAPTERS}\n{A}\n{B}\n{C}",
        f"1. {A}\n2. {B}\n3. {C}\n\n{CHAPTERS}",
        f"Method\n{A} {B} {C}\n0:00\nIntro\n0:20\nChop the onions\n0:45\nFry the onions",
        f"- {A}\n- {B}\n- {C}\n- Intro 0:00\n- Chop the onions 0:20\n- Fry the onions (0:45)",
        f"[Steps]\n{A}\n{B}\n{C}\n[Left out]\n{CHAPTERS}",
    ],
)
def test_a_method_comes_before_chapters(text, length):
    recipe = read_recipe(text, length)
    assert (recipe.steps, recipe.chapters) == (STEPS, [])


@pytest.mark.parametrize(
    ("text", "ingredients"),
    [
        (CHAPTERS, []),
        (exact_text(CHAPTERS.splitlines()), []),
        (f"Make the best onions in minutes. Use any pan.\n{CHAPTERS}", []),
        (f"Heute gibt es Zwiebeln.\nSie sind schnell gemacht.\n{CHAPTERS}", []),
        (f"{CHAPTERS}\nMy gear:\n- Iron pan\n- Big knife", []),
        (
            f"Ingredients\n2 onions\nOlive oil\n{CHAPTERS}\nServe them hot!",
            ["2 onions", "Olive oil"],
        ),
    ],
)
def test_with_no_method_the_chapters_and_the_ingredients_are_kept(text, ingredients):
    recipe = checked_recipe(Options(commentary=text), 60)
    assert [chapter.start for chapter in recipe.chapters] == [0, 20, 45]
    assert (recipe.steps, recipe.ingredients) == ([], ingredients)


def test_a_bakers_day_is_a_method():
    day = ["8:00 Mix the flour and water", "12:30 Shape the loaf"]
    assert read_recipe("\n".join(day), 60).steps == day


def test_a_list_of_steps_is_taken_at_its_word():
    steps = ["2 eggs", "Notes", "1. <b>Subscribe</b>?", "[Steps]"]
    assert read_recipe(exact_text(steps)).steps == steps


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("8 oz cream cheese", (8, "oz", "cream cheese")),
        ("200g spaghetti", (200, "g", "spaghetti")),
        ("1 ½ cups of flour, sifted", (1.5, "cups", "flour")),
        ("1 1/2 tsp. salt", (1.5, "tsp", "salt")),
        ("0,5 l Milch", (0.5, "l", "Milch")),
        ("1.000 g Mehl", (1000, "g", "Mehl")),
        ("2-3 large eggs", (None, None, "large eggs")),
        ("1 (14 oz) can tomatoes", (1, "can", "tomatoes")),
        ("one 28 ounce can plum tomatoes", (1, "can", "plum tomatoes")),
        ("one and a half quarts of stock", (1.5, "quarts", "stock")),
        ("three quarters of a cup of milk", (0.75, "cup", "milk")),
        ("a dozen clams", (12, None, "clams")),
        ("half a lemon", (0.5, None, "lemon")),
        ("a pinch of salt", (1, "pinch", "salt")),
        ("2 green onions", (2, None, "green onions")),
        ("Flour: 200 g", (200, "g", "Flour")),
        ("tenderloin (trimmed)", (None, None, "tenderloin")),
        ("Salt to taste", (None, None, "Salt")),
    ],
)
def test_an_ingredients_line_gives_its_amount_unit_and_name(line, parts):
    found = ingredient_of(line)
    assert (found.amount, found.unit, found.name, found.text) == (*parts, line)


@pytest.mark.parametrize(
    "text",
    [
        f"1. {A}\n2. {B}\n3. {C}",
        f"Fried onions\r\n\r\n1) {A}\r\n\r\n2) {B}\r\n\r\n3) {C}\r\n",
        f"Step 1\n{A}\nStep 2: {B}\nSTEP 3 - {C}",
        f"1. {A} 2. {B} 3. {C}",
        f"\ufeff- {A}\n* {B}\n•{C}",
        f"\x1b[1;32m1.\x1b[0m {A}\n\u200b2. {B}\n\u200e3. {C}",
        f"1. Chop\n   2 onions.\n2. {B}\nTo finish:\n3. {C}",
        f"{A}\n{B}\n\n{C}",
        f"{A} {B}  {C}",
        f"{A} {B} Fry for 5-6\nminutes.",
        f"Onions\n## Ingredients\n- 2 onions\n- oil\n## Method\n- {A}\n- {B}\n- {C}\nNotes\nHot!",
        f"Onions\nIngredients:\n- 2 onions\n- oil\n1. {A}\n2. {B}\n3. {C}",
        f"Onions\nIngredients: onions, oil\n\n{A} {B} {C}",
        f"Directions: {A} {B} {C}",
    ],
)
def test_every_usual_layout_gives_the_same_steps(text):
    assert read_recipe(text).steps == STEPS


def test_a_line_may_start_with_a_quantity():
    lines = ["2-3 eggs go in next", "1.5 cups of milk follow"]
    assert read_recipe("\n".join(lines)).steps == lines


@pytest.mark.parametrize("text", ["", " \n\n", "---"])
def test_no_text_is_no_steps(text):
    assert read_recipe(text).steps == []


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Heat a pan, add oil and then fry it", ["heat a pan", "add oil", "fry it"]),
        ("add salt and pepper to the mix", ["add salt and pepper to the mix"]),
        ("wash and chop the leek", ["wash and chop the leek"]),
    ],
)
def test_a_step_splits_into_its_actions(sentence, expected):
    assert [" ".join(clause) for clause in clauses(words(sentence))] == expected
