"""A module's word lists are data, in the TOML file of the same name."""

import tomllib
from pathlib import Path
from typing import Any


def lists_beside(module_file: str) -> dict[str, Any]:
    """A string is split into its words. An array, which holds phrases, stays as it is."""
    return _split(tomllib.loads(Path(module_file).with_suffix(".toml").read_text("utf-8")))


def _split(table: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _split(x) if isinstance(x, dict) else x.split() if isinstance(x, str) else x
        for name, x in table.items()
    }
