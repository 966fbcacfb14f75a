import numpy as np
import pytest

from conceptree.activities.types import type_of
from conceptree.captions.naming import titles, true_titles
from conceptree.captions.summaries import summaries_of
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


def titled(monkeypatch, offers, usual=(), apart=False):
    """The last step's title."""
    instructions = Scripted(SAID, ["leeks", "cream"]).tell()
    steps = [[x] for x in instructions.actions] if apart else [instructions.actions]
    written = [Written("action", *offer) for offer in offers]
    monkeypatch.setattr(instructions.reader, "titles", lambda *_: [[], written][-len(steps) :])
    instructions.reader.usual = {type_of(title, "high") for title in usual}
    return titles(steps, instructions)[-1].text


@pytest.mark.parametrize(
    ("chance", "title"), [(0.6, "Prepare the sauce"), (0.3, "Chop the leeks and add the cream")]
)
def test_a_guess_needs_a_clear_lead_over_what_was_said(monkeypatch, chance, title):
    offers = [("prepare the sauce", chance), ("chop the leeks and add the cream", 0.25)]
    assert titled(monkeypatch, offers) == title


def test_a_step_with_ingredients_of_its_own_seldom_takes_its_neighbours(monkeypatch):
    offers = [("prepare the leeks", 0.4), ("prepare the cream", 0.1)]
    assert titled(monkeypatch, offers) == "Prepare the leeks"
    assert titled(monkeypatch, offers, apart=True) == "Prepare the cream"
    assert titled(monkeypatch, [("prepare the leeks", 0.04)], apart=True) == "Add the cream"


@pytest.mark.parametrize("false", ["add the cream", "make the sauce"])
def test_a_title_names_nothing_that_is_only_ruled_out(false):
    said = {"Chop the leeks, but do not add cream or sauce.": "chop the leeks"}
    instructions = Scripted(said, ["leeks"], [false, "prepare the leeks"]).tell()
    assert [x.text for x in titles([instructions.actions], instructions)] == ["Prepare the leeks"]


@pytest.mark.parametrize(("number", "shown"), [(0, "ab"), (2, "abc"), (3, "bcd"), (4, "cd")])
def test_a_step_is_titled_again_between_its_neighbours(monkeypatch, number, shown):
    reader, asked = Scripted({}), []
    steps = [["stir a"], [], ["stir b"], ["stir c"], ["stir d"]]

    def offers(_, near):
        asked.extend(own[-1] for (own,) in near)
        return [[Written("action", own, 1)] for (own,) in near]

    monkeypatch.setattr(reader, "titles", offers)
    assert true_titles(steps, number, "", reader) == [steps[number][0].capitalize()]
    assert "".join(asked) == shown


def test_a_step_that_many_videos_have_is_preferred(monkeypatch):
    offers = [("chop the leeks", 0.3), ("add the cream", 0.1)]
    assert titled(monkeypatch, offers) == "Chop the leeks"
    assert titled(monkeypatch, offers, usual=["pour in the cream"]) == "Add the cream"


@pytest.mark.parametrize(
    ("actions", "title"),
    [
        (["stir", "cook on low for ten minutes"], "Cook on low for ten minutes"),
        (["after ten minutes add the brown sugar and stir it well", "whisk"], "Whisk"),
        (["after ten minutes add the sugar, and stir it well"], "After ten minutes add the sugar…"),
    ],
)
def test_with_no_true_offer_a_title_is_one_of_the_actions(actions, title):
    instructions = Scripted({f"{action}.": action for action in actions}).tell()
    assert [each.text for each in titles([instructions.actions], instructions)] == [title]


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
