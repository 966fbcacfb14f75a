import numpy as np

from conceptree.captions import joining
from conceptree.captions.captioned_step import CaptionedStep
from conceptree.core.caption import Caption, unnamed
from conceptree.core.hierarchy import Evidence
from conceptree.reading.instructions import ToldAction


def named(text, kind="picture", confidence=0.6):
    evidence = (Evidence(kind=kind, start=0, end=1, text=text),)
    return Caption(text, "screen" if kind == "screen" else "generated", confidence, "", evidence)


def step(start, end, caption):
    return CaptionedStep(caption, np.array([[start, end]], float), [caption])


def test_a_brief_glimpse_joins_a_label_and_takes_its_name():
    label, glimpse = step(0, 6, named("Rice", "screen")), step(6, 8, named("mix", confidence=0.9))
    assert joining.continues(label, glimpse, brief=3)
    assert not joining.continues(label, glimpse, brief=1)
    both = joining.joined(label, glimpse)
    assert [x.text for x in (both.caption, *both.children)] == ["Rice", "Rice", "mix"]


def test_what_is_told_learned_or_apart_stays_a_step():
    brief = step(6, 7, unnamed())
    assert not joining.continues(step(0, 6, named("stir", "speech")), brief, 3)
    assert not joining.continues(step(0, 6, Caption("Fold", "generated", 0.9)), brief, 3)
    assert not joining.continues(step(0, 5, named("onion")), brief, 3)


def test_a_flicker_or_nothing_new_is_no_action():
    seen = ["onion in the pan", "bread", "food in the pan", "add the eggs"]
    spans = np.array([[0, 3], [3, 3.5], [3.5, 6], [6, 9]])
    captioned = joining.without_repeats(CaptionedStep(named("cook"), spans, list(map(named, seen))))
    assert [child.text for child in captioned.children] == ["onion in the pan", "add the eggs"]
    assert captioned.actions.tolist() == [[0, 6], [6, 9]]


def test_a_sentences_actions_join_unless_one_brings_a_new_food_to_a_short_video():
    sentence = named("Fry the leeks, stir, add rice.", "speech")
    wordings = ["fry the leeks", "stir", "add rice"]
    told = [ToldAction(n, n + 1, sentence._replace(text=text)) for n, text in enumerate(wordings)]
    told[2] = told[2]._replace(ingredients=(range(1, 2),))
    told.append(ToldAction(3, 4, named("cover", "speech")))

    def joined(length, detail=1):
        return [action.caption.text for action in joining.by_sentence(told, length, detail)]

    assert joined(60) == ["fry the leeks and stir", "add rice", "cover"]
    assert joined(600) == ["fry the leeks and stir, then add rice", "cover"]
    assert joined(60, detail=4) == [*wordings, "cover"]
