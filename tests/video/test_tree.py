"""The shipped checkpoint, on observations whose right tree is known."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conceptree.core.checkpoint import save_checkpoint
from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import TimedText
from conceptree.core.options import Options
from conceptree.core.weights import half_weights
from conceptree.encoders import siglip
from conceptree.evaluation.baselines import equal_split
from conceptree.evaluation.segments import soda_d
from conceptree.language.english import stems
from conceptree.video.loading import load_model, shipped_model
from conceptree.video.shipped.model import ShippedModel
from conceptree.video.tree import build_tree

OMELETTE = (
    "hi everyone and welcome back to my channel",
    "my grandmother taught me this one when I was small",
    "first crack the eggs into a bowl",
    "and whisk the eggs with some salt and pepper",
    "now chop the onion",
    "chop that onion nice and fine",
    "melt the butter in a pan",
    "let the butter foam in the pan",
    "then sprinkle the cheese on top",
    "plenty of grated cheese",
    "thanks for watching and see you next week",
    "please like and subscribe",
)


def spans(concepts):
    return [(concept.start, concept.end) for concept in concepts]


def codes(analysis):
    return [warning.code for warning in analysis.warnings]


def everything(analysis):
    return [concept for step in analysis.concepts for concept in (step, *step.children)]


def test_steps_follow_the_picture_in_any_encoders_space(tree, features):
    seconds = (20, 70, 35, 25, 90, 30, 55, 40)
    true = list(pairwise(np.cumsum([0, *seconds]).tolist()))
    found = tree(features(*seconds))
    assert soda_d(spans(found.concepts), true) > 85 > soda_d(equal_split(365, 8), true) + 20
    assert codes(found) == ["unknown_features"]
    assert [step.caption for step in found.concepts[:2]] == ["Part 1", "Part 2"]


def test_the_same_video_gives_the_same_tree(tree, features):
    assert tree(features(30, 50, 20)) == tree(features(30, 50, 20))


def test_the_count_of_steps_follows_the_video_and_the_detail(tree, features):
    short, lesson = features(4, 6), features(*[90] * 40)
    assert len(tree(short).concepts) <= 3
    coarse, usual = (len(tree(lesson, detail=detail).concepts) for detail in (0.25, 1))
    assert coarse < usual
    assert 25 <= usual <= 50


def test_a_boundary_snaps_to_a_cut_that_is_near(tree, features):
    found = tree(features(30, 30, 30, cuts=[29.7, 45.0, 60.2]))
    assert [step.start for step in found.concepts] == [0, 29.7, 60.2]


@settings(max_examples=15)
@given(st.lists(st.integers(1, 40), min_size=1, max_size=5), st.floats(0.01, 30), st.booleans())
def test_any_frames_give_a_valid_tree(tree, features, seconds, pace, frozen):
    seen = features(*seconds)
    frames = seen.embeddings[:1].repeat(len(seen.times), 0) if frozen else seen.embeddings
    length = round(max(0.1, seen.length * pace), 3)
    seen = replace(seen, length=length, times=seen.times / seen.length * length, embeddings=frames)
    found = tree(seen)  # an Analysis checks its own order and tiling
    assert found.concepts
    assert all(step.children for step in found.concepts)
    if frozen:
        assert spans(found.concepts) == [(0, length)]


@pytest.mark.golden
@pytest.mark.models
def test_captions_come_from_the_speech_under_given_spans(tree, narrated):
    found = tree(narrated(*OMELETTE), spans=[(12, 20), (22, 30), (32, 40), (42, 50)])
    assert spans(found.concepts) == [(12, 20), (22, 30), (32, 40), (42, 50)]
    for step, word in zip(found.concepts, ("egg", "onion", "butter", "cheese"), strict=True):
        assert word in step.caption
        assert step.caption_source == "generated"


@pytest.mark.models
def test_the_intro_and_outro_are_gaps(tree, narrated):
    found = tree(narrated(*OMELETTE))
    assert found.concepts[0].start >= 5
    assert found.concepts[-1].end <= 55


@pytest.mark.models
@pytest.mark.parametrize("talks", [False, True])
def test_a_stretch_that_nothing_names_is_a_step_unless_it_is_talked_over(tree, features, talks):
    said = ["Chop two onions.", "Fry the onions in butter.", "Add the rice.", "Pour in the stock."]
    lines = [TimedText(start=5 * n, end=5 * n + 4, text=text) for n, text in enumerate(said)]
    story = TimedText(start=68, end=75, text="My aunt lived by the sea, and we all loved her.")
    found = tree(features(20, 20, 20, 20, transcript=lines + [story] * talks, language="en"))
    late = [step.caption_source for step in found.concepts if step.start < 71 < step.end]
    assert late == ([] if talks else ["none"])


@pytest.mark.models
def test_no_caption_invents_a_number(tree, narrated):
    said = (
        "Butter the bread.",
        "Bake it in the oven.",
        "Bake the ham for 20 minutes.",
        "Slice it.",
    )
    found = tree(narrated(*said), spans=[(0, 10), (12, 20)])
    first, second = ([step, *step.children] for step in found.concepts)
    assert not re.findall(r"\d+", " ".join(concept.caption for concept in first))
    assert set(re.findall(r"\d+", " ".join(concept.caption for concept in second))) <= {"20"}


@pytest.mark.golden
@pytest.mark.models
def test_actions_keep_what_was_told_and_leave_what_was_not(tree, narrated):
    found = tree(
        narrated(
            "Hi, my aunt always made this with lamb.",
            "Soak 2 cups of lentils overnight.",
            "I'm not adding any salt today.",
            "Then I chop the fennel and throw it in.",
            "You could use celery instead.",
            "Cook it on low for like 10 hours.",
            "Wow, that tastes amazing.",
        )
    )
    actions = [action for step in found.concepts for action in step.children]
    told = " / ".join(action.caption for action in actions)
    assert re.search("soak 2 cups of lentils.*chop the fennel.*low for.* 10 hours", told)
    for concept in everything(found):
        assert not re.search(r"lamb|(?<!no )salt|celery|minute|taste", concept.caption)
        assert {each.kind for each in concept.evidence} == {"speech"}
    assert actions[-1].evidence[0].start == 25


@pytest.mark.models
@pytest.mark.parametrize("earlier", [False, True])
def test_a_checkpoint_with_no_reader_borrows_the_shipped_one(earlier, tree, narrated, tmp_path):
    parts = {
        "sight": None,
        "reader": None,
        "titler": None,
        "grouper": None,
        "captioner": {"width": 2} if earlier else None,
    }
    config = shipped_model().config.model_copy(update=parts)
    weights = half_weights(ShippedModel(config))
    weights |= {name: x for name, x in half_weights(shipped_model()).items() if name in weights}
    if earlier:
        weights = {re.sub("^(?=bridge)", "captioner.", name): x for name, x in weights.items()}
        weights |= {"adapter.down.0": np.zeros((1, 2), np.float16)}
    old = save_checkpoint(tmp_path / "old.safetensors", "video", siglip.NAME, config, weights)
    seen = narrated(*OMELETTE)
    found = build_tree(load_model(old), seen, Options(), source="made", checkpoint="shipped")
    assert found.concepts == tree(seen).concepts
    assert codes(found) == ["part_replaced"] * earlier


@pytest.mark.models
def test_a_recipes_steps_become_the_captions_and_a_missing_one_is_reported(tree, narrated):
    steps = ["Whisk the eggs.", "Chop the onion.", "Grill the salmon.", "Melt the butter."]
    found = tree(narrated(*OMELETTE), commentary="\n".join(f"- {step}" for step in steps))
    assert found.unmatched_commentary == ["Grill the salmon."]
    assert [step.caption for step in found.concepts] == [*steps[:2], steps[3]]
    assert {step.caption_source for step in found.concepts} == {"commentary"}
    for step, told in zip(found.concepts, (16, 24, 34), strict=True):
        assert step.start <= told < step.end


@pytest.mark.models
def test_talk_of_other_things_gets_no_invented_recipe(tree, narrated):
    found = tree(
        narrated(
            "today we look at how a compiler allocates registers",
            "each variable has a live range in the program",
            "two ranges that overlap interfere with each other",
            "so we build a graph and colour it",
        )
    )
    assert codes(found) == ["not_cooking"]
    said = stems(" ".join(line.text for line in found.transcript))
    assert all(stems(concept.caption) <= said for concept in everything(found))


@pytest.mark.models
def test_another_language_is_never_read_as_english(tree, narrated):
    found = tree(narrated("die Butter in die Pfanne", "dann den Toast", language="de"))
    assert "not_english" in codes(found)
    assert "generated" not in {concept.caption_source for concept in everything(found)}
    assert "Butter" in found.concepts[0].caption


def test_spans_that_overlap_are_cut_and_none_is_lost(tree, features):
    labelled = [(5, 20), (5, 9), (15, 30), (40, 50), (40, 50), (55, 70)]
    found = tree(features(30, 30), spans=labelled)
    assert spans(found.concepts) == [(5, 9), (9, 15), (15, 30), (40, 45), (45, 50), (55, 60)]


def test_a_span_outside_the_video_is_refused(tree, features):
    with pytest.raises(ConceptreeError) as refusal:
        tree(features(30, 30), spans=[(70, 80)])
    assert refusal.value.code == "bad_spans"


@pytest.mark.parametrize("draft", [False, True])
@pytest.mark.parametrize("seconds", [75, 375])
def test_a_few_frames_of_a_long_video_keep_their_steps(tree, features, seconds, draft):
    seen = features(*[seconds] * 8)
    rows = ((np.arange(16) + 0.5) * seconds / 2).astype(int)
    skimmed = replace(seen, times=seen.times[rows], embeddings=seen.embeddings[rows])
    starts = [step.start for step in tree(skimmed, draft=draft).concepts]
    assert starts == pytest.approx(np.arange(8) * seconds, abs=seconds / 3)
