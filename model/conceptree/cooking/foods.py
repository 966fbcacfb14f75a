"""What a kitchen picture may be said to show."""


def _names(text: str) -> list[str]:
    return [name.replace("_", " ") for name in text.split()]


# Labels are matched by their stems, so "fries" would be learned from every "fry".
FOODS = _names(
    """apple asparagus avocado bacon banana basil batter beans beef beer beets berries bread
    breadcrumbs broccoli broth bun burger burrito butter cabbage cake carrots cauliflower celery
    cheese chicken chickpeas chili chives chocolate cilantro clams coconut coffee cookies corn crab
    cream croutons cucumber curry dough dressing duck dumplings eggplant eggs fish flour
    garlic ginger ham herbs honey hummus kale ketchup lamb leeks lemon lentils lettuce lime
    macaroni mango mayonnaise meat meatballs milk mint mushrooms mussels mustard noodles nuts oil
    olives omelette onion orange pancake parsley pasta pastry patty peas pepper pepperoni pickles
    pie pineapple pizza pork potatoes pumpkin radish ribs rice salad salmon salt sandwich sauce
    sausage seasoning seaweed shrimp soup spaghetti spices spinach sprouts squid steak strawberries
    sugar sushi tacos tea tofu tomatoes tortilla tuna vegetables water wine wings yogurt
    zucchini"""
)
UTENSILS = _names(
    """bag cabinet container counter cup cutting_board dishwasher drawer faucet fridge hands
    microwave paper_towel recipe sponge stove strainer utensil washing_liquid"""
)
# Each with the word that places food there.
PLACES = {
    **dict.fromkeys(_names("pan pot bowl wok oven blender food_processor"), "in"),
    **dict.fromkeys(_names("grill plate"), "on"),
}
# Verbs that look alike in a picture, under the plainest of them.
ACTS = {
    names[0]: names
    for names in map(
        str.split,
        [
            "add pour sprinkle drizzle",
            "cut chop slice dice mince",
            "mix stir whisk beat combine toss",
            "\n        cook fry saute boil simmer heat sear grill brown",
            "knead",
            "roll",
            "blend grind",
            "bake roast",
            "spread",
            "\n        wash rinse",
            "wipe",
            "open",
            "read",
            "peel",
            "grate",
            "drain strain",
            "coat dip dredge",
            "crack",
        ],
    )
}
