import numpy as np

from conceptree.boundaries.from_actions import PRIORS, Moments, run_scores
from conceptree.boundaries.grouping import runs_of


def sizes(pace):
    spans = pace * np.arange(30.0)[:, None] + [0, 1]
    told = Moments(spans, np.full(len(spans), 0.2), np.zeros(len(spans)))
    return np.diff(runs_of(run_scores(told, None, 1, PRIORS), PRIORS.least_iou))


def test_actions_that_lie_far_apart_make_smaller_steps():
    assert np.median(sizes(2)) > np.median(sizes(9)) > np.median(sizes(40))
