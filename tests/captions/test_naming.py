import numpy as np
import pytest

from conceptree.captions.naming import titles
from conceptree.captions.summaries import summaries_of
from conceptree.language.terms import terms
from conceptree.reading.records import Written
from tests.reading.scripted import Scripted

SAID = {"Chop the leeks.": "chop the leeks", "Add the cream.": "add the cream"}


@pytest.mark.parametrize(
    ("offered", "title"),
    [
        (["make the sauce"], "Make the sauce"),
        (["make the gravy", "prepare the leeks"], "Prepare the leeks"),
        (["chop the leeks and cream", "make the sauce"], "Make the sauce"),
        (["brown the lamb"], "Chop the leeks"),
        (["make the leeks", "prepare the vegetables"], "Prepare the vegetables"),
    ],
)
def test_a_title_is_the_first_that_is_true_of_its_step(offered, title):
    instructions = Scripted(SAID, ["leeks", "cream"], offered).tell()
    assert [each.text for each in titles([instructions.actions], instructions)] == [title]


def test_a_title_guesses_at_a_word_only_when_the_writer_is_sure(monkeypatch):
    instructions = Scripted(SAID, ["leeks", "cream"]).tell()
    offers = [Written("action", "chop the sauce", 0.2)]
    monkeypatch.setattr(instructions.reader, "titles", lambda *_: [offers])
    assert [each.text for each in titles([instructions.actions], instructions)] == ["Chop"]


@pytest.mark.parametrize(
    ("action", "title"),
    [
        ("add two heaped tablespoons of brown sugar and a pinch of salt", "Add the brown sugar"),
        ("turn off the heat and let it sit covered for another five minutes", "Turn off the heat"),
        ("finely crush the brown sugar in a bag", "Finely crush the brown sugar"),
        ("set aside the salt for later", "Set aside the salt"),
        ("take out a little salt", "Take out the salt"),
        ("cook on low for ten minutes", "Cook on low for ten minutes"),
        (
            "after ten minutes add the brown sugar and stir it well",
            "After ten minutes add the brown…",
        ),
        ("once it is warm, beat in the brown sugar and stir", "Beat in the brown sugar and stir"),
        ("if it is dry, add a pinch of salt to the dough", "Add the salt"),
    ],
)
def test_with_no_true_offer_a_title_is_an_actions_verb_and_object(action, title):
    instructions = Scripted({f"{action}.": action}, ["brown sugar", "salt"]).tell()
    assert [each.text for each in titles([instructions.actions], instructions)] == [title]


def test_a_way_of_cooking_that_is_only_guessed_becomes_cooking(monkeypatch):
    instructions = Scripted({"Give the leeks an hour.": "give the leeks an hour"}, ["leeks"]).tell()
    offers = [Written("action", f"{verb} the leeks", 0.3) for verb in ("boil", "fry")]
    monkeypatch.setattr(instructions.reader, "titles", lambda *_: [offers])
    monkeypatch.setattr(instructions.reader, "general", terms("boil fry cook"))
    assert [each.text for each in titles([instructions.actions], instructions)] == [
        "Cook the leeks"
    ]


def test_a_step_never_has_the_title_of_the_one_before():
    instructions = Scripted(SAID, titles=["make the sauce"]).tell()
    found = titles([[action] for action in instructions.actions], instructions)
    assert [each.text for each in found] == ["Make the sauce", "Add the cream"]


def test_no_two_steps_get_one_title_while_there_is_a_choice():
    instructions = Scripted(SAID, titles=["make the sauce", "prepare the cream"]).tell()
    first, nothing, second = titles(
        [instructions.actions[:1], [], instructions.actions[1:]], instructions
    )
    assert (first.text, nothing, second.text) == ("Make the sauce", None, "Prepare the cream")


def test_a_summary_is_the_one_that_the_others_agree_with_among_those_that_are_borne_out():
    written = ["add the salt and beef", "add the leeks", "add the leeks and rice", "add the rice"]
    instructions = Scripted(
        {"In go the leeks and rice, with no salt.": None}, titles=written
    ).tell()
    found, silent = summaries_of(np.array([[0, 5], [5, 9]]), instructions)
    assert (found.text, silent) == ("add the leeks and rice", None)


def test_a_summary_has_no_figure_that_is_said_in_another_span():
    said = {"Stir the soup well and then much later leave it 20 minutes": None}
    instructions = Scripted(said, titles=["stir the soup 20 minutes", "stir the soup"]).tell()
    assert [x.text for x in summaries_of(np.array([[0, 2]]), instructions)] == ["stir the soup"]
