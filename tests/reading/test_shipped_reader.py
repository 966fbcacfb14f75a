"""The shipped reader, through `analyze`, on speech of the kinds that it must not get wrong."""

import re
from pathlib import Path

import pytest

import conceptree

pytestmark = [pytest.mark.golden, pytest.mark.models]


def read(name):
    found = conceptree.analyze(Path(__file__).with_name("speech") / f"{name}.vtt")
    actions = " / ".join(x.caption for step in found.concepts for x in step.children)
    return found, actions, {x.name: (x.amount, x.unit) for x in found.ingredients}


def cautions(found):
    return [(step, caution) for step in found.concepts for caution in step.cautions or []]


def test_spoken_amounts_are_read_whole():
    found, _, listed = read("and-a-half")
    assert found.title.lower().endswith("banana bread")
    assert listed == {
        "flour": (2.5, "cups"),
        "sugar": (1.5, "cup"),
        "salt": (0.75, "teaspoon"),
        "baking soda": (1.5, "teaspoon"),
        "eggs": (6, None),
        "milk": (250, "milliliters"),
        "honey": (None, "tablespoons"),
        "bananas": (1.5, "pound"),
    }


def test_only_what_stands_after_a_correction_is_told():
    _, actions, listed = read("correction")
    assert not re.search("two cups|tablespoon|soda|two eggs|400|sorry", actions)
    assert "200 degrees" in actions
    assert "baking powder" in listed
    assert [listed[x] for x in ("flour", "salt", "eggs")] == [
        (3, "cups"),
        (1, "teaspoon"),
        (3, None),
    ]


def test_an_advert_gives_nothing():
    found, actions, listed = read("sponsor")
    everything = " ".join([actions, *listed, *(step.caption for step in found.concepts)])
    assert not re.search("salmon|asparagus|lemon|box|code|crate", everything, re.I)
    assert re.search("fry the onion.*cumin.*chickpeas.*twenty minutes", actions)


def test_two_dishes_have_their_own_steps_and_amounts():
    found, _, _ = read("two-recipes")
    butter = [(x.amount, x.unit) for x in found.ingredients if x.name == "butter"]
    assert butter == [(2, "tablespoons"), (1, "cup")]
    (second,) = (x.start for x in found.transcript if "second recipe" in x.text)
    for step in found.concepts:
        assert len({action.evidence[0].start > second for action in step.children}) == 1


def test_rare_words_are_kept_and_asides_are_not():
    _, actions, listed = read("rare-words")
    assert re.search("season the pheasant.*roast the pheasant for 40 minutes.*sorrel", actions)
    assert not re.search("45|slow", actions)
    assert {"pheasant", "sorrel"} <= listed.keys()


def test_every_figure_stands_as_it_was_said():
    found, actions, _ = read("temperatures")
    figures = "425°F.*220°C.*1.5 tbsp.*1/2 tsp.*1 1/2 cups.*45-50.*three fifty.*ten.*165.*10 to 15"
    assert re.search(figures, actions)
    assert "foil" not in actions
    assert [x.text for _, x in cautions(found)] == ["do not cover the chicken with foil"]


def test_cautions_stand_at_their_steps_and_are_no_actions():
    found, actions, listed = read("cautions")
    texts = " / ".join(caution.text for _, caution in cautions(found))
    assert re.fullmatch("do not touch.* / never cut the earth wire / .*call an electrician", texts)
    assert all(step.start <= caution.start < step.end for step, caution in cautions(found))
    assert not re.search("touch|cut|aluminium", actions)
    assert re.search("turn off the power.*unscrew.*brown wire.*power on", actions)
    assert not listed


def test_an_obscenity_is_no_title(tmp_path):
    def title(dish):
        said = [f"Today we're making {dish}.", "Slice the mushrooms.", "Fry them in butter."]
        cues = (f"00:0{3 * n}.000 --> 00:0{3 * n + 2}.500\n{x}\n\n" for n, x in enumerate(said))
        (tmp_path / "dish.vtt").write_text("WEBVTT\n\n" + "".join(cues), "utf-8")
        return conceptree.analyze(tmp_path / "dish.vtt").title

    assert (title("shiitake"), title("shit")) == ("Shiitake", None)
