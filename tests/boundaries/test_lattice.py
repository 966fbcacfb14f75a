import numpy as np
import pytest
from scipy.special import logsumexp

from conceptree.boundaries import lattice


def all_paths(cells, longest, start=0):
    if start == cells:
        yield []
        return
    yield from all_paths(cells, longest, start + 1)
    for end in range(start + 1, min(cells, start + longest) + 1):
        for rest in all_paths(cells, longest, end):
            yield [(start, end), *rest]


def favouring(spans, cells):
    scores = np.full((cells + 1, cells), -12.0)
    for start, end in spans:
        scores[end, end - start - 1] = 8
    return scores


def test_the_total_and_the_marginals_match_counting_every_path():
    scores = np.random.default_rng(0).normal(size=(7, 3))
    paths = list(all_paths(6, 3))
    weights = np.array([sum(scores[end, end - start - 1] for start, end in p) for p in paths])
    expected = np.zeros_like(scores)
    for path, share in zip(paths, np.exp(weights - logsumexp(weights)), strict=True):
        for start, end in path:
            expected[end, end - start - 1] += share
    total, probability = lattice.marginals(scores)
    assert total == pytest.approx(logsumexp(weights))
    assert probability == pytest.approx(expected)


def test_clear_spans_are_found_with_their_gaps():
    spans, agreement = lattice.free_consensus(favouring([(2, 6), (6, 9), (14, 19)], 20), 0.25)
    assert spans.tolist() == [[2, 6], [6, 9], [14, 19]]
    assert agreement.min() > 0.95


def test_there_is_always_one_span():
    assert lattice.free_consensus(np.full((6, 5), -50.0), 0.25)[0].tolist() == [[0, 5]]


def test_each_step_goes_to_its_evidence_and_one_with_none_is_left_out():
    evidence = np.full((3, 12), -3.0)
    evidence[0, 1:5] = evidence[2, 7:11] = 3
    scores, lengths = np.zeros((13, 12)), np.zeros((3, 12))
    assert lattice.steps_shown(scores, lattice.Steps(evidence, lengths), np.zeros(3)) == [0, 2]
    right, reverse = (lattice.Steps(evidence[::way], lengths[::way]) for way in (2, -2))
    assert lattice.log_total(scores, right) > 24 > 12 > lattice.log_total(scores, reverse)
    spans, _ = lattice.guided_consensus(scores, right)
    assert spans.tolist() == [[1, 5], [7, 11]]
