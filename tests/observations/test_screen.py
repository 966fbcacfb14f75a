"""From rows of print to the viewer's text, and to captions that mend the hearing."""

from dataclasses import replace

import pytest

from conceptree.encoders.words import Word
from conceptree.observations.burned_in import captions_among, mended
from conceptree.observations.rows import Row
from conceptree.observations.screen import screen_text, steady_rows


def row(text, start=0, end=1, top=0.4, confidence=0.99, left=None):
    """Centred, unless it has a left edge."""
    width = len(text) / 50
    left = 0.5 - width / 2 if left is None else left
    return Row(text, confidence, start, end, left, top, left + width, top + 0.05, False)


def read(*rows, length=60):
    return [(x.start, x.end, x.text) for x in screen_text(steady_rows(rows), length)]


def test_readings_of_one_row_join_and_the_fullest_wins():
    found = read(row("cream chee"), row("cream cheese", 1, 2), row("cream cheese", 4, 5))
    assert found == [(0, 2, "cream cheese"), (4, 5, "cream cheese")]


@pytest.mark.parametrize("texts", [("Bake for 1 hour", "Bake for 2 hour"), ("Step 1", "Step 12")])
def test_rows_that_differ_in_a_number_stay_apart(texts):
    assert len(read(row(texts[0]), row(texts[1], 1, 2))) == 2


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ("8 oz|cream cheese", "8 oz cream cheese"),
        ("Bake at|350 F", "Bake at 350 F"),
        ("Cook them|for 20 minutes", "Cook them for 20 minutes"),
        ("DO NOT|BURST BLISTERS", "DO NOT BURST BLISTERS"),
        ("Fish Sauce|Rice Vinegar", "Fish Sauce; Rice Vinegar"),
        ("2 eggs|1 cup flour|100 g butter", "2 eggs; 1 cup flour; 100 g butter"),
        ("salt|oil|smoked paprika", "salt; oil; smoked paprika"),
        ("• flour|• sugar", "flour; sugar"),
        ("3CurryLeaves", "3 Curry Leaves"),
    ],
)
def test_a_phrase_that_wraps_is_one_item_and_a_list_is_several(rows, line):
    block = [row(text, top=0.3 + 0.06 * n) for n, text in enumerate(rows.split("|"))]
    assert read(*block) == [(0, 1, line)]


@pytest.mark.parametrize(
    "junk",
    [
        row("小"),
        row("IPL599"),
        row("0:42"),
        row("flour", confidence=0.6),
        row("Best Flour", left=0.1),
        row("@kitchen"),
        row("#dinner"),
        row("Like us on Facebook"),
        row("*dog barking*"),
    ],
)
def test_junk_is_dropped(junk):
    assert read(junk) == []


def test_a_label_at_the_side_is_kept_if_it_is_no_part_of_the_scene():
    assert read(replace(row("2 eggs", left=0.1), laid_over=True)) == [(0, 1, "2 eggs")]


def test_a_watermark_goes_and_its_title_stays():
    mark = replace(row("Tasty Bites", 0, 4, top=0.02, left=0.75), laid_over=True)
    assert read(mark, row("2 eggs", 2, 3), length=4) == [(2, 3, "2 eggs")]


def heard(text):
    """Three words a second. A word with a star is doubtful."""
    return [
        Word(start=n / 3, end=(n + 1) / 3, text=f" {x.strip('*')}", probability=1 - ("*" in x) / 2)
        for n, x in enumerate(text.split())
    ]


def captioned(text, **how):
    return [row(x, n, n + 1, **how) for n, x in enumerate(text.split("|"))]


SAID = "Now add the *bailey, and stir it well with a big spoon."


@pytest.mark.parametrize(
    ("said", "shown", "confidence", "result"),
    [
        (SAID, "BAY LEAVES AND", 0.99, "bay leaves,"),
        (SAID, "bay leaves and", 0.9, "bailey,"),  # not surely read
        (SAID.replace("*", ""), "bay leaves and", 0.99, "bailey,"),  # surely heard
        (SAID, "oregano and", 0.99, "bailey,"),  # nothing like it
        (SAID, "baile and", 0.99, "bailey,"),  # partly hidden
    ],
)
def test_a_caption_mends_a_doubtful_word(said, shown, confidence, result):
    words = heard(said)
    rows = captioned(f"now add the|{shown}|stir it well|with a big spoon", confidence=confidence)
    assert captions_among(rows, words) == rows
    found = mended(words, rows)
    assert (
        "".join(x.text for x in found)
        == f" Now add the {result} and stir it well with a big spoon."
    )
    assert [x.start for x in found[1:]] == pytest.approx([x.end for x in found[:-1]], abs=0.01)


def test_a_label_is_no_caption_though_it_is_said_too():
    words = heard("Now we season all of it with some garlic powder and then give it a good rub")
    assert captions_among([row("Garlic Powder", 2, 3), row("1 tsp Salt", 3, 4)], words) == []


def test_an_amount_among_captions_is_no_caption():
    words = heard("Now add the salt and stir it well with a big spoon")
    captions = captioned("now add the|salt and stir|it well with|a big spoon", top=0.8)
    assert captions_among([*captions, row("1 tsp salt", 1, 2, top=0.1)], words) == captions
