"""Which frames are embedded, which changes are cuts, and which text is a title."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptree.encoders.ocr import Printed
from conceptree.media.cuts import find_cuts
from conceptree.observations.sampling import sample_features
from conceptree.observations.screen import View, titles


def test_sampling_closes_in_on_each_change():
    starts = [37, 101, 102 + 48, 255, 431]
    rng = np.random.default_rng(0)
    steps = rng.normal(size=(6, 32))[np.searchsorted(starts, np.arange(600), side="right")]
    rows = sample_features(steps + rng.normal(0, 0.1, steps.shape), rate=1)
    assert {row for start in starts for row in (start - 1, start)} <= set(rows)
    assert len(rows) < 0.5 * 600


@given(st.integers(1, 900), st.sampled_from([1, 3, 25]))
def test_sampling_leaves_no_long_gap(count, rate):
    rows = sample_features(np.zeros((count, 4), np.int8), rate)
    longest = np.diff([0, *rows, count]).max() / rate
    assert longest <= (1.1 if count / rate <= 100 else 4.1) + 1 / rate


@pytest.mark.parametrize(
    ("changes", "cuts"),
    [
        ([1, 1, 1, 40, 1, 1, 1], [0.3]),
        ([1, 1, 60, 60, 1, 1, 1], []),  # a flash
        ([20, 25, 22, 30, 24, 21, 26], []),  # a shaking camera
        ([0, 0, 0, 3, 0, 0, 0], []),  # a key frame's noise
    ],
)
def test_cuts(changes, cuts):
    assert find_cuts(np.arange(7) / 10, changes) == cuts


def row(text, confidence=0.99, top=0.45, height=0.1):
    return Printed(text, confidence, 0.4, top, 0.6, top + height)


def read(*pictures):
    views = [View(second, second + 1, second + 0.5) for second in range(len(pictures))]
    printed = {view.second: rows for view, rows in zip(views, pictures, strict=True)}
    return [(line.start, line.end, line.text) for line in titles(views, printed)]


def test_readings_of_one_title_join_and_the_fullest_wins():
    found = read([row("8 oz"), row("cream cheese")], [row("cream chee")], [], [row("cream cheese")])
    assert found == [(0, 2, "8 oz cream cheese"), (3, 4, "cream cheese")]


def test_titles_that_differ_in_a_number_stay_apart():
    assert len(read([row("Bake for 1 hour")], [row("Bake for 2 hour")])) == 2
    assert len(read([row("Step 1")], [row("Step 12")])) == 2


@pytest.mark.parametrize(
    "junk",
    [
        row("小"),
        row("IPL599"),
        row("0:42"),
        row("flour", confidence=0.6),
        row("net weight", height=0.01),
        row("@kitchen"),
        row("Like us on Facebook"),
        row("*dog barking*"),
    ],
)
def test_junk_is_dropped(junk):
    assert read([junk]) == []


def test_a_watermark_goes_and_its_title_stays():
    mark = Printed("Tasty Bites", 0.99, 0.8, 0.02, 0.98, 0.08)
    assert read([mark], [mark], [mark, row("2 eggs")], [mark]) == [(2, 3, "2 eggs")]
