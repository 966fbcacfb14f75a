"""Instructions in the cook's own words, where the writer gave none."""

import pytest

from conceptree.captions.caption import Caption, Told
from conceptree.captions.utterances import utterances
from conceptree.captions.verbatim import passed_over, settings
from conceptree.core.hierarchy import TimedText


def said(*sentences):
    lines = [TimedText(start=5 * n, end=5 * n + 4, text=text) for n, text in enumerate(sentences)]
    return utterances(lines)


def found(sentence, *written):
    captions = [Caption(text, "generated", 1.0) for text in written]
    return [action.caption.text for action in passed_over(said(sentence)[0], captions)]


@pytest.mark.parametrize(
    ("sentence", "actions"),
    [
        ("For the glaze, combine miso, mirin and sugar.", ["combine miso, mirin and sugar"]),
        ("Now we're going to grill this because it's nicer.", ["grill this"]),
        ("Peel the pears and then slice them.", ["peel the pears", "slice them"]),
        ("Give it a stir like you mean it.", ["stir it"]),
        ("Bake it until it's golden.", ["bake it until it's golden"]),
        ("Don't worry, and never rinse the pasta.", []),
        ("If you like it hot, add some chili.", []),
        ("Brown sugar is my favourite.", []),
        ("Put my baking sciences on here.", []),
        ("Place them on a", []),
        ("Should we fry it?", []),
    ],
)
def test_only_a_plain_order_is_kept(sentence, actions):
    assert found(sentence) == actions


def test_what_the_writer_told_is_not_told_again():
    assert found("Peel the pears and then grill the figs.", "peel pears") == ["grill the figs"]


def test_a_time_or_a_cooker_counts_only_amid_the_work():
    told = [Told(start, start + 4, Caption("stir", "generated", 1.0)) for start in (5, 25)]
    remarks = said(
        "It takes 5 minutes.",
        "Stir.",
        "I do mine in a pressure cooker.",
        "You could do it in a slow cooker.",
        "That took about 40 minutes.",
    )
    texts = [action.caption.text for action in settings(remarks, told)]
    assert texts == ["use a pressure cooker", "allow 40 minutes"]


def test_a_sentence_is_not_cut_where_it_trails_off_or_within_an_amount():
    assert len(said("Cook until the whites are set and...", "the yolks are firm.")) == 1
    for lead in range(20, 32):
        parts = said("well " * lead + "pour in one and a half cups of milk" + " well" * 9)
        assert any("one and a half cups" in part.text for part in parts)
