"""The check on the writer, given what a writer might wrongly write."""

import pytest

from conceptree.captions.grounding import grounded
from conceptree.captions.prompts import readable
from conceptree.captions.utterances import utterances
from conceptree.core.hierarchy import TimedText


@pytest.mark.parametrize(
    ("said", "written", "kept"),
    [
        ("Garlic, ginger and soy.", "add the garlic, ginger and soy", None),
        ("Bake at 400 for about one hour.", "bake at 400 for about one hour", None),
        ("Give it 10 to 12 more minutes.", "cook for 10 to 12 minutes", None),
        ("Don't forget the salt.", "add the salt", None),
        ("We fry it without oil.", "fry without oil", None),
        ("Cook on low for like 10 hours.", "cook on low for 10 minutes", "cook on low"),
        ("2 cups of rice and 3 spoons of oil.", "add 3 cups of rice", ""),
        ("Add 1/2 cup of milk.", "add 2 cup of milk", ""),
        ("Pepper goes in, but no salt.", "add salt and pepper", "add pepper"),
        ("I'm not adding any salt.", "add salt", ""),
        ("I don't use butter, just oil.", "add the oil and butter", "add the oil"),
        ("Mix the rice in a poll.", "mix the rice in a poll", "mix the rice"),
        ("Boil the tofu in dashi.", "boil the tofu in dashi", None),
        ("Then air fry them for 9 minutes.", "fry for 9 minutes", "air fry for 9 minutes"),
        ("Fry the onion, and deep fry the fish.", "fry the onion", None),
        ("Honey instead of sugar.", "add the sugar", ""),
        ("In with the eggs.", "add the eggs and flour to the pan", "add the eggs"),
        ("That goes in the pan.", "add the onions to the pan", ""),
        ("Now the chicken.", "grill the chicken", ""),
    ],
)
def test_only_what_the_speech_bears_out_is_kept(said, written, kept):
    assert grounded(written, said, "") == (written if kept is None else kept)


def test_what_was_said_just_before_counts():
    assert grounded("peel the pears", "Peel them.", "I have two pears.") == "peel the pears"


def test_amounts_survive_in_the_writers_alphabet():
    assert (
        readable("1½ cups , do n’t add Jalapeño at 180º")
        == "1 1/2 cups, don't add jalapeno at 180°"
    )


def test_lines_become_sentences_and_no_word_is_lost():
    run_on = " ".join(["we stir the pot a bit and then"] * 12)
    texts = ["Add 2 tbsp. of oil,", "salt and pepper. Stir.", run_on]
    lines = [TimedText(start=4 * n, end=4 * n + 4, text=text) for n, text in enumerate(texts)]
    first, second, *rest = utterances(lines)
    assert (first.text, second.text) == ("Add 2 tbsp. of oil, salt and pepper.", "Stir.")
    assert 6 < second.evidence.start < second.evidence.end == 8
    assert " ".join(each.text for each in rest) == run_on
    assert all(len(each.words) <= 32 for each in rest)
    assert all(each.text.startswith("and then") for each in rest[1:])
