"""The examples in docs/api.md, run against `conceptree serve` with the real models."""

import csv
import os
import re
import shutil
import subprocess
import sys

import pysubs2
import pytest

from conceptree_app.settings import ServiceSettings
from tests.service.processes import ROOT, Service
from tests.service.servers import program

pytestmark = [pytest.mark.models, pytest.mark.programs]


def example(language):
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    [code] = re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
    return code


def test_the_examples_upload_wait_and_export(tmp_path, clip):
    program("curl")
    shutil.copy(clip, tmp_path / "pasta.mp4")
    with Service(tmp_path, api_keys="ann:secret") as service:
        service.start_api(worker=True)

        def run(*command):
            environment = os.environ | {"URL": service.url, "KEY": "secret"}
            return subprocess.check_output(command, cwd=tmp_path, env=environment, timeout=600)

        printed = run(program("sh"), "-ec", example("sh")).decode()
        assert '"status":"done"' in printed.replace(" ", "")
        assert "Sicilian Defense: Najdorf Variation" in printed
        assert len(pysubs2.load(str(tmp_path / "pasta.vtt"))) > 0

        steps = run(sys.executable, "-c", example("python")).splitlines()
        with (tmp_path / "pasta.csv").open(encoding="utf-8-sig", newline="") as table:
            assert len(list(csv.DictReader(table))) >= len(steps) > 0


def test_every_setting_is_documented():
    page = (ROOT / "docs" / "deployment.md").read_text(encoding="utf-8")
    assert [name for name in ServiceSettings.model_fields if f"`{name.upper()}`" not in page] == []
