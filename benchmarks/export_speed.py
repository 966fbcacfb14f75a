"""What exporting stored games as PGN costs, beside the first release.

    python benchmarks/export_speed.py games.csv.gz

That release is taken from this repository's history. A fresh server of each version holds the same
games, and they export them in turn. Times are the server's CPU time, which needs Linux.
"""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from label_speed import write_pgn
from many_games import service
from positions import upload

GAMES = 5000
ROUNDS = 5
FIRST_RELEASE = "cdf0d57"


def main(table: Path) -> None:
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        git = ["git", "-C", str(Path(__file__).parents[1]), "archive", FIRST_RELEASE]
        subprocess.run([*git, "--output", str(folder / "first.tar")], check=True)
        with tarfile.open(folder / "first.tar") as archive:
            archive.extractall(folder / "first", filter="data")
        code = os.pathsep.join(str(folder / "first" / part) for part in ("model", "backend"))
        clients = [
            stack.enter_context(service(folder / "then", PYTHONPATH=code)),
            stack.enter_context(service(folder / "now")),
        ]
        write_pgn(table, folder / "games.pgn", GAMES)
        for client in clients:
            upload(client, folder / "games.pgn")
        route = "/api/v1/chess/games/export"
        times = [[client.cpu_seconds(route) for client in clients] for _ in range(ROUNDS)]
    then, now = map(median, zip(*times, strict=True))
    figures = {"first_release_ms": round(1000 * then), "now_ms": round(1000 * now)}
    print(json.dumps({"games": GAMES, **figures, "ratio": round(now / then, 2)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
