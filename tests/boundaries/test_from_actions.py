import numpy as np

from conceptree.boundaries.from_actions import PRIORS, Moments, run_scores
from conceptree.boundaries.grouping import runs_of


def sizes(starts, opens=0.3):
    spans = np.array(starts, float)[:, None] + [0, 1]
    told = Moments(spans, np.full(len(spans), opens), np.zeros(len(spans)))
    priors = PRIORS._replace(pause=0)
    return np.diff(runs_of(run_scores(told, None, 1, priors), priors.least_iou))


def test_a_step_holds_more_actions_where_they_come_quickly():
    found = sizes([*range(0, 24, 2), *range(24, 120, 8)])
    assert found[0] > found[-1] > 1


def test_steps_are_a_few_actions_at_any_even_pace():
    for pace in (1.5, 3, 6):
        assert 2 <= np.median(sizes(pace * np.arange(30))) <= 6
