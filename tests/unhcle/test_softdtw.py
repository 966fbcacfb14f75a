import numpy as np
import pytest
import torch
from tslearn.metrics import SoftDTWLossPyTorch, dtw_path_from_metric

from conceptree.unhcle.alignment import concept_ends, warping_path
from conceptree.unhcle.softdtw import divergence, soft_dtw, sweep_cells, sweep_diagonals

ROWS, COLUMNS = torch.tensor([7, 3, 1]), torch.tensor([5, 9, 4])


def randoms(*shapes):
    generator = torch.Generator().manual_seed(0)
    return [torch.randn(shape, generator=generator).requires_grad_() for shape in shapes]


@pytest.mark.slow
@pytest.mark.parametrize("gamma", [0.1, 1.0])
def test_values_and_gradients_match_tslearn_item_by_item(gamma):
    x, y = randoms((3, 7, 4), (3, 9, 4))
    reference = SoftDTWLossPyTorch(gamma=gamma, normalize=True)
    expected = torch.cat(
        [reference(x[i, None, : ROWS[i]], y[i, None, : COLUMNS[i]]) for i in range(3)]
    )
    found = divergence(x, y, ROWS, COLUMNS, gamma)
    torch.testing.assert_close(found, expected, rtol=1e-4, atol=1e-4)
    weights = torch.tensor([1.0, 2.0, -1.0])
    torch.testing.assert_close(
        torch.autograd.grad(found @ weights, (x, y)),
        torch.autograd.grad(expected @ weights, (x, y)),
        rtol=1e-3,
        atol=1e-3,
    )


@pytest.mark.parametrize("scale", [0.01, 5, 1e4])
@pytest.mark.parametrize("tall", [False, True])
def test_the_gpu_sweep_agrees_with_the_cpu_sweep(scale, tall):
    costs = randoms((3, 7, 9))[0].detach() * scale
    costs[1, 3:] = torch.nan  # padding may hold anything
    given = (costs.mT, COLUMNS, ROWS) if tall else (costs, ROWS, COLUMNS)
    torch.testing.assert_close(sweep_diagonals(*given), sweep_cells(*given))


def test_threads_change_nothing(monkeypatch):
    costs = randoms((3, 7, 9))[0].detach()
    alone = sweep_cells(costs, ROWS, COLUMNS)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 2)
    monkeypatch.setattr("conceptree.unhcle.softdtw._CELLS_PER_THREAD", 1)
    torch.testing.assert_close(sweep_cells(costs, ROWS, COLUMNS), alone, rtol=0, atol=0)


def test_off_the_cpu_nothing_is_copied_back():
    """A tensor on the meta device has no numbers, so that reading one fails."""
    costs = torch.empty(3, 7, 9, device="meta", requires_grad=True)
    [gradient] = torch.autograd.grad(soft_dtw(costs, ROWS, COLUMNS).sum(), costs)
    assert (gradient.device, gradient.shape) == (costs.device, costs.shape)


def test_a_sequence_is_at_no_distance_from_itself():
    [x] = randoms((3, 7, 4))
    assert divergence(x, x, ROWS, ROWS).abs().max() < 1e-5


@pytest.mark.parametrize("length", [0, 3])
def test_a_length_outside_the_tensor_is_refused(length):
    with pytest.raises(ValueError, match="from 1 to 2"):
        soft_dtw(torch.zeros(1, 2, 2), torch.tensor([length]), torch.tensor([2]))


def test_the_hard_path_matches_tslearn():
    costs = np.random.default_rng(0).random((8, 13))
    assert warping_path(costs) == dtw_path_from_metric(costs, metric="precomputed")[0]


def test_a_concept_ends_where_its_last_vector_lands():
    real = np.array([[0.0]] * 3 + [[5.0]] * 6 + [[9.0]] * 2)
    regenerated = np.array([[[0.1], [0.1]], [[5.2], [4.9]], [[8.0], [9.0]]])
    assert concept_ends(real, regenerated) == [3, 9, 11]
