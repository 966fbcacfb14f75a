"""Put the pages and the migrations in the wheel, so that it needs neither Node nor a clone."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PagesHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # the Makefile builds the pages, and rebuilds them when they change
        root = Path(self.root)
        build_data["force_include"][str(root / "migrations")] = "conceptree_app/migrations"
        frontend, npm = root / "frontend", shutil.which("npm")
        if npm and frontend.is_dir():
            if not (frontend / "node_modules").is_dir():
                subprocess.run([npm, "ci"], cwd=frontend, check=True)
            subprocess.run([npm, "run", "build"], cwd=frontend, check=True)
        elif not (root / "backend/conceptree_app/pages/index.html").is_file():
            raise RuntimeError(
                "Building Conceptree's pages needs Node 20.19 or later: see https://nodejs.org"
            )
