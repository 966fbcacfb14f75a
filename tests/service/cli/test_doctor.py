import re
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from conceptree.core import device
from conceptree.evaluation import checkup
from tests.training.commands import conceptree


@pytest.mark.models
def test_every_network_is_run(monkeypatch):
    monkeypatch.setenv("CONCEPTREE_DEVICE", "cpu")
    told = conceptree("doctor").stdout
    assert re.findall(r"  (.+?) +cpu +[\d.]+ s  ok", told) == list(checkup.CHECKS)
    assert re.search(r"downloaded +google/siglip-base-patch16-224 at 7fd15f0", told)


def test_an_answer_unlike_the_cpus_fails_and_the_rest_go_on(monkeypatch):
    class OnTheCpu:
        def __init__(self, work, alone):
            pass

        def result(self):
            return np.ones(2)

    answers = {"far": [1, 2], "broken": [1, np.nan], "near": [1, 1.01]}
    checks = {name: checkup.Check("unhcle", np.array(x).copy, 0.02) for name, x in answers.items()}
    monkeypatch.setattr(checkup, "CHECKS", checks)
    monkeypatch.setattr(checkup, "model_devices", lambda: {"unhcle": "cuda"})
    monkeypatch.setattr(checkup.worker_process, "Call", OnTheCpu)
    told = conceptree("doctor", status=1).stdout
    assert re.search(r"far +cuda.*FAILED, 0.71 from the CPU's answer", told)
    assert re.search(r"broken +cuda.*FAILED. Expected finite", told)
    assert re.search(r"near +cuda.*ok, 0.0071 from", told)


def test_an_engine_that_is_named_and_missing_fails(monkeypatch):
    monkeypatch.setenv("CONCEPTREE_ENGINE", "no-such-engine")
    told = conceptree("doctor", "--no-run", status=1).stdout
    assert re.search(r"engine +FAILED. CONCEPTREE_ENGINE is no-such-engine", told)


def test_a_folder_that_cannot_be_written_fails(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CONCEPTREE_CACHE_DIR", str(tmp_path / "file/cache"))
    assert "Cannot write in" in conceptree("doctor", "--no-run", status=1).stdout


@pytest.mark.parametrize(
    ("driver", "variables", "status", "told"),
    [
        ("550.54.15", {}, 1, "FAILED.*driver is 550.54.15, and CUDA 13.0 needs 580"),
        ("580.65.06", {}, 1, "FAILED.*finds no GPU"),
        ("550.54.15", {"CONCEPTREE_DEVICE": "cpu"}, 0, "not used: the NVIDIA driver"),
        ("580.65.06", {"CUDA_VISIBLE_DEVICES": ""}, 0, "not used: PyTorch finds no GPU"),
        ("", {}, 0, "not used: PyTorch finds no GPU"),
    ],
)
def test_a_gpu_that_goes_unused_fails(monkeypatch, driver, variables, status, told):
    def nvidia_smi(command, **options):
        return (
            SimpleNamespace(stdout=driver) if "nvidia-smi" in command else run(command, **options)
        )

    run = subprocess.run
    monkeypatch.setattr(subprocess, "run", nvidia_smi)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.version, "cuda", "13.0")
    monkeypatch.setattr(device, "cuda_fault", device.cuda_fault.__wrapped__)
    for name in ("CONCEPTREE_DEVICE", "CUDA_VISIBLE_DEVICES"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert re.search(f"CUDA +{told}", conceptree("doctor", "--no-run", status=status).stdout)


def test_an_old_sqlite_fails_unless_it_is_not_used(monkeypatch):
    monkeypatch.setenv("CONCEPTREE_DEVICE", "cpu")
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    assert "needs SQLite 3.35" in conceptree("doctor", "--no-run", status=1).stdout
    monkeypatch.setenv("CONCEPTREE_DATABASE_URL", "postgresql://127.0.0.1/unopened")
    conceptree("doctor", "--no-run")


def test_telemetry_is_off_before_any_command_imports_a_library(monkeypatch):
    for name in ("HF_HUB_DISABLE_TELEMETRY", "ORT_DISABLE_TELEMETRY"):
        monkeypatch.delenv(name, raising=False)
    script = """
import os, conceptree_app.cli.doctor as doctor
doctor._folders()
from huggingface_hub import constants
assert constants.HF_HUB_DISABLE_TELEMETRY and os.environ["ORT_DISABLE_TELEMETRY"]
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
