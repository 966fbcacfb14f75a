"""What goes in. Here the reader tells every sentence word for word, and knows these foods."""

import pytest

from conceptree.cooking.amounts import trailing_amount
from conceptree.cooking.ingredients import found_ingredients, listed_ingredients
from conceptree.core.caption import Caption
from conceptree.core.hierarchy import TimedText
from conceptree.reading.instructions import ToldAction
from tests.reading.scripted import Scripted
from tests.trees import step

FOODS = [
    "butter",
    "rice",
    "arborio rice",
    "chicken",
    "chicken stock",
    "chicken thighs",
    "eggs",
    "sugar",
    "potatoes",
    "oil",
    "olive oil",
    "sesame oil",
    "pepper",
    "peppers",
    "garlic",
    "garlic powder",
]


def timed(texts):
    return [TimedText(start=5 * n, end=5 * n + 4, text=text) for n, text in enumerate(texts)]


def instructions(*actions):
    return Scripted({f"{x.removeprefix('Need ')}.": x for x in actions}, FOODS).tell()


def found(*actions):
    return found_ingredients(instructions(*actions))


def test_each_is_listed_once_with_its_amount_and_its_first_use():
    listed = found(
        "Need two tablespoons of butter",
        "add one and a half cups of freshly rinsed arborio rice to the butter",
        "pour in the chicken stock, two cups",
        "once the rice is soft, add 3 large eggs",
    )
    assert [(x.name, x.amount, x.unit, x.start // 5) for x in listed] == [
        ("butter", 2, "tablespoons", 1),
        ("arborio rice", 1.5, "cups", 1),
        ("chicken stock", 2, "cups", 2),
        ("eggs", 3, None, 3),
    ]
    assert listed[0].text == "two tablespoons of butter"


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ("olive oil", "oil", 1),
        ("chicken thighs", "chicken", 1),
        ("oil", "sesame oil", 2),
        ("chicken stock", "chicken", 2),
        ("garlic powder", "garlic", 2),
        ("peppers", "pepper", 2),
    ],
)
def test_a_shorter_name_is_the_same_thing_or_another(first, second, count):
    assert [x.name for x in found(f"add {first}", f"warm the {second}")] == [first, second][:count]


@pytest.mark.parametrize(
    "action", ["bake at 350 potatoes and all", "add half the potatoes", "boil 10 minutes potatoes"]
)
def test_a_number_that_is_no_amount_is_not_taken_for_one(action):
    assert [(each.text, each.amount) for each in found(action)] == [("potatoes", None)]


@pytest.mark.parametrize(
    ("text", "number", "unit"),
    [
        ("one hundred and thirty grams of", 130, "grams"),
        ("a thousand two hundred ml", 1200, "ml"),
        ("a cup and a half of", 1.5, "cup"),
        ("three quarters of a teaspoon of", 0.75, "teaspoon"),
        ("half a dozen", 6, None),
        ("two fourteen ounce cans of", 2, "cans"),
        (".5 tsp", 0.5, "tsp"),
    ],
)
def test_spoken_numbers_are_read_whole(text, number, unit):
    amount = trailing_amount(text)
    assert (amount.start, amount.end, amount.number, amount.unit) == (0, len(text), number, unit)


def test_how_it_is_prepared_is_kept_beside_its_name():
    assert [(x.name, x.text) for x in found("add crushed garlic")] == [("garlic", "crushed garlic")]


def test_two_amounts_of_one_thing_are_both_kept():
    (sugar,) = found("add 100 grams of sugar", "top with two tablespoons of sugar")
    assert (sugar.text, sugar.amount) == ("100 grams of sugar; two tablespoons of sugar", None)


def test_what_is_only_listed_is_an_action_unless_others_say_it_all():
    told = instructions("Need rice", "Need two eggs", "Need sugar", "boil the rice with the eggs")
    assert [(x.caption.text, x.names) for x in told.actions] == [
        ("get two eggs, sugar", ["eggs", "sugar"]),
        ("boil the rice with the eggs", ["rice", "eggs"]),
    ]


def test_a_printed_amount_goes_to_what_was_said():
    told = instructions("drizzle with olive oil")
    told.printed = [
        ToldAction(1, 2, Caption("2 tbsp Oil", "screen", 1), ingredients=(range(2, 3),))
    ]
    assert [(x.name, x.amount, x.unit) for x in found_ingredients(told)] == [
        ("olive oil", 2, "tbsp")
    ]


def test_a_recipes_own_lines_are_timed_by_the_step_that_names_them():
    steps = [step("1", [0, 10], "Fry the onions in the oil."), step("2", [10, 20], "Add rice.")]
    said = timed(["Heat the oil.", "Now the onion.", "Wait a bit.", "In goes the rice."])
    lines = ["1 onion, diced", "2 tbsp olive oil", "1 cup rice", "Saffron"]
    listed = listed_ingredients(lines, steps, said)
    assert [(x.text, x.start) for x in listed] == [*zip(lines, (5, 0, 15, None), strict=True)]


def test_an_amount_reaches_past_a_choice_of_sizes_and_no_further():
    listed = found("peel three medium to large potatoes", "add two cups to the rice")
    assert [(x.name, x.amount) for x in listed] == [("potatoes", 3), ("rice", None)]
