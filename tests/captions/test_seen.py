"""What is said of a picture, given the probability of each name and SigLIP's likeness to it."""

import numpy as np
import pytest

from conceptree.captions import picture_naming
from conceptree.captions.picture_classifier import ClassifierConfig, PictureClassifier
from conceptree.cooking.foods import FOODS
from conceptree.core.hierarchy import TimedText
from conceptree.observations.record import Observations

NAMES = [*(("thing", food) for food in FOODS), ("place", "pan"), ("act", "cut")]
CLASSIFIER = PictureClassifier(ClassifierConfig(names=NAMES, stills=1, objects={"cut": ["onion"]}))


def caption(chances, alike=(), doubted=()):
    probabilities = [chances.get(name, 0.0) for _, name in NAMES]
    likeness = [1.0 if name in alike else -float(name in chances) for _, name in NAMES]
    seen = picture_naming._clearly_seen(CLASSIFIER, probabilities, likeness, set(doubted))
    return picture_naming._caption(CLASSIFIER, seen, (0, 1))


@pytest.mark.parametrize(
    ("chances", "alike", "doubted", "said"),
    [
        ({"onion": 0.6, "cut": 0.7}, [], [], "cut the onion"),
        ({"water": 0.6, "cut": 0.7}, [], [], "water"),
        ({"onion": 0.3, "cut": 0.7}, [], [], "cut"),
        ({"onion": 0.3, "cut": 0.7}, ["onion"], [], "cut the onion"),
        ({"onion": 0.3, "cut": 0.7}, ["onion"], ["onion"], "cut"),
        ({"onion": 0.1}, ["onion"], [], ""),
        ({"rice": 0.6, "peas": 0.3, "pan": 0.5}, ["peas"], [], "rice and peas in the pan"),
    ],
)
def test_only_what_is_clearly_seen_is_named(chances, alike, doubted, said):
    assert caption(chances, alike, doubted).text == said


def test_confidence_is_the_least_sure_words():
    assert caption({"onion": 0.6, "cut": 0.7, "rice": 0.1}).confidence == 0.6


def test_a_food_is_doubted_only_where_several_others_are_named():
    def doubted(said):
        lines = [TimedText(start=0, end=1, text=said)]
        frames = np.zeros((1, 4), np.float32)
        return picture_naming.unmentioned(
            Observations(1.0, np.zeros(1), frames, "", transcript=lines)
        )

    assert doubted("Some onions.") == set()
    assert {"onion", "flour"} & doubted("Onions, rice and peas.") == {"flour"}
