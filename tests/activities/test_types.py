"""Captions that mean the same have one type, and others have two."""

import subprocess
import sys

import pytest

from conceptree.activities.tagger import Activity
from conceptree.activities.types import shared_activity, type_name, type_of
from conceptree.training.activities import fit, read_labelled


@pytest.mark.parametrize(
    ("caption", "other"),
    [
        ("Sauté the onions until soft", "cook the onion in oil until translucent"),
        ("cut the bread into pieces", "Slice the bread."),
        ("dice 2 large onions", "finely chop an onion"),
        ("add salt and pepper to the pan", "sprinkle with pepper, salt"),
        ("pour in 1.5 cups of olive oil", "add the olive oil"),
        ("turn the heat down", "reduce the flame"),
        ("salt the soup", "add a pinch of salt"),
        ("Patch the tube", "patch a tube"),
        ("take the back wheel off", "Remove the rear wheel"),
        ("Anodize the brackets", "anodize each bracket for an hour"),
    ],
)
def test_one_activity_has_one_type(caption, other):
    assert type_of(caption, "high") == type_of(other, "high") != type_of(other, "low") != ""


@pytest.mark.parametrize(
    ("caption", "other"),
    [
        ("cut the bread into pieces", "cut the chicken into pieces"),
        ("cut the onion", "fry the onion"),
        ("fry the eggs", "boil the eggs"),
        ("add soy sauce", "add tomato sauce"),
        ("add garlic", "add garlic powder"),
        ("add the peppers", "add the pepper"),
        ("turn the heat down", "turn up the heat"),
        ("turn on the heat", "turn off the heat"),
        ("add salt", "add no salt"),
        ("stir the rice", "don't stir the rice"),
        ("tighten the flange", "loosen the flange"),
    ],
)
def test_another_act_or_thing_is_another_type(caption, other):
    ours, theirs = type_of(caption, "high"), type_of(other, "high")
    assert "" != ours != theirs != ""
    assert shared_activity(ours, theirs) == 0


@pytest.mark.parametrize(
    "caption", ["food in the pan", "add it", "Picar el ajo", "Mehl sieben", "切る", "🍕", "\ud800"]
)
def test_only_a_person_gives_a_type_to_a_caption_that_tells_no_act(caption):
    assert type_of(caption, "high") == type_of("Part 3", "high", stated=True) == ""
    assert type_of(caption, "high", stated=True) not in ("", type_of("other", "high", stated=True))
    assert type_name(type_of(caption, "high", stated=True)) == ""


@pytest.mark.parametrize(
    ("caption", "name"),
    [
        ("switch off the stove", "Turn off heat"),
        ("add 2 tbsp soy sauce, the peppers and salt", "Add bell pepper, salt and soy sauce"),
        ("dice the onion and grate the cheese", "Cut onion; grate cheese"),
        ("give it a good stir", "Mix"),
    ],
)
def test_a_type_has_a_name_of_its_own(caption, name):
    assert type_name(type_of(caption, "low")) == name


def test_a_long_caption_has_a_short_type_that_fits_in_an_address():
    kind = type_of("add " + ", ".join(f"the {x}/{x}?#%spice" for x in "bcdefghijk" * 999), "low")
    assert 0 < len(kind) < 140
    assert not set(kind) & set("/?#% ")


def test_typing_loads_no_network():
    code = (
        "import sys; from conceptree.activities.types import type_of;"
        "print(type_of('chop an onion', 'low'), {'torch', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"l:cut-onion set()"


def test_a_tagger_learns_its_labels():
    lines = [
        "{hew>cut} the [logs]",
        "{split>cut} two big [rocks>stone]",
        "{oil} a [saw]",
        "the end",
    ]
    tagger = fit([read_labelled(line) for line in lines])
    assert tagger.activities("hew two big rocks") == [Activity("cut", ("stone",))]
    assert tagger.activities("the end") == []
