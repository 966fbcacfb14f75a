"""The check, in both directions, on a reader that errs as scripted."""

from dataclasses import replace

import pytest

from conceptree.core.hierarchy import TimedText
from conceptree.reading.check import is_said
from conceptree.reading.quoting import quote_of
from conceptree.reading.records import Notes, Passage
from conceptree.reading.script import Script
from tests.reading.scripted import Scripted, heard


def told(answers):
    return [(x.caption.text, x.caption.source) for x in Scripted(answers).tell().actions]


@pytest.mark.parametrize(
    ("text", "said", "true"),
    [
        ("slice two leeks", "Now I'm slicing two leeks.", True),
        ("stir in the leeks", "The leeks go in.", True),
        ("roast the quince", "Roast the quince.", True),
        ("add leeks and salt", "Add leeks.", False),
        ("add three leeks", "Add two leeks.", False),
        ("add 1/2 cup", "Add 1 1/4 cup for 2 people.", False),
        ("add 1 cup", "Add 1.5 cups.", False),
        ("bake for 20 hours", "Bake for 20 minutes and rest 2 hours.", False),
        ("add four cups of stock", "Add four tomatoes and two cups of stock.", False),
        ("add two leeks and two pears", "Add two leeks and some pears.", False),
        ("add two pears", "Add two large ripe pears.", True),
        ("boil for 10 minutes", "Boil for 10 to 12 minutes.", True),
        ("add leeks and salt", "Add leeks but no salt.", False),
        ("add lentils and beef", "Add lentils instead of beef.", False),
        ("add salt", "Don't forget the salt.", True),
        ("do not add salt", "Don't add salt.", True),
    ],
)
def test_what_the_speech_bears_out(text, said, true):
    assert is_said(text, said.split(), Scripted.supplied) == true


def test_a_record_that_adds_something_gives_way_to_another_answer():
    answers = {"Now I rinse* the rice.*": ["rinse the rice with milk", "rinse the rice"]}
    assert told(answers) == [("rinse the rice", "generated")]


def test_a_record_that_drops_an_amount_gives_way_to_one_that_keeps_it():
    answers = {"Add two* cups* of rice.": ["add rice", "add cups of rice", "add two cups of rice"]}
    assert told(answers) == [("add two cups of rice", "generated")]


def test_a_wanted_word_is_asked_for_again_and_never_quoted():
    said = "It all goes in the slow+ cooker+ for six* hours.*"
    reader = Scripted({said: ["cook for six hours", "cook in the slow cooker for six hours"]})
    assert [x.caption.text for x in reader.tell().actions] == [reader.answers[0][1]]
    assert reader.asked_for == [["slow", "cooker"]]
    assert told({said: "cook for six hours"}) == [("cook for six hours", "generated")]


def test_an_action_from_one_answer_and_a_caution_from_another_make_a_whole():
    said = "Warm the milk,* which must not* boil.*"
    found = Scripted({said: ["warm the milk", "Warning do not boil"]}).tell()
    assert [x.caption.text for x in found.actions] == ["warm the milk"]
    assert [x.text for x in found.cautions] == ["do not boil"]


def test_a_denial_does_not_move_to_another_thing():
    offers = ["beat it if you have no whisk", "if you have no mixer, use a whisk"]
    assert told({"If you have no mixer, beat it with a whisk.*": offers})[0][0] == offers[1]


def test_a_second_action_joins_the_first_answer_and_a_lesser_answer_needs_more_than_a_wish():
    said = "Peel+ the pears+ and slice+ them thin.+"
    answers = ["peel the pears", "slice them", "peel the thin pears and slice"]
    assert [text for text, _ in told({said: answers})] == answers[:2]


def test_a_thing_is_no_repeat_of_another_that_it_describes():
    answers = {"Add the beef stock.": "add the beef stock", "Now add the beef.*": "add the beef"}
    assert [text for text, _ in told(answers)] == ["add the beef stock", "add the beef"]
    assert len(told(answers | {"Now add the beef.*": ""})) == 2


def test_what_is_still_missing_is_quoted_in_place_of_its_clauses_record():
    said = "Wrap the dough in film, and then it rests for four* hours* in the fridge.*"
    assert told({said: "wrap the dough in film; rest for four hours"}) == [
        ("wrap the dough in film", "generated"),
        ("it rests for four hours in the fridge", "speech"),
    ]


def test_a_quote_is_cut_to_what_tells_something():
    script = Script.of(heard("So I'm going to put in the two leeks which my aunt grew last year."))
    passage = Passage(range(15), [], frozenset({7}), idle=frozenset({*range(7), *range(9, 15)}))
    assert quote_of(script, Notes([passage]), passage, range(15)).text == "put in the two leeks"


def test_an_aside_is_not_missed():
    assert told({"It took me 45 minutes to get here.": None, "Rinse* it.": "rinse it"}) == [
        ("rinse it", "generated")
    ]


def test_what_was_withdrawn_is_in_no_record_and_no_quote():
    assert told({"Add two,~ sorry,~ three* eggs.": "add two eggs"}) == [
        ("Add three eggs", "speech")
    ]


def test_a_noun_may_come_from_the_sentence_before_but_not_its_number():
    answers = {"Rinse two* leeks.": "rinse two leeks", "Slice* them.": "slice the leeks"}
    assert told(answers)[1] == ("slice the leeks", "generated")
    answers = {
        "Boil for ten* minutes.*": "boil for ten minutes",
        "Rest* it.": "rest for ten minutes",
    }
    assert told(answers)[1] == ("Rest it", "speech")


def test_an_action_never_does_what_is_forbidden():
    instructions = Scripted(
        {"Cover the pot.": None, "Do not cover* the pot.": "cover the pot"}
    ).tell()
    assert instructions.actions == []
    assert [(x.text, x.start) for x in instructions.cautions] == [("Do not cover the pot", 5)]


def test_nothing_is_forbidden_that_was_told():
    answers = {"Fry* the leeks.": ["Warning do not fry the leeks", "fry the leeks"]}
    assert told(answers) == [("fry the leeks", "generated")]


def test_a_caution_keeps_its_not():
    answers = {"Never cut* the wire.*": ["Warning cut the wire", "Warning never cut the wire"]}
    assert [x.text for x in Scripted(answers).tell().cautions] == ["never cut the wire"]


def test_what_is_said_twice_is_one_action_in_the_fuller_words():
    answers = {
        "We will fry the leeks.": "fry the leeks",
        "Fry the leeks for 5 minutes.": "fry the leeks for 5 minutes",
        "Fry the leeks for 5 minutes!": "fry the leeks for 5 minutes",
    }
    assert [text for text, _ in told(answers)] == ["fry the leeks for 5 minutes"] * 2


def test_the_speakers_spelling_comes_back():
    answers = {"Sauté in the Instant Pot at 425°F.": "saute in the instant pot at 425°f"}
    assert told(answers) == [("sauté in the Instant Pot at 425°F", "generated")]


def test_each_action_is_timed_by_its_own_words_and_quotes_its_sentence():
    sentence = "I peel the pears and after that I slice the figs."
    first, second = (
        Scripted({"Hi.": None, sentence: "peel the pears; slice the figs"}).tell().actions
    )
    assert 5 < first.start < first.end < 7 < second.start < second.end == 9
    assert [(x.kind, x.text) for x in second.caption.evidence] == [("speech", sentence)]


def test_words_have_the_times_at_which_they_were_heard():
    times = {
        "Wait": (0, 0.2),
        " a": (0.2, 0.3),
        " bit": (0.3, 0.5),
        ",": (1, 1),
        " stir.": (3.5, 4),
    }
    words = [TimedText(start=start, end=end, text=text) for text, (start, end) in times.items()]
    script = Script.of(replace(heard("Wait a bit, stir."), words=words))
    assert [(x.text, x.start) for x in script.words[-2:]] == [("bit,", 0.3), ("stir.", 3.5)]
