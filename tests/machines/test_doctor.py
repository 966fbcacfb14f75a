import re

import numpy as np

from conceptree.evaluation import checkup
from tests.training.commands import conceptree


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
    monkeypatch.setattr(checkup.apart, "Call", OnTheCpu)
    told = conceptree("doctor", status=1).stdout
    assert re.search(r"far +cuda.*FAILED, 0.71 from the CPU's answer", told)
    assert re.search(r"broken +cuda.*FAILED. Expected finite", told)
    assert re.search(r"near +cuda.*ok, 0.0071 from", told)


def test_a_folder_that_cannot_be_written_fails(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CONCEPTREE_CACHE_DIR", str(tmp_path / "file/cache"))
    assert "Cannot write in" in conceptree("doctor", "--no-run", status=1).stdout
