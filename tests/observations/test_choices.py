"""Which frames are embedded, which changes are cuts, and which text is a title."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from conceptree.media.cuts import find_cuts
from conceptree.observations.sampling import sample_features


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
