"""Below, [square] brackets mark what was scaled, {curly} ones what was not, and <these> a timer."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conceptree.following.scaling import ingredient_phrases, step_phrases
from conceptree.following.wording import Scale

MARKS = {"words": "%s", "amount": "[%s]", "fixed": "{%s}", "time": "<%s>"}
DOUBLE, HALF, METRIC = Scale(2), Scale(0.5), Scale(1, metric=True)
NAMES = {"gochugaru", "zwiebel", "卵"}


def marked(phrases):
    return "".join(MARKS[phrase.role] % phrase.text for phrase in phrases)


@pytest.mark.parametrize(
    ("line", "scale", "expected"),
    [
        ("a fourth a cup of soy sauce", DOUBLE, "[½ cup] of soy sauce"),
        ("a fourth a cup of soy sauce", HALF, "[2 tbsp] of soy sauce"),
        ("tablespoon of vinegar", DOUBLE, "[2 tablespoons] of vinegar"),
        ("teaspoon of sriracha", Scale(3), "[1 tablespoon] of sriracha"),
        ("one pound of ground beef", Scale(2, metric=True), "[900 g] of ground beef"),
        ("1 cup plus 2 tablespoons stock", DOUBLE, "[2¼ cups] stock"),
        ("1 lb 4 oz tomatoes", HALF, "[10 oz] tomatoes"),
        ("250g/9oz flour", DOUBLE, "[500g (18oz)] flour"),
        ("1 cup (125 g) flour", Scale(2, metric=True), "[250 g] flour"),
        ("8 oz. cream cheese", METRIC, "[225 g] cream cheese"),
        ("2 sticks (1 cup) butter", METRIC, "[225 g] butter"),
        ("2 tbsp oil", METRIC, "[2 tbsp] oil"),
        ("2-3 tbsp oil", DOUBLE, "[4–6 tbsp] oil"),
        ("1/8 tsp salt", HALF, "[1/16 tsp] salt"),
        ("750 g flour", DOUBLE, "[1.5 kg] flour"),
        ("1,5 kg Mehl", Scale(1.5), "[2,25 kg] Mehl"),
        ("1 Prise(n) Salz", DOUBLE, "[2 Prisen] Salz"),
        ("塩 小さじ1/4", DOUBLE, "塩 [小さじ½]"),
        ("1 bay leaf", DOUBLE, "[2] bay leaves"),
        ("2 large eggs", HALF, "[1] large egg"),
        ("an onion", DOUBLE, "[2] onions"),
        ("Juice of half a lemon", DOUBLE, "Juice of [1] lemon"),
        ("2 eggs plus 1 yolk", DOUBLE, "[4] eggs plus [2] yolks"),
        ("1 cup flour; two tablespoons of flour", HALF, "[½ cup] flour; [1 tablespoon] of flour"),
        ("1 onion (about 200 g)", DOUBLE, "[2] onions (about [400 g])"),
        # The size of one stays.
        ("2 (8 oz) steaks", DOUBLE, "[4 (8 oz)] steaks"),
        ("400 g can tomatoes", DOUBLE, "[2 × 400 g cans] tomatoes"),
        ("4 6-ounce steaks", METRIC, "[4 × 170 g] steaks"),
        ("2 cans beans (14 oz)", Scale(2, metric=True), "[4 cans] beans (400 g)"),
        ("3 apples (150 g each)", DOUBLE, "[6] apples (150 g each)"),
        ("1 lb beef, in 1-inch cubes", DOUBLE, "[2 lb] beef, in 1-inch cubes"),
        ("1 cup water (110°F)", Scale(2, metric=True), "[475 ml] water (43°C)"),
        ("a few cloves of garlic", DOUBLE, "a few {cloves} of garlic"),
        ("Eggs: 2", DOUBLE, "Eggs: [4]"),
        ("chicken, cut into 8 pieces", DOUBLE, "chicken, cut into 8 pieces"),
        ("flour type 405", DOUBLE, "flour type 405"),
        ("five spice powder", DOUBLE, "{five} spice powder"),
    ],
)
def test_an_ingredient(line, scale, expected):
    assert marked(ingredient_phrases(line, scale)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "Add 2 cups water to pot": "Add [4 cups] water to pot",
        "Slice one whole onion and 2 gochugaru": "Slice [2] whole onions and [4] gochugaru",
        "Add 1 tsp each salt and pepper": "Add [2 tsp] each salt and pepper",
        "Add between 2 and 3 cups of milk": "Add between [4–6 cups] of milk",
        "Fry in 2 tbsp oil for 3 minutes per side": "Fry in [4 tbsp] oil for <3 minutes> per side",
        "Bake at 350°F for 20 minutes": "Bake at 350°F for <20 minutes>",
        "Bake at 180 C with 2 C stock": "Bake at 180 C with [4 C] stock",
        "2 Zwiebeln in 1 EL Öl 5 Min. braten": "[4] Zwiebeln in [2 EL] Öl <5 Min>. braten",
        "卵2個を入れて20分煮る": "卵[4個]を入れて<20分>煮る",
        "Add the stock 1 cup at a time": "Add the stock {1 cup} at a time",
        "Fill each tortilla with 2 tbsp beans": "Fill each tortilla with {2 tbsp} beans",
        "Pour in ¼ cup of the batter": "Pour in {¼ cup} of the batter",
    }.items(),
)
def test_a_step_doubled(text, expected):
    assert marked(step_phrases(text, DOUBLE, NAMES)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Add half the butter and 3/4 of the cheese",
        "Cut into 8 slices with a knife",
        "Grease a 2-quart baking dish and a 9x13 inch pan",
        "Mix one part vinegar with two parts oil",
        "In step 2 add onions, and bake at 350 potatoes and all",
        "Stir with a spoon in a glass bowl for a second",
        "You can of course fry a second batch",
    ],
)
def test_other_numbers_are_left_alone(text):
    assert marked(step_phrases(text, DOUBLE, NAMES)) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "Bake at 350°F.": "Bake at 175°C.",
        "Bake at 400 degrees F (200 degrees C)": "Bake at 200 degrees C",
        "Cook to 160-165 F": "Cook to 71–74°C",
        "Heat to 350 degrees": "Heat to 350 degrees (175°C, if Fahrenheit)",
        "Turn it 90 degrees": "Turn it 90 degrees",
        "Use a 9x13-inch pan": "Use a 23 × 33 cm pan",
        'Cut into 1/4" slices, and set it to "5"': 'Cut into 6.3 mm slices, and set it to "5"',
    }.items(),
)
def test_sizes_and_temperatures_turn_metric_and_do_not_scale(text, expected):
    assert marked(step_phrases(text, Scale(3, metric=True), NAMES)) == expected


@pytest.mark.parametrize(
    ("text", "seconds"),
    {
        "cook for about 30 seconds": [30],
        "rest half an hour": [1800],
        "fry for a minute and a half": [90],
        "simmer for ten to twelve minutes": [600],
        "roast 1 hour and 15 minutes": [4500],
        "at 400 for 20 minutes, then 350 for 20 more minutes": [1200, 1200],
        "laisser 1h30": [5400],
        "1時間半煮る": [5400],
        "2分の1に切る": [],
        "give 100 compressions per minute": [],
        "keeps for 5 days": [],
    }.items(),
)
def test_a_time_is_a_timer(text, seconds):
    assert [x.seconds for x in step_phrases(text, DOUBLE, NAMES) if x.role == "time"] == seconds


PIECES = [
    *'0127/.,-()½x"T ',
    " ",
    "cup",
    "oz",
    "can",
    "a ",
    "half",
    "egg",
    "°F",
    "h",
    "g",
    " plus ",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_line_scales_and_is_itself_at_a_factor_of_one(text):
    for scale in (Scale(0.01, metric=True), Scale(100), Scale()):
        both = ingredient_phrases(text, scale), step_phrases(text, scale, NAMES)
    assert ["".join(phrase.text for phrase in phrases) for phrases in both] == [text, text]
