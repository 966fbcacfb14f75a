"""What the code does about a GPU, with stand-ins for one. None of this runs on a GPU."""

import ctypes
import os
from functools import partial
from types import SimpleNamespace

import pytest
import torch

from conceptree.core import device
from conceptree.core.errors import ConceptreeError
from conceptree.runtime import devices, gpu_fallback, worker_process
from conceptree.unhcle.network import Padded, Regeneration
from tests.runtime.work import out_of_memory


@pytest.fixture
def found_gpu(monkeypatch):
    monkeypatch.delenv("CONCEPTREE_DEVICE", raising=False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(device, "cuda_fault", device.cuda_fault.__wrapped__)
    monkeypatch.setattr(torch.backends.python_native.triton, "enabled", True)


def test_a_gpu_without_kernels_is_not_used_and_the_reason_is_told(found_gpu, monkeypatch, caplog):
    def ones(*_, device):
        raise RuntimeError("CUDA error: no kernel image is available\nFor debugging...")

    monkeypatch.setattr(torch, "ones", ones)
    assert device.chosen_device().type == "cpu"
    assert "no kernel image" in caplog.text
    monkeypatch.setenv("CONCEPTREE_DEVICE", "cuda")
    with pytest.raises(ConceptreeError, match=r"no kernel image is available\)\. Set it") as raised:
        device.chosen_device()
    assert raised.value.code == "no_cuda"


def test_a_working_gpu_is_chosen_and_needs_no_compiler(found_gpu, monkeypatch):
    monkeypatch.setattr(torch, "ones", lambda *size, device: torch.zeros(size))
    assert device.chosen_device().type == "cuda"
    assert not torch.backends.python_native.triton.enabled


def test_grus_keep_full_precision_under_autocast():
    regeneration, seen = Regeneration(8, 3, 4), []
    regeneration.gru.register_forward_hook(lambda _, given, out: seen.append(out[0].dtype))
    with torch.autocast("cpu", torch.bfloat16):
        concepts = Padded(torch.ones(1, 2, 8, dtype=torch.bfloat16), torch.tensor([2]))
        assert regeneration(concepts).values.dtype == torch.bfloat16
    assert seen == [torch.float32]


def test_cublas_is_loaded_from_its_pip_package(tmp_path, monkeypatch):
    (info := tmp_path / "nvidia_cublas_cu12-12.9.dist-info").mkdir()
    paths = [f"nvidia/cublas/lib/{name}" for name in gpu_fallback._CUBLAS]
    (tmp_path / paths[0]).parent.mkdir(parents=True)
    for path in paths:
        (tmp_path / path).touch()
    (info / "RECORD").write_text("".join(f"{path},,\n" for path in reversed(paths)), "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    loaded = []
    monkeypatch.setattr(ctypes, "CDLL", lambda path, winmode: loaded.append(path))
    gpu_fallback.load_cublas()
    assert loaded == [str(tmp_path / path) for path in paths]


def test_a_model_that_falls_back_is_reported_on_the_cpu(monkeypatch, caplog):
    for module in (worker_process, devices):
        monkeypatch.setattr(module, "on_gpu", lambda: True)
    monkeypatch.setattr(worker_process, "fallbacks", {})
    monkeypatch.setattr(
        worker_process,
        "_idle",
        SimpleNamespace(take=lambda: None, keep=worker_process.ChildProcess.kill),
    )
    monkeypatch.setattr(devices, "_gpu_fault", str)
    assert devices.model_devices()["whisper"] == "cuda"
    assert worker_process.Call(out_of_memory).result() == "on the CPU"
    assert "out of memory" in caplog.text
    found = devices.model_devices()
    assert (found["unhcle"], found["whisper"], found["writer"]) == ("cuda", "cpu", "cuda")

    monkeypatch.setattr(devices, "_gpu_fault", lambda: "no cuBLAS")
    assert devices.fallbacks() == {"whisper": "no cuBLAS", "writer": "no cuBLAS"}


@pytest.mark.parametrize(("visible", "own"), [(None, "1"), ("4,6", "6")])
def test_each_rank_keeps_to_its_own_gpu(found_gpu, monkeypatch, visible, own):
    monkeypatch.setattr(torch, "ones", lambda *size, device: torch.zeros(size))
    monkeypatch.setattr(
        worker_process,
        "_idle",
        SimpleNamespace(take=lambda: None, keep=worker_process.ChildProcess.kill),
    )
    monkeypatch.setenv("LOCAL_RANK", "1")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    if visible:
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert device.chosen_device() == torch.device("cuda", 1)
    assert worker_process.Call(partial(os.getenv, "CUDA_VISIBLE_DEVICES")).result() == own
