import numpy as np
import pytest
from pycocoevalcap.cider.cider import Cider

from conceptree.evaluation import segments
from conceptree.evaluation.cider import cider
from conceptree.evaluation.concept_types import labels_at, matched_frames
from conceptree.evaluation.intervals import difference, estimate, ratio

TRUE = [(0, 10), (10, 20)]
METRICS = [segments.soda_d, segments.tw_iou, segments.tw_iou_authors]


@pytest.mark.parametrize("metric", METRICS)
def test_the_truth_scores_100(metric):
    assert metric(TRUE, TRUE) == 100


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        ([(0, 5), (5, 10), (10, 20)], 200 * (1 / 2 + 1) / 5),  # only one half may match
        ([(0, 20)], 200 * (1 / 2) / 3),
        ([(10, 20), (2, 8)], 200 * (6 / 10 + 1) / 4),  # in any order
        ([(30, 40)], 0),
        ([], 0),
    ],
)
def test_soda_d(found, expected):
    assert segments.soda_d(found, TRUE) == pytest.approx(expected)


def test_the_matching_keeps_order_at_a_cost():
    assert segments.ordered_matching(np.array([[0.3, 0.9], [0.8, 0.4]])) == [(0, 1)]
    assert segments.ordered_matching(np.array([[0.5, 0.9], [0.8, 0.5]])) == [(0, 0), (1, 1)]


def test_localisation_f1_averages_before_it_takes_the_harmonic_mean():
    # IoUs of 0.6, 0.4 and 1 pass two, one and four of the four thresholds.
    thirds = [(0, 6), (6, 10), (10, 20)]
    assert segments.precision_and_recall(thirds, TRUE) == pytest.approx((700 / 12, 600 / 8))
    # An IoU of exactly 0.5 is not above 0.5.
    assert segments.precision_and_recall([(0, 20)], TRUE) == (25, 25)
    precision, recall = (700 / 12 + 25) / 2, (75 + 25) / 2
    assert segments.localisation_f1([(thirds, TRUE), ([(0, 20)], TRUE)]) == pytest.approx(
        2 * precision * recall / (precision + recall)
    )


def test_both_forms_of_tw_iou():
    # The ends 4 and 12 warp onto 10, and 20 onto 20.
    found = [(0, 4), (4, 12), (12, 20)]
    assert segments.tw_iou(found, TRUE) == pytest.approx(100 * (10 / 12 + 8 / 10) / 2)
    assert segments.tw_iou_authors(found, TRUE) == pytest.approx(100 * (10 + 8) / (10 + 10))


def test_tw_iou_floors_an_overlap_at_zero():
    # The ends 1, 2 and 20 warp onto 18, 19 and 20, and the second pair does not touch.
    found, true = [(0, 1), (1, 2), (2, 20)], [(0, 18), (18, 19), (19, 20)]
    assert segments.tw_iou(found, true) == pytest.approx(100 * (1 / 18 + 0 + 1 / 18) / 3)


def test_tw_iou_does_not_punish_too_many_spans_and_soda_d_does():
    found = [(0, 5), (5, 10), (10, 18), (18, 20)]
    assert segments.tw_iou(found, TRUE) == 100
    assert segments.soda_d(found, TRUE) == pytest.approx(200 * (0.5 + 0.8) / 6)


def test_cider_by_hand():
    # No word is shared by the references. The first caption has both words and its one pair.
    # The second has one word of two, no pair, and is one word short.
    scores = cider(["Boil water!", "chop"], ["boil water", "chop onions"])
    assert scores == pytest.approx([1000 * 2 / 4, 1000 * 0.5**0.5 / 4 * np.exp(-1 / 72)])


def test_cider_matches_pycocoevalcap():
    random = np.random.default_rng(0)
    words = ["add", "the", "oil", "to", "pan", "salt", "stir"]
    captions, references = (
        [" ".join(random.choice(words, random.integers(1, 14))) for _ in range(60)] for _ in "ab"
    )
    _, expected = Cider().compute_score(
        {n: [text] for n, text in enumerate(references)},
        {n: [text] for n, text in enumerate(captions)},
    )
    assert cider(captions, references) == pytest.approx(100 * expected)


def test_one_matching_of_types_serves_all_videos():
    steps = [["cut", "cut", "fry", "fry", None], ["cut", "fry", "fry"]]
    types = [["a", "a", "b", "b", "a"], ["b", "a", None]]
    assert matched_frames(steps, types) == [(4, 4), (0, 3)]


def test_the_later_of_two_overlapping_steps_has_the_frame():
    assert labels_at(np.arange(4) + 0.5, [(1, 2, "b"), (0, 3, "a")]) == ["a", "b", "a", None]


def test_an_interval_is_as_wide_as_theory_says_and_pairing_narrows_it():
    values = np.random.default_rng(1).normal(50, 10, 400)
    found = estimate(values)
    assert found.high - found.low == pytest.approx(2 * 1.96 * values.std() / 20, rel=0.1)
    assert f"{difference(values + 2, values):+}" == "+2.0 (+2.0 to +2.0)"
    assert estimate([(1, 1), (0, 3)], ratio).value == 0.25
