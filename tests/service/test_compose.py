"""docker-compose.yml is valid, and means what the docs say. No engine is needed, or used."""

import json
import os
import subprocess

import pytest

from conceptree_app.settings import ServiceSettings
from tests.service.processes import ROOT
from tests.service.servers import program

pytestmark = pytest.mark.programs

SECRETS = {"DATABASE_PASSWORD": "a", "STORAGE_SECRET": "b", "CONCEPTREE_API_KEYS": "ann:c"}


def configure(*flags, **variables):
    command = [
        program("docker-compose"),
        "--env-file",
        os.devnull,
        *flags,
        "config",
        "--format=json",
    ]
    environment = {"PATH": os.environ["PATH"], **variables}
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def test_the_services():
    services = json.loads(configure(**SECRETS, WORKERS="5").stdout)["services"]
    assert services.keys() == {"api", "worker", "database", "storage"}
    assert all("healthcheck" in service for service in services.values())
    assert [name for name, service in services.items() if "ports" in service] == ["api"]
    assert services["worker"]["deploy"]["replicas"] == 5

    for name in ("api", "worker"):
        assert "/data/checkpoints" in [volume["target"] for volume in services[name]["volumes"]]

    known = {f"CONCEPTREE_{name.upper()}" for name in ServiceSettings.model_fields}
    given = {name for name in services["api"]["environment"] if name.startswith("CONCEPTREE_")}
    assert given <= known


def test_proxy_settings_are_passed_on_and_spare_our_own_services():
    given = {"HTTPS_PROXY": "http://proxy.test:3128", "HF_ENDPOINT": "https://mirror.test"}
    behind, direct = (
        json.loads(configure("--profile", "gpu", **SECRETS, **variables).stdout)["services"]
        for variables in (given | {"no_proxy": "ours.test"}, {})
    )
    for name in ("api", "worker", "gpu-worker"):
        environment = behind[name]["environment"]
        assert given.items() <= environment.items()
        assert behind[name]["build"]["args"]["HTTPS_PROXY"] == given["HTTPS_PROXY"]
        for spelling in ("NO_PROXY", "no_proxy"):
            assert {"storage", "127.0.0.1", "ours.test"} <= set(environment[spelling].split(","))
        assert direct[name]["environment"].get("HF_ENDPOINT") is None  # an empty one is no address


def test_any_setting_in_the_env_file_is_passed_on(tmp_path):
    (tmp_path / ".env").write_text("CONCEPTREE_MAX_VIDEO_BYTES=5\n", encoding="utf-8")
    flags = "--project-directory", tmp_path, "--file", ROOT / "docker-compose.yml"
    services = json.loads(configure(*flags, **SECRETS).stdout)["services"]
    assert services["worker"]["environment"]["CONCEPTREE_MAX_VIDEO_BYTES"] == "5"


def test_the_gpu_profile():
    worker = json.loads(configure("--profile", "gpu", **SECRETS).stdout)["services"]["gpu-worker"]
    assert worker["environment"]["CONCEPTREE_DEVICE"] == "cuda"
    assert worker["deploy"]["resources"]["reservations"]["devices"][0]["capabilities"] == ["gpu"]


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(missing):
    refused = configure(**{name: value for name, value in SECRETS.items() if name != missing})
    assert refused.returncode != 0
    assert missing in refused.stderr
