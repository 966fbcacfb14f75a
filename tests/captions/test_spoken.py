"""What becomes of the writer's answers, given a writer that answers as scripted."""

import pytest

from conceptree.captions import spoken
from conceptree.captions.grounding import sums_up
from conceptree.captions.utterances import utterances
from conceptree.captions.writer import Answer
from conceptree.core.hierarchy import TimedText


class Scripted:
    """Answers by how a prompt ends, and else with "none"."""

    def __init__(self, answers, likelihood=0.95):
        self.answers, self.likelihood = answers, likelihood

    def answer(self, prompts):
        def one(prompt):
            known = (text for said, text in self.answers.items() if prompt.endswith(said.lower()))
            return Answer(next(known, "none"), self.likelihood)

        return list(map(one, prompts))

    def alternatives(self, prompts, count):
        return [[answer] for answer in self.answer(prompts)]


def told(script, **more):
    lines = [TimedText(start=5 * n, end=5 * n + 4, text=text) for n, text in enumerate(script)]
    return spoken.told_actions(utterances(lines), Scripted(script, **more))


def texts(actions):
    return [action.caption.text for action in actions]


def test_each_action_is_timed_by_its_own_words_and_quotes_its_sentence():
    sentence = "I peel the pears and after that I slice the figs."
    first, second = told({"Hello.": "none", sentence: "peel the pears; slice the figs"})
    assert 5 == first.start < 7 < first.end == second.start < second.end == 9
    assert [(x.kind, x.text) for x in second.caption.evidence] == [("speech", sentence)]


def test_what_is_said_twice_is_one_action_in_the_fuller_words():
    script = {
        "We will fry the leeks.": "fry the leeks",
        "Fry the leeks for 5 minutes.": "fry the leeks for 5 minutes",
    }
    assert texts(told(script)) == ["fry the leeks for 5 minutes"]


def test_a_listed_amount_goes_to_the_action_that_uses_it_and_no_ingredient_is_lost():
    script = {
        "You need 2 cups of rice and some saffron.": "need 2 cups of rice and saffron",
        "Rinse the rice.": "rinse the rice",
    }
    assert texts(told(script)) == ["get saffron", "rinse 2 cups of rice"]


def test_a_line_of_a_spoken_list_is_no_action_if_its_food_is_used_later():
    script = {"Four large eggs.": "add four large eggs", "Crack the eggs.": "crack the eggs"}
    assert texts(told(script)) == ["crack four large eggs"]
    assert texts(told({"Four large eggs.": "add four large eggs"})) == ["add four large eggs"]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [("Now fry it well.", ["fry the salmon"]), ("Now fry well.", [])],
)
def test_a_thing_that_was_only_talked_about_needs_a_word_that_points_to_it(sentence, expected):
    script = {"My sister loves salmon.": "none", sentence: "fry the salmon"}
    assert texts(told(script)) == expected


def test_confidence_follows_the_writers_likelihood():
    script = {"Rinse the rice.": "rinse the rice"}
    (sure,), (unsure,) = (told(script, likelihood=each) for each in (0.99, 0.8))
    assert 1 > sure.caption.confidence > unsure.caption.confidence > 0


def test_a_title_that_its_actions_do_not_bear_out_gives_way_to_one_of_them():
    actions = told({"Rinse.": "rinse", "Boil the brown rice.": "boil the brown rice"})
    for written, title in (("cook the rice", "cook the rice"), ("make soup", texts(actions)[1])):
        (found,) = spoken.titles([actions], Scripted({"rice": written}))
        assert found.text == title


def test_a_summary_is_the_one_that_the_others_agree_with_among_those_that_are_borne_out():
    written = ["add the salt and beef", "add the leeks", "add the leeks and rice", "add the rice"]

    class Undecided:
        def alternatives(self, prompts, count):
            return [[Answer(text, 0.8) for text in written] for _ in prompts]

    said = utterances([TimedText(start=0, end=4, text="In go the leeks and rice, with no salt.")])
    silent, found = spoken.summaries([[], said], Undecided())
    assert (silent, found.text) == (None, "add the leeks and rice")


def test_a_sentence_that_the_writer_cannot_follow_is_asked_again_in_pieces():
    class Muddled(Scripted):
        def answer(self, prompts):
            short = super().answer(prompts)
            return [
                Answer("peel the butter", 0.5) if "in: two" in x and x.endswith("done.") else each
                for x, each in zip(prompts, short, strict=True)
            ]

    sentence = "Two leeks, peeled, sliced, in they go, butter, melted, salt, pepper, all done."
    said = utterances([TimedText(start=0, end=8, text=sentence)])
    first = said[0].pieces()[0].text
    actions = spoken.told_actions(said, Muddled({first: "slice two leeks"}))
    assert texts(actions) == ["slice two leeks"]


@pytest.mark.parametrize(
    ("title", "kept"),
    [
        ("add the garlic and rice", True),
        ("bake the rice", True),
        ("add the garlic paste", False),
        ("add the rice and rice", False),
        ("rinse the garlic", False),
    ],
)
def test_a_title_joins_words_only_as_its_actions_do(title, kept):
    actions = ["rinse the rice", "add garlic and tomato paste", "bake for an hour"]
    assert sums_up(title, actions) == kept


def test_a_title_cooks_neither_the_fat_nor_what_was_put_aside():
    actions = ["set the beef aside", "add the oil and the leeks", "fry for two minutes"]
    assert sums_up("fry the leeks", actions)
    assert not sums_up("fry the beef", actions)
    assert not sums_up("fry the leeks and oil", actions)


def test_a_title_that_is_not_borne_out_gives_way_to_the_writers_next():
    class Hasty:
        def alternatives(self, prompts, count):
            offered = [
                Answer("make soup", 0.9),
                Answer("fry the rice", 0.8),
                Answer("boil rice", 0.7),
            ]
            return [offered[:count] for _ in prompts]

    actions = told({"Rinse.": "rinse", "Boil the brown rice.": "boil the brown rice"})
    assert [title.text for title in spoken.titles([actions], Hasty())] == ["boil rice"]


def test_what_is_only_gathered_is_no_part_of_a_title():
    actions = told({"You need salt.": "need salt", "Warm the oil.": "warm the oil"})
    (title,) = spoken.titles([actions], Scripted({"oil": "add the salt and oil"}))
    assert (texts(actions), title.text) == (["get salt", "warm the oil"], "warm the oil")
