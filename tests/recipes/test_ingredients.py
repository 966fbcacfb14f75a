"""What goes in. Here the writer tells every sentence word for word, so it filters nothing."""

import pytest

from conceptree.captions.caption import Caption, Told
from conceptree.cooking.ingredients import found_ingredients, listed_ingredients
from conceptree.core.hierarchy import TimedText
from tests.trees import step


def timed(texts):
    return [TimedText(start=5 * n, end=5 * n + 4, text=text) for n, text in enumerate(texts)]


def found(*said, screen=(), instructs=True):
    lines = timed(said)
    told = [Told(x.start, x.end, Caption(x.text, "generated", 1)) for x in lines if instructs]
    return found_ingredients(told, lines, timed(screen))


def test_each_is_listed_once_with_its_amount_and_its_first_use():
    listed = found(
        "Melt two tablespoons of butter.",
        "Add one and a half cups of arborio rice, and stir it into the butter.",
        "Pour in the chicken stock, and salt the water.",
        "When the rice is soft, add 3 eggs.",
    )
    assert [(x.name, x.amount, x.unit, x.start // 5) for x in listed] == [
        ("butter", 2, "tablespoons", 0),
        ("arborio rice", 1.5, "cups", 1),
        ("chicken stock", None, None, 2),
        ("water", None, None, 2),
        ("eggs", 3, None, 3),
    ]
    assert listed[0].text == "two tablespoons of butter"


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("Add the leeks, but no garlic.", ["leeks"]),
        ("I don't use cream or milk, just butter.", ["butter"]),
        ("I do n't put sugar in it.", []),
        ("Add honey instead of sugar.", ["honey"]),
        ("Instead of beef, add lentils.", ["lentils"]),
        ("You could use celery instead.", []),
        ("Some people add raisins.", []),
        ("We're skipping the bacon today.", []),
        ("Leave the anchovies out.", []),
        ("Garlic is not needed.", []),
        ("Roll it to the size of a walnut.", []),
        ("Add the dairy-free spread and the oats.", ["oats"]),
        ("Don't forget the salt.", ["salt"]),
        ("Put the rice cooker on.", []),
        (
            "Add salt pepper olive oil and garlic powder.",
            ["salt", "pepper", "olive oil", "garlic powder"],
        ),
        ("Add a teaspoon of berbere.", ["berbere"]),
        (
            "Add the mozzarella cheese, then more mozzarella, then the cheese.",
            ["mozzarella cheese"],
        ),
        ("Add red onions and green onions.", ["red onions", "green onions"]),
    ],
)
def test_only_what_goes_in_is_listed(said, names):
    assert [each.name for each in found(said)] == names


def test_talk_about_food_lists_nothing():
    assert found("My uncle grew tomatoes and he loved a steak.", instructs=False) == []


@pytest.mark.parametrize("said", ["Bake at 350 potatoes and all.", "Add half the potatoes."])
def test_a_number_that_is_no_amount_is_not_taken_for_one(said):
    assert [(each.text, each.amount) for each in found(said)] == [("potatoes", None)]


def test_an_amount_is_whole_however_long_its_sentence():
    said = (
        "and stir " * 14
        + "in one and a half cups of milk and three cloves of garlic and stir it up"
    )
    listed = [(x.amount, x.unit, x.name) for x in found(said)]
    assert listed == [(1.5, "cups", "milk"), (3, "cloves", "garlic")]


def test_a_list_counts_though_no_action_tells_it():
    listed = found("It has cumin, coriander and a little mace.", instructs=False)
    assert [each.name for each in listed] == ["cumin", "coriander", "mace"]


def test_two_amounts_of_one_thing_are_both_kept():
    (sugar,) = found("Add 100 grams of sugar.", "Top it with two tablespoons of sugar.")
    assert (sugar.text, sugar.amount) == ("100 grams of sugar; two tablespoons of sugar", None)


def test_the_screen_lists_labels_and_not_the_title():
    listed = found(screen=["Creamy Salmon Pasta", "6oz smoked salmon", "Add capers", "no lemon"])
    assert [(x.name, x.amount, x.unit, x.start) for x in listed] == [
        ("smoked salmon", 6, "oz", 5),
        ("capers", None, None, 10),
    ]


def test_a_recipes_own_lines_are_timed_by_the_step_that_names_them():
    steps = [step("1", [0, 10], "Fry the onions in the oil."), step("2", [10, 20], "Add rice.")]
    said = timed(["Heat the oil.", "Now the onion.", "Wait a bit.", "In goes the rice."])
    lines = ["1 onion, diced", "2 tbsp olive oil", "1 cup rice", "Saffron"]
    listed = listed_ingredients(lines, steps, said)
    assert [(x.text, x.start) for x in listed] == [*zip(lines, (5, 0, 15, None), strict=True)]
