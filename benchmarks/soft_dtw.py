"""Soft-DTW, forward and backward, against tslearn's PyTorch loss and pysdtw, in one run.

    python benchmarks/soft_dtw.py

Each computes the plain soft-DTW value of 200 by 400 steps of 512 numbers, and the gradients of
both sequences. CPU time is given beside wall time, since threads and a busy machine bend that.
The memory is that of our whole divergence at batch 128: the peak of a fresh process.
"""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import torch
from torch import Tensor

from conceptree.unhcle.softdtw import divergence, soft_dtw, squared_distances

Loss = Callable[[Tensor, Tensor], Tensor]
ROWS, COLUMNS, DIMENSION = 200, 400, 512


def sequences(batch: int, dimension: int = DIMENSION) -> tuple[Tensor, Tensor]:
    """Unit vectors: they lie close at gamma 1, so that no path can be skipped as too dear."""
    torch.manual_seed(0)
    x, y = (torch.randn(batch, n, dimension).div_(dimension**0.5) for n in (ROWS, COLUMNS))
    return x.requires_grad_(), y.requires_grad_()


def lengths(batch: int) -> tuple[Tensor, Tensor]:
    return torch.full((batch,), ROWS), torch.full((batch,), COLUMNS)


def ours(x: Tensor, y: Tensor) -> Tensor:
    return soft_dtw(squared_distances(x, y), *lengths(len(x)))


def timed(loss: Loss, repeats: int) -> tuple[float, float, Tensor]:
    """The least wall and CPU time of a few runs, after one that compiles; and the values."""
    walls, times = [], []
    for tensors in [sequences(2, 2)] + [sequences(16)] * repeats:
        wall, began = time.perf_counter(), time.process_time()
        values = loss(*tensors)
        torch.autograd.grad(values.sum(), tensors)
        times.append(time.process_time() - began)
        walls.append(time.perf_counter() - wall)
    return min(walls[1:]), min(times[1:]), values.detach()


def peak_bytes() -> int:
    import resource

    x, y = sequences(128)
    torch.autograd.grad(divergence(x, y, *lengths(128)).sum(), (x, y))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def main() -> None:
    # First, since a child inherits its parent's peak. Windows has no `resource`.
    if sys.platform != "win32":
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            print(f"batch 128, peak memory: {pool.submit(peak_bytes).result() / 1e9:.2f} GB")

    from pysdtw import SoftDTW
    from tslearn.metrics import SoftDTWLossPyTorch

    own_wall, own, expected = timed(ours, 20)
    print(f"conceptree: {own_wall:.3f} s, CPU {own:.3f} s")
    for name, loss, repeats in [
        ("pysdtw", SoftDTW(use_cuda=False), 20),
        ("tslearn", SoftDTWLossPyTorch(), 1),
    ]:
        wall, took, values = timed(loss, repeats)
        torch.testing.assert_close(values.float(), expected, rtol=1e-3, atol=1e-2)
        print(
            f"{name}: {wall:.3f} s ({wall / own_wall:.1f} x), CPU {took:.3f} s ({took / own:.1f} x)"
        )


if __name__ == "__main__":
    main()
