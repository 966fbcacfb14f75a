"""Soft dynamic time warping (Cuturi and Blondel, 2017), batched, with a length for each item."""

import math
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

_CELLS_PER_THREAD = 200_000  # for fewer, starting a thread costs more than it saves


def divergence(
    x: Tensor, y: Tensor, x_lengths: Tensor, y_lengths: Tensor, gamma: float = 1.0
) -> Tensor:
    """D(x, y) - (D(x, x) + D(y, y)) / 2 for each item: zero when the sequences are equal.

    x is (batch, n, d) and y is (batch, m, d); steps past an item's length are ignored.
    """
    across = soft_dtw(squared_distances(x, y), x_lengths, y_lengths, gamma)
    within_x = soft_dtw(squared_distances(x, x), x_lengths, x_lengths, gamma)
    within_y = soft_dtw(squared_distances(y, y), y_lengths, y_lengths, gamma)
    return across - (within_x + within_y) / 2


def squared_distances(x: Tensor, y: Tensor) -> Tensor:
    """(batch, n, m), by a matrix product, so that no (n, m, d) tensor exists."""
    with torch.autocast(x.device.type, enabled=False):  # the subtraction cancels in half precision
        x, y = (part.to(torch.promote_types(part.dtype, torch.float32)) for part in (x, y))
        distances: Tensor = _SquaredDistances.apply(x, y)
    return distances


def soft_dtw(costs: Tensor, rows: Tensor, columns: Tensor, gamma: float = 1.0) -> Tensor:
    """The soft minimum, over monotonic paths, of the cost of crossing costs[b, :rows, :columns]."""
    if gamma <= 0:
        raise ValueError("gamma must be positive")
    for lengths, size in zip((rows, columns), costs.shape[1:], strict=True):
        if lengths.shape != costs.shape[:1] or lengths.min() < 1 or lengths.max() > size:
            raise ValueError(f"each item needs a length from 1 to {size}")
    values: Tensor = _SoftDTW.apply(costs, rows, columns, gamma)
    return values


class _SquaredDistances(torch.autograd.Function):
    """Autograd's own way back through the norms makes several copies of each sequence."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, y: Tensor) -> Tensor:
        ctx.save_for_backward(x, y)
        norms = x.norm(dim=2).square()[:, :, None] + y.norm(dim=2).square()[:, None, :]
        return torch.baddbmm(norms, x, y.mT, alpha=-2, out=norms)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, Tensor | None]:
        def pull(own: Tensor, other: Tensor, weights: Tensor) -> Tensor:
            return (own * (2 * weights.sum(2, keepdim=True))).baddbmm_(weights, other, alpha=-2)

        (x, y), [weights] = ctx.saved_tensors, gradients
        return (
            pull(x, y, weights) if ctx.needs_input_grad[0] else None,
            pull(y, x, weights.mT) if ctx.needs_input_grad[1] else None,
        )


class _SoftDTW(torch.autograd.Function):
    """The gradient of the value is the expected alignment, so one sweep yields both."""

    @staticmethod
    def forward(ctx: Any, costs: Tensor, rows: Tensor, columns: Tensor, gamma: float) -> Tensor:
        sweep = sweep_cells if costs.device.type == "cpu" else sweep_diagonals
        values, alignment = sweep(costs / gamma, rows.to(costs.device), columns.to(costs.device))
        ctx.save_for_backward(alignment)
        return values * gamma

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, None, None]:
        return gradients[0][:, None, None] * ctx.saved_tensors[0], None, None, None


def sweep_cells(costs: Tensor, rows: Tensor, columns: Tensor) -> tuple[Tensor, Tensor]:
    """Values and expected alignments at gamma 1, cell by cell in compiled code: for the CPU."""
    alignment = torch.zeros(costs.shape, dtype=costs.dtype)

    def one(cost: NDArray[np.floating], out: NDArray[np.floating], n: int, m: int) -> float:
        return float(_sweep_one(cost[:n, :m], out[:n, :m]))

    items = costs.numpy(), alignment.numpy(), rows.tolist(), columns.tolist()
    threads = min(torch.get_num_threads(), len(costs), costs.numel() // _CELLS_PER_THREAD)
    if threads > 1:
        with ThreadPoolExecutor(threads) as pool:
            values = list(pool.map(one, *items))
    else:
        values = list(map(one, *items))
    return torch.tensor(values, dtype=costs.dtype), alignment


@numba.njit(cache=True, nogil=True, error_model="numpy")  # type: ignore[untyped-decorator]
def _sweep_one(cost: NDArray[np.floating], alignment: NDArray[np.floating]) -> float:
    """A cell's value is least - log(weight): the hard minimum, and its paths' total weight.

    Kept apart, they need no logarithm in each cell, and no exponential waits for the one before.
    """
    n, m = cost.shape
    came_from = np.empty((n, m, 3), cost.dtype)  # the shares of above, left and diagonal
    above, current = np.full(m + 1, np.inf), np.full(m + 1, np.inf)
    weights_above, weights = np.ones(m + 1), np.ones(m + 1)
    above[0] = 0.0
    for i in range(n):
        current[0] = np.inf
        for j in range(m):
            least = min(above[j + 1], current[j], above[j])
            up = weights_above[j + 1] * _share(above[j + 1] - least)
            left = weights[j] * _share(current[j] - least)
            diagonal = weights_above[j] * _share(above[j] - least)
            total = up + left + diagonal
            inverse = 1 / total
            came_from[i, j, 0] = up * inverse
            came_from[i, j, 1] = left * inverse
            came_from[i, j, 2] = diagonal * inverse
            if total > 1e6:
                least, total = least - math.log(total), 1.0
            current[j + 1], weights[j + 1] = cost[i, j] + least, total
        above, current, weights_above, weights = current, above, weights, weights_above
    alignment[n - 1, m - 1] = 1.0
    for i in range(n - 1, -1, -1):
        for j in range(m - 1, -1, -1):
            share = alignment[i, j]
            if share < 1e-20:  # denormal numbers would slow every product that follows
                alignment[i, j] = 0.0
                continue
            if i:
                alignment[i - 1, j] += share * came_from[i, j, 0]
            if j:
                alignment[i, j - 1] += share * came_from[i, j, 1]
            if i and j:
                alignment[i - 1, j - 1] += share * came_from[i, j, 2]
    return float(above[m] - math.log(weights_above[m]))


@numba.njit(inline="always")  # type: ignore[untyped-decorator]
def _share(excess: float) -> float:
    """exp(-excess). Past 50, even the greatest weight times it is lost in rounding."""
    return 1.0 if excess == 0 else 0.0 if excess > 50 else math.exp(-excess)


def sweep_diagonals(costs: Tensor, rows: Tensor, columns: Tensor) -> tuple[Tensor, Tensor]:
    """The same in tensor operations, three for each anti-diagonal: it stays on a GPU.

    A cell's share is the weight of the paths to it times that of the paths from it, and those are
    the paths to it in the table turned round. So one sweep serves both ways.
    """
    batch, n, m = costs.shape
    items = torch.arange(batch, device=costs.device)
    i = rows[:, None, None] - 1 - torch.arange(n, device=costs.device)[:, None]
    j = columns[:, None, None] - 1 - torch.arange(m, device=costs.device)
    turned = items[:, None, None], i.clamp(min=0), j.clamp(min=0)
    to, back = torch.split(_log_weights(torch.cat([costs, costs[turned]])), batch)
    total = to[items, rows - 1, columns - 1]
    shares = (to + back[turned] + costs - total[:, None, None]).exp()
    return -total.to(costs.dtype), shares.where((i >= 0) & (j >= 0), 0).to(costs.dtype)


def _log_weights(costs: Tensor) -> Tensor:
    """Of all paths from the first cell to each. The table is skewed, so a diagonal is a slice."""
    batch, n, m = costs.shape
    skewed = costs.new_full((n + m + 1, n + 1, batch), -math.inf, dtype=torch.float64)
    diagonal, row, item = skewed.stride()
    cells = skewed.as_strided(costs.shape, (item, diagonal + row, diagonal), 2 * diagonal + row)
    cells.copy_(-costs)
    skewed[0, 0] = 0
    for k in range(2, n + m + 1):
        sides = torch.logaddexp(skewed[k - 1, :-1], skewed[k - 1, 1:])
        skewed[k, 1:].add_(torch.logaddexp(sides, skewed[k - 2, :-1]))
    return cells
