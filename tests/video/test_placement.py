"""Which of a recipe's steps are found, and where. A draft has the same steps, and no writer."""

from dataclasses import replace

import pytest

import conceptree
from conceptree.core.hierarchy import TimedText
from tests.browser import drawn_pizza

pytestmark = pytest.mark.models

SOUP = (
    "hello and welcome back to my kitchen",
    "first slice the leeks and rinse them",
    "the leeks should be nice and thin",
    "now melt some butter in a big pot",
    "let the butter foam a bit",
    "peel the potatoes and cut them into cubes",
    "the potatoes go in as well",
    "pour in the chicken stock",
    "and let the stock simmer for twenty minutes",
    "then blend the soup until it is smooth",
    "a stick blender is best for this",
    "thanks for watching and see you soon",
)
STEPS = {
    "Slice the leeks.": 8,
    "Melt the butter.": 18,
    "Peel and cube the potatoes.": 28,
    "Simmer in the stock.": 40,
    "Blend until smooth.": 47,
}
LEEKS, BUTTER, POTATOES, STOCK, BLEND = STEPS
CAKE = "Melt the chocolate and the butter.\nWhisk the eggs and sugar.\nFold in the flour.\nBake."


def told(found, steps=STEPS):
    """Whether each step lies where it is told."""
    return [x.start <= steps[x.caption] < x.end for x in found.concepts] == [True] * len(steps)


def codes(found):
    return {warning.code for warning in found.warnings}


@pytest.mark.parametrize("absent", ["Fry the bacon in the pot.", "Stir in the cream and nutmeg."])
def test_a_step_of_another_cooks_soup_is_not_found(tree, narrated, absent):
    recipe = [LEEKS, BUTTER, POTATOES, absent, STOCK, BLEND]
    found = tree(narrated(*SOUP), draft=True, commentary="\n".join(recipe))
    assert (found.unmatched_commentary, found.commentary) == ([absent], recipe)
    assert told(found)


@pytest.mark.parametrize(
    "recipe",
    [
        [POTATOES, LEEKS, BUTTER, STOCK, BLEND],
        [BUTTER, LEEKS, POTATOES, STOCK, BLEND],
        [BUTTER, POTATOES, STOCK, BLEND, LEEKS],
        [LEEKS, STOCK, POTATOES, BUTTER, BLEND],
    ],
)
def test_a_step_that_is_done_out_of_order_is_found(tree, narrated, recipe):
    assert told(tree(narrated(*SOUP), draft=True, commentary="\n".join(recipe)))


def test_a_recipe_that_leaves_work_out_keeps_its_steps_where_they_are_told(tmp_path):
    clip, said = tmp_path / "pizza.webm", tmp_path / "pizza.srt"
    drawn_pizza.write_clip(clip, width=320, rate=1)
    said.write_text(drawn_pizza.subtitles(), encoding="utf-8")
    steps = {"Sprinkle with the mozzarella.": 21, "Lay the pepperoni on top.": 26, "Bake.": 37}
    assert told(conceptree.analyze(clip, subtitles=said, commentary=list(steps)), steps)


def test_a_recipe_for_another_dish_is_not_used_at_all(tree, narrated):
    marks = [TimedText(start=at, end=at + 30, text=f"Part {at}") for at in (0, 30)]
    seen = replace(narrated(*SOUP), chapters=marks)
    found = tree(seen, draft=True, commentary=f"Cake\n\n200 g flour\n3 eggs\n\n{CAKE}")
    assert (codes(found), found.unmatched_commentary) == (
        {"commentary_not_found"},
        CAKE.split("\n"),
    )
    as_without = found.model_copy(update={"warnings": [], "unmatched_commentary": []})
    assert as_without == tree(seen, draft=True)


def test_a_few_words_of_a_song_rule_nothing_out(tree, features):
    sung = [TimedText(start=20, end=24, text="oh baby I miss you tonight")]
    seen = features(20, 20, 20, 20, transcript=sung, language="en")
    found = tree(seen, draft=True, commentary=CAKE)
    assert [step.caption for step in found.concepts] == CAKE.split("\n")
    assert "commentary_unchecked" in codes(found)


def test_the_method_gives_the_steps_beside_chapters(tree, narrated):
    paste = "\n".join(["0:00 Intro", "0:30 Simmer", "", "2 leeks", "3 potatoes", "", *STEPS])
    found = tree(narrated(*SOUP), draft=True, commentary=paste)
    assert told(found)
    assert [(x.text, x.start) for x in found.ingredients] == [("2 leeks", 5), ("3 potatoes", 25)]
    listed = tree(narrated(*SOUP), draft=True, commentary=paste.partition(LEEKS)[0])
    assert [step.caption for step in listed.concepts] == ["Intro", "Simmer"]
    assert [each.text for each in listed.ingredients] == ["2 leeks", "3 potatoes"]


def test_a_recipe_in_another_language_than_the_speech(tree, narrated):
    steps = {
        "Derrite la mantequilla en una olla.": 18,
        "Pela las patatas y córtalas en dados.": 28,
        "Vierte el caldo de pollo.": 37,
        "Tritura la sopa hasta que quede suave.": 47,
    }
    absent = "Asa las gambas a la parrilla con limón."
    found = tree(narrated(*SOUP), draft=True, commentary="\n".join([*steps, absent]))
    assert found.unmatched_commentary == [absent]
    assert told(found, steps)


def test_speech_in_another_language_than_the_recipe(tree, narrated):
    said = narrated(
        "Hallo und willkommen in meiner Küche.",
        "Zuerst schmelzen wir die Butter im Topf.",
        "Dann schälen wir die Kartoffeln.",
        "Jetzt gießen wir die Hühnerbrühe dazu.",
        "Danke fürs Zuschauen.",
        language="de",
    )
    steps = {BUTTER: 7, "Peel the potatoes.": 12, "Pour in the chicken stock.": 17}
    assert told(tree(said, commentary="\n".join(steps)), steps)
    assert "commentary_not_found" in codes(
        tree(said, commentary="Oil the chain.\nPump the tyre.\nAdjust the brakes.")
    )
