"""Run by `make` before it installs anything: refuse a machine on which it could not run."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig


def refusals() -> list[str]:
    found = python_refusal(), sqlite_refusal(), system_refusal(), node_refusal()
    return [refusal for refusal in found if refusal]


def python_refusal() -> str:
    version = platform.python_version()
    if not (3, 11) <= _numbers(version) < (3, 15):
        return f"Python 3.11 to 3.14, and this is {version}. Try: make run PYTHON=python3.13"
    if platform.python_implementation() != "CPython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "the usual CPython, not a free-threaded build or another implementation."
    return ""


def sqlite_refusal() -> str:
    try:
        from sqlite3 import sqlite_version
    except ImportError:
        sqlite_version = "none"
    if _numbers(sqlite_version) >= (3, 35):
        return ""
    return (
        f"SQLite 3.35 or later, and this Python has {sqlite_version}. Install a Python that brings "
        "its own, as uv's and conda's do, then: make run PYTHON=/path/to/that/python"
    )


def system_refusal() -> str:
    system, processor = platform.system(), platform.machine().lower()
    if system == "Darwin":
        release = platform.mac_ver()[0]
        if processor != "arm64":
            return (
                "Apple silicon: PyTorch has no build for an Intel Mac. On Apple silicon, use a "
                "Python that does not run under Rosetta."
            )
        if _numbers(release) < (14,):
            return f"macOS 14 or later, as PyAV and PyTorch do, and this is macOS {release}."
    elif system == "Windows":
        if (build := sysconfig.get_platform()) != "win-amd64":
            return f"a 64-bit x86 Python on Windows, as PyTorch does, and this one is {build}."
    elif system == "Linux":
        if processor not in ("x86_64", "aarch64") or sys.maxsize < 2**32:
            return f"64-bit Linux and Python, on x86 or Arm, and this is {processor}."
        library, release = platform.libc_ver()
        if library != "glibc" or _numbers(release) < (2, 28):
            found = f"{library or 'musl'} {release}".strip()
            return f"glibc 2.28 or later, as PyTorch does, and this Linux has {found}."
    else:
        return f"Linux, macOS or Windows, and this is {system}."
    return ""


def node_refusal() -> str:
    node, found = shutil.which("node"), "none with npm"
    if node and shutil.which("npm"):
        found = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.strip()
        if (20, 19) <= _numbers(found) < (21,) or _numbers(found) >= (22, 12):
            return ""
    return f"Node 20.19, or 22.12 or later, and found {found}: see https://nodejs.org"


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))


if __name__ == "__main__":
    sys.exit("\n".join(f"Conceptree needs {refusal}" for refusal in refusals()) or None)
