"""What a position's answer costs at 100,000 games, beside what it costs at 1,000.

    python benchmarks/positions.py games.csv.gz

Two fresh servers hold the table's games, repeated under other round numbers. They are asked in
turn for each position along a main line. The first answer, which sorts the games' positions, is
timed apart, as is the list of mistakes.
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
from many_games import POLL_SECONDS, service

SIZES = (1000, 100_000)
LINE = ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5"]
ROUNDS = 10


def upload(client: httpx.Client, path: Path) -> None:
    with path.open("rb") as file:
        analysis = client.post("/api/v1/analyses", files={"file": file}).raise_for_status().json()
    while analysis["status"] in ("queued", "running"):
        time.sleep(10 * POLL_SECONDS)
        analysis = client.get(f"/api/v1/analyses/{analysis['id']}").json()


def seconds(client: httpx.Client, route: str, **params: str) -> float:
    began = time.perf_counter()
    client.get(f"/api/v1/chess/games/{route}", params=params).raise_for_status()
    return time.perf_counter() - began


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
