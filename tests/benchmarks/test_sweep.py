"""benchmarks/sweep.py."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

SWEEP = Path(__file__).parents[2] / "benchmarks" / "sweep.py"


def sweep(folder, *arguments):
    (folder / "shows.py").write_text(
        "import sys\n"
        "from conceptree.reading.check import LIMITS\n"
        "print(LIMITS.near, LIMITS.counts, *sys.argv[1:])\n",
        "utf-8",
    )
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), *filter(None, sys.path)])}
    command = [sys.executable, SWEEP, *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def test_each_run_has_one_threshold_changed(tmp_path):
    names = "reading.check.near=7", "reading.check.counts=9"
    usual, near, counts = (
        line.split()
        for line in sweep(tmp_path, *names, "--", "shows", "DATA").stdout.split("\n")[1::2]
    )
    assert near == ["7", usual[1], "DATA"]
    assert counts == [usual[0], "9", "DATA"]


def test_an_unknown_threshold_is_refused_before_any_run(tmp_path):
    done = sweep(tmp_path, "reading.check.nearby=7", "--", "shows")
    assert (done.returncode, done.stdout) == (2, "")
    assert "reading.check.nearby=7 is no threshold" in done.stderr
