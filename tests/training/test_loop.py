"""Resuming, sharing the work between processes, and mixed precision."""

import os
import socket
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch import nn

from conceptree.core.checkpoint import open_checkpoint
from conceptree.core.errors import ConceptreeError
from conceptree.core.progress import silent
from conceptree.training import loop
from conceptree.training.loop import Schedule, fit
from conceptree.training.resume import resumable
from conceptree.training.video import paper
from tests.training.commands import conceptree
from tests.training.made_up import read_rows, write_collection

pytestmark = pytest.mark.slow

COMMAND = [sys.executable, "-m", "conceptree_app"]
SMALL = ["--preset", "paper-small", "--variant", "flat"]


class StoppedError(Exception):
    pass


def two_stages(folder, progress=silent, identity="run"):
    """Its batches and its dropout each draw on a random generator. Returns weights and steps."""
    torch.manual_seed(0)
    random, steps = np.random.default_rng(0), []
    module = nn.Sequential(nn.Linear(3, 8), nn.BatchNorm1d(8), nn.Dropout(0.5), nn.Linear(8, 1))

    def batches():
        return (torch.tensor(random.normal(size=(4, 3))).float() for _ in range(3))

    def terms(batch):
        steps.append(batch)
        return {"error": (module(batch) - batch[:, :1]).square().mean()}

    with resumable(folder / "state", identity):
        (folder / "log").unlink(missing_ok=True)
        for stage in ("first", "second"):
            fit(stage, module, batches, terms, Schedule(2, 3, 0.1), folder / "log", progress)
    return module.state_dict(), len(steps)


def stop_after(steps):
    seen = []

    def progress(stage, fraction):
        seen.append(fraction)
        if len(seen) == steps:
            raise StoppedError

    return progress


@pytest.fixture
def _saves_every_step(monkeypatch):
    monkeypatch.setattr(loop, "_next_save", lambda took: 0)


@pytest.mark.usefixtures("_saves_every_step")
@pytest.mark.parametrize("done", [1, 3, 5, 6, 8, 12])
def test_a_resumed_run_ends_exactly_where_an_unbroken_one_does(tmp_path, done):
    expected, _ = two_stages(tmp_path / "whole")
    with pytest.raises(StoppedError):
        two_stages(tmp_path, stop_after(done))
    weights, steps = two_stages(tmp_path)
    torch.testing.assert_close(weights, expected, rtol=0, atol=0)
    assert steps == 12 - done
    assert read_rows(tmp_path / "log") == read_rows(tmp_path / "whole" / "log")
    assert not (tmp_path / "state").exists()


@pytest.mark.usefixtures("_saves_every_step")
def test_another_run_s_state_is_kept_and_a_damaged_one_is_not_used(tmp_path):
    with pytest.raises(StoppedError):
        two_stages(tmp_path, stop_after(2))
    with pytest.raises(ConceptreeError, match="unfinished run with other data or options"):
        two_stages(tmp_path, identity="another")
    state = tmp_path / "state" / "stage-1.state"
    state.write_bytes(state.read_bytes()[:-9])
    assert two_stages(tmp_path)[1] == 12


def test_batches_in_one_step_act_as_one_large_batch(tmp_path):
    x = torch.randn(8, 3, generator=torch.Generator().manual_seed(0))

    def trained(parts):
        torch.manual_seed(0)
        line = nn.Linear(3, 1)
        schedule = Schedule(5, parts, 0.1, batches_per_step=parts)
        fit(
            "a",
            line,
            lambda: x.chunk(parts),
            lambda b: {"a": line(b).square().mean()},
            schedule,
            tmp_path / "log",
        )
        return line.state_dict()

    torch.testing.assert_close(trained(4), trained(1))


def test_a_loss_that_is_no_number_stops_the_run(tmp_path):
    line, batch = nn.Linear(1, 1), torch.tensor([torch.nan])
    with pytest.raises(ConceptreeError, match="no longer a number"):
        fit(
            "a",
            line,
            lambda: [batch],
            lambda b: {"a": line(b).sum()},
            Schedule(1, 1, 1),
            tmp_path / "log",
        )


@pytest.mark.parametrize("preset", ["collection", "paper-small"])
def test_training_runs_in_mixed_precision(tmp_path, monkeypatch, preset):
    """On the CPU, whose autocast mixes types as CUDA's does."""
    monkeypatch.setattr(loop, "half_precision", lambda device: torch.bfloat16)
    monkeypatch.setattr("conceptree.training.video.custom._LEAST_EPOCH", 1)
    types = set()
    with nn.modules.module.register_module_forward_hook(
        lambda module, _, output: types.add(output.dtype) if type(module) is nn.Linear else None
    ):
        collection = write_collection(tmp_path / "c", videos=5)
        conceptree("train", collection, "--out", tmp_path, "--preset", preset, "--epochs", 1)
    assert torch.bfloat16 in types


def test_a_killed_command_goes_on_where_it_was(tmp_path):
    arguments = ["train", write_collection(tmp_path / "c"), *SMALL, "--epochs", "40", "--out"]
    with subprocess.Popen([*COMMAND, *arguments, tmp_path / "a"], stderr=subprocess.DEVNULL) as run:
        while run.poll() is None and not (tmp_path / "a/unfinished/stage-1.state").exists():
            time.sleep(0.01)
        run.kill()
    assert "resumed in epoch" in conceptree(*arguments, tmp_path / "a").stderr
    conceptree(*arguments, tmp_path / "b")
    for name in ("video.safetensors", "losses.jsonl"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()


def test_two_processes_learn_what_one_does_with_twice_the_batch(tmp_path, monkeypatch):
    # Three batches an epoch, so that in every other step one process has none.
    collection = write_collection(tmp_path / "c", videos=8)
    arguments = ["train", collection, *SMALL, "--epochs", "2", "--out"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        place = ["--master-addr=127.0.0.1", f"--master-port={free.getsockname()[1]}"]
    loopback = {"GLOO_SOCKET_IFNAME": "lo"} if sys.platform == "linux" else {}
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", *place]
    result = subprocess.run(
        [*torchrun, *COMMAND[1:], *arguments, tmp_path / "two"],
        env=os.environ | loopback | {"CONCEPTREE_DEVICE": "cpu"},
        capture_output=True,
        timeout=600,
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.count(b"video.safetensors") == 1
    assert open_checkpoint(tmp_path / "two" / "video.safetensors").encoder == "24-d features"

    monkeypatch.setitem(paper.SETUPS, "paper-small", replace(paper.SMALL, batch=4))
    conceptree(*arguments, tmp_path / "one")
    one, two = (read_rows(tmp_path / name / "losses.jsonl") for name in ("one", "two"))
    assert two == [pytest.approx(row, abs=1e-3) for row in one]
