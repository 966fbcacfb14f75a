"""`make` refuses, by name, a machine on which it could not run."""

import subprocess
from types import SimpleNamespace

import pytest

import check_machine

LINUX = {"system": "Linux", "machine": "x86_64", "libc_ver": ("glibc", "2.28")}
MAC = {"system": "Darwin", "machine": "arm64", "mac_ver": ("14.0",)}
WINDOWS = {"system": "Windows", "machine": "AMD64", "build": "win-amd64"}


@pytest.mark.parametrize(
    ("machine", "refusal"),
    [
        (LINUX, None),
        (LINUX | {"machine": "aarch64", "python_version": "3.14.2", "node": "v24.1.0"}, None),
        (MAC, None),
        (MAC | {"mac_ver": ("26.1",), "node": "v22.12.0"}, None),
        (WINDOWS, None),
        (LINUX | {"python_version": "3.15.0rc1"}, "this is 3.15.0rc1"),
        (LINUX | {"libc_ver": ("glibc", "2.17")}, "glibc 2.17"),
        (LINUX | {"libc_ver": ("", "")}, "musl"),
        (LINUX | {"machine": "armv7l"}, "armv7l"),
        (MAC | {"mac_ver": ("13.6.1",)}, "macOS 13.6.1"),
        (MAC | {"machine": "x86_64"}, "Intel Mac"),
        (WINDOWS | {"build": "win-arm64"}, "win-arm64"),
        (LINUX | {"node": "v20.18.3"}, "found v20.18.3"),
        (LINUX | {"node": "v22.11.0"}, "found v22.11.0"),
        (LINUX | {"sqlite": "3.34.1"}, "SQLite 3.35 or later, and this Python has 3.34.1"),
        (LINUX | {"node": None}, "found none"),
    ],
)
def test_machines(monkeypatch, machine, refusal):
    facts = {"python_version": "3.11.0", "node": "v20.19.0", "build": ""} | machine
    node, build = facts.pop("node"), facts.pop("build")
    with monkeypatch.context() as patch:
        patch.setattr("sqlite3.sqlite_version", facts.pop("sqlite", "3.35.0"))
        for name, value in facts.items():
            patch.setattr(f"platform.{name}", lambda value=value: value)
        patch.setattr("sysconfig.get_platform", lambda: build)
        patch.setattr("shutil.which", lambda name: node and name)
        patch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=node))
        found = check_machine.refusals()
    assert [refusal in each for each in found] == ([True] if refusal else [])
