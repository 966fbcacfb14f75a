"""`conceptree label` beside python-chess's parser and pgn-extract, as whole processes.

    python benchmarks/label_speed.py games.csv.gz

The table's first 19,000 distinct games become a PGN. For memory, 95,000 are labelled too.
Needs Linux or macOS, for CPU time and for the peak memory of each program's largest process.
"""

import csv
import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
import time
from itertools import cycle, islice
from pathlib import Path

GAMES = 19_000
PARSE = "import chess.pgn, sys\nfile = open(sys.argv[1])\nwhile chess.pgn.read_game(file): pass"
ECO_FILE = Path("/usr/share/pgn-extract/eco.pgn")


def write_pgn(table: Path, path: Path, count: int) -> None:
    with gzip.open(table, "rt", encoding="utf-8") as file:
        winners = {row["moves"]: row["winner"] for row in csv.DictReader(file)}
    with path.open("w", encoding="utf-8") as out:
        for number, (moves, winner) in enumerate(islice(cycle(winners.items()), count)):
            result = {"white": "1-0", "black": "0-1"}.get(winner, "1/2-1/2")
            tags = {"Event": "Rated game", "Site": "lichess.org", "Date": "2017.08.31"}
            tags |= {"Round": str(number), "White": "A", "Black": "B", "Result": result}
            out.writelines(f'[{name} "{value}"]\n' for name, value in tags.items())
            plies = enumerate(moves.split())
            words = [move if ply % 2 else f"{ply // 2 + 1}. {move}" for ply, move in plies]
            text = textwrap.fill(" ".join([*words, result]), 80, break_on_hyphens=False)
            out.write(f"\n{text}\n\n")


def measure(command: list[str], games: int) -> dict[str, float]:
    began = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"{command} failed")
    return {
        "games_per_cpu_second": round(games / (usage.ru_utime + usage.ru_stime)),
        "games_per_wall_second": round(games / (time.perf_counter() - began)),
        "peak_megabytes": round(usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)),
    }


def main(table: Path) -> None:
    label = [sys.executable, "-m", "conceptree_app", "label"]
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.pgn"), Path(folder, "large.pgn")
        write_pgn(table, small, GAMES)
        write_pgn(table, large, 5 * GAMES)
        runs = {
            "python-chess": measure([sys.executable, "-c", PARSE, str(small)], GAMES),
            "label": measure([*label, str(small)], GAMES),
            "label, on one core": measure(["env", "OMP_NUM_THREADS=1", *label, str(small)], GAMES),
            "label --strict": measure([*label, "--strict", str(small)], GAMES),
            "label, 95,000 games": measure([*label, str(large)], 5 * GAMES),
        }
        program = shutil.which("pgn-extract") or shutil.which("/usr/games/pgn-extract")
        if program and ECO_FILE.exists():
            command = [program, "--quiet", "-s", f"-e{ECO_FILE}", str(small)]
            runs["pgn-extract -e"] = measure(command, GAMES)
        else:
            print("pgn-extract is not installed, so it is left out.", file=sys.stderr)
    for name, run in runs.items():
        wall, cpu = (
            round(run[speed] / runs["python-chess"][speed], 1)
            for speed in ("games_per_wall_second", "games_per_cpu_second")
        )
        print(json.dumps({"program": name, **run, "times_python_chess": wall, "by_cpu_time": cpu}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
