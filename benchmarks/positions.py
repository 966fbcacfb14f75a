"""What a position's answer costs at 100,000 games, beside what it costs at 1,000.

    python benchmarks/positions.py games.csv.gz

Two fresh servers hold the table's games, repeated under other round numbers. They are asked in
turn for each position along a main line. The first answer after the upload, the first for each new
filter and the list of mistakes are timed apart. Times are the server's CPU time, which needs Linux.
"""

import json
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import chess
import httpx
from label_speed import write_pgn
from many_games import POLL_SECONDS, Client, service

SIZES = (1000, 100_000)
LINE = ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5"]
ROUNDS = 3


def upload(client: httpx.Client, path: Path) -> None:
    with path.open("rb") as file:
        analysis = client.post("/api/v1/analyses", files={"file": file}).raise_for_status().json()
    while analysis["status"] in ("queued", "running"):
        time.sleep(10 * POLL_SECONDS)
        analysis = client.get(f"/api/v1/analyses/{analysis['id']}").json()


def seconds(client: Client, route: str, **params: str) -> float:
    return client.cpu_seconds(f"/api/v1/chess/games/{route}", **params)


def main(table: Path) -> None:
    board, fens = chess.Board(), []
    for move in LINE:
        fens.append(board.fen())
        board.push_san(move)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        clients = [stack.enter_context(service(Path(folder, str(size)))) for size in SIZES]
        for client, size in zip(clients, SIZES, strict=True):
            seconds(client, "position")  # loads the book
            write_pgn(table, Path(folder, "games.pgn"), size)
            upload(client, Path(folder, "games.pgn"))
        times = {"first position": [[seconds(client, "position") for client in clients]]}
        times["first position for a player"] = [
            [seconds(client, "position", player=name) for client in clients] for name in "ABab"
        ]
        times["later positions"] = [
            [seconds(client, "position", fen=fen) for client in clients] for fen in fens * ROUNDS
        ]
        times["mistakes"] = [[seconds(client, "mistakes") for client in clients] for _ in range(3)]
    for name, rows in times.items():
        small, large = map(median, zip(*rows, strict=True))
        figures = {"small_ms": round(1000 * small), "large_ms": round(1000 * large)}
        print(json.dumps({"answer": name, **figures, "ratio": round(large / small, 1)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
