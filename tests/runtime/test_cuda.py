"""A real GPU's answers against the CPU's, with no download: `pytest -m cuda`.

With CONCEPTREE_TEST_DEVICE=cpu the CPU takes the GPU's place, which checks these tests themselves.
"""

import copy
import os
from functools import partial

import numpy as np
import pytest
import torch

from conceptree.core.device import chosen_device
from conceptree.evaluation.checkup import CHECKS
from conceptree.runtime import worker_process
from conceptree.training.loop import Schedule, fit
from conceptree.unhcle.losses import Batch, LossWeights, losses
from conceptree.unhcle.network import UNHCLE, NetworkConfig, Padded
from conceptree.unhcle.softdtw import divergence
from conceptree.unhcle.vocabulary import END
from tests.runtime.work import timed

pytestmark = pytest.mark.cuda
CPU = torch.device("cpu")


@pytest.fixture
def gpu(monkeypatch):
    """Fails, with the reason, where no GPU works."""
    monkeypatch.setenv("CONCEPTREE_DEVICE", os.environ.get("CONCEPTREE_TEST_DEVICE", "cuda"))
    return chosen_device()


@pytest.fixture
def compare(gpu, capsys):
    """Prints both times, and how far the answers lie apart as a share of the CPU's size."""

    def compare(what, on_gpu, on_cpu, most_difference):
        (found, seconds), (expected, cpu_seconds) = on_gpu, on_cpu
        assert found.shape == expected.shape
        distance = np.linalg.norm(found - expected) / np.linalg.norm(expected)
        name = torch.cuda.get_device_name(gpu) if gpu.type == "cuda" else "the stand-in"
        times = f"{1000 * seconds:.1f} ms on {name}, {1000 * cpu_seconds:.1f} ms on the CPU"
        with capsys.disabled():
            print(f"\n{what}: {times}, {distance:.1e} apart")
        assert distance <= most_difference

    return compare


@pytest.mark.parametrize("name", [name for name in CHECKS if CHECKS[name].model == "unhcle"])
def test_a_shipped_network(compare, name):
    # A process keeps a loaded checkpoint on its device, so the CPU's answer comes from another.
    on_cpu = worker_process.Call(partial(timed, CHECKS[name].run), alone=True).result()
    compare(name, timed(CHECKS[name].run), on_cpu, CHECKS[name].most_difference)


@pytest.mark.parametrize("part", ["values", "gradients"])
def test_soft_dtw(gpu, compare, part):
    torch.manual_seed(0)
    sequences = torch.randn(32, 200, 64) / 8, torch.randn(32, 160, 64) / 8
    lengths = [torch.randint(1, each.shape[1] + 1, (32,)) for each in sequences]

    def run(device):
        pair = [each.to(device, copy=True).requires_grad_() for each in sequences]
        found = divergence(*pair, *(each.to(device) for each in lengths))
        if part == "gradients":
            found = torch.cat(torch.autograd.grad(found.sum(), pair), dim=1)
        return found.detach().cpu().numpy()

    compare(f"soft-DTW's {part}", timed(partial(run, gpu)), timed(partial(run, CPU)), 2e-3)


def test_a_training_step(gpu, compare, tmp_path, monkeypatch):
    """Through the loop that trains every checkpoint, so in mixed precision on a GPU."""
    torch.manual_seed(0)
    sizes = {"width": 128, "heads": 4, "layers": 2, "feedforward": 256, "dropout": 0.0}
    first = UNHCLE(NetworkConfig(observation_dim=64, vocabulary_size=100, **sizes))
    frames, sentences = torch.randn(8, 200, 64) / 8, torch.randint(10, 100, (8, 4, 6))
    sentences[..., -1] = END
    lengths = torch.randint(100, 201, (8,)), torch.randint(1, 5, (8,))

    def terms_after_a_step(device):
        network = copy.deepcopy(first).to(device)
        parts = zip((frames, sentences), lengths, strict=True)
        batch = Batch(*(Padded(values.to(device), each.to(device)) for values, each in parts))
        terms = partial(losses, network, weights=LossWeights())
        fit("test", network, lambda: [batch], terms, Schedule(1, 1, 3e-4), tmp_path / "log")
        with torch.no_grad():
            return np.array([value.item() for value in terms(batch).values()])

    # Under float16, the first steps may be skipped while the gradients' scale is found.
    monkeypatch.setattr(torch.amp, "GradScaler", partial(torch.amp.GradScaler, init_scale=64))
    batch = Batch(*map(Padded, (frames, sentences), lengths))
    before = np.array([value.item() for value in losses(first, batch, LossWeights()).values()])
    # What the step changed, since the terms themselves would agree with no step at all.
    on_gpu, on_cpu = (
        timed(lambda device=device: terms_after_a_step(device) - before) for device in (gpu, CPU)
    )
    assert on_gpu[0].sum() < 0
    compare("a training step", on_gpu, on_cpu, 0.15)
