import pytest

from conceptree.cooking.recipe import recipe_steps
from conceptree.cooking.wording import clauses
from conceptree.language.english import words

STEPS = ["Chop 2 onions.", "Heat 1.5 tbsp. oil to 350.", "Fry for 5-6 minutes."]
A, B, C = STEPS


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
    assert recipe_steps(text) == STEPS


def test_a_line_may_start_with_a_quantity():
    lines = ["2-3 eggs go in next", "1.5 cups of milk follow"]
    assert recipe_steps("\n".join(lines)) == lines


@pytest.mark.parametrize("text", ["", " \n\n", "---"])
def test_no_text_is_no_steps(text):
    assert recipe_steps(text) == []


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
