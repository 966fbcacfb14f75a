"""The shipped checkpoint on real footage."""

import pytest

import conceptree
from conceptree.core.options import Options
from conceptree.datasets.collection import read_items, read_truth
from conceptree.evaluation.baselines import equal_split
from conceptree.evaluation.segments import soda_d
from conceptree.observations.file import observe
from conceptree.search.frames import Frames
from conceptree.search.moments import find_moments
from conceptree.search.question import ask

pytestmark = [pytest.mark.golden, pytest.mark.models]


@pytest.fixture(scope="module")
def clips(real_data):
    return real_data / "video" / "cooking"


def test_pizza_bread_is_told_step_by_step(clips):
    found = conceptree.analyze(clips / "pizza_bread.mp4")
    assert 4 <= len(found.concepts) <= 16
    assert "350" in found.concepts[-1].caption
    told = " ".join(step.caption for step in found.concepts).lower()
    assert "loaf" in told
    assert "cheese" in told
    true = [(step.start, step.end) for step in read_truth(clips)["pizza_bread"].high]
    spans = [(step.start, step.end) for step in found.concepts]
    assert soda_d(spans, true) > soda_d(equal_split(found.length, len(spans)), true)


def test_its_recipe_is_placed_in_order(clips):
    recipe = read_items(clips)[0].commentary
    false = "fry the shrimp in a wok"
    given = [*recipe[:2], false, *recipe[2:]]
    found = conceptree.analyze(clips / "pizza_bread.mp4", commentary=given)
    assert [step.caption for step in found.concepts] == recipe
    assert found.unmatched_commentary == [false]


def test_the_pages_own_question_lands_where_cheese_goes_in(clips):
    clip = clips / "pizza_bread.mp4"
    frames = Frames.of(observe(clip, Options()))
    first, *_ = find_moments(ask("when does the cheese go in?"), conceptree.analyze(clip), frames)
    assert 12 <= first.time <= 15 or 40 <= first.time <= 57


def test_korean_talk_is_transcribed_and_gets_no_recipe(clips):
    found = conceptree.analyze(clips / "not_cooking_korean.mp4")
    assert found.language == "ko"
    assert {"not_cooking", "not_english"} <= {warning.code for warning in found.warnings}
    assert "generated" not in {step.caption_source for step in found.concepts}
