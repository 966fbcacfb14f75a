"""How soon an upload of 3,000 games can be browsed, beside python-chess parsing them twice.

    python benchmarks/many_games.py games.csv.gz

It starts `conceptree serve` on an empty folder. The clock runs from the start of an upload until
the first page of the list and the whole tree have arrived. These are wall times, since a person
waits for queues and disks too. Each round has games of its own; the first meets a cold server.
"""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import chess.pgn
import httpx
from label_speed import write_pgn

GAMES = 3000
ROUNDS = 3
POLL_SECONDS = 0.05


class Client(httpx.Client):
    server: int  # its process id

    def cpu_seconds(self, path: str, **params: str) -> float:
        """The server's CPU time for one answer. Needs Linux."""
        clock = ~self.server << 3 | 2  # what C's clock_getcpuclockid gives
        began = time.clock_gettime(clock)
        self.get(path, params=params).raise_for_status()
        return time.clock_gettime(clock) - began


@contextmanager
def service(folder: Path, **environment: str) -> Iterator[Client]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {name: value for name, value in os.environ.items() if "CONCEPTREE_" not in name}
    server = subprocess.Popen(
        [Path(sys.executable).with_name("conceptree"), "serve", "--port", str(port)],
        env=settings | environment | {"CONCEPTREE_DATA_DIR": str(folder)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        with Client(base_url=f"http://127.0.0.1:{port}", timeout=120) as client:
            client.server = server.pid
            while not is_ready(client):
                if server.poll() is not None:
                    sys.exit("The server did not start.")
                time.sleep(POLL_SECONDS)
            yield client
    finally:
        server.terminate()
        server.wait()


def is_ready(client: httpx.Client) -> bool:
    with suppress(httpx.TransportError):
        return client.get("/readyz").is_success
    return False


def parse_twice(path: Path) -> None:
    for _ in range(2):
        with path.open(encoding="utf-8") as file:
            while chess.pgn.read_game(file):
                pass


def upload_and_browse(client: httpx.Client, path: Path) -> None:
    with path.open("rb") as file:
        analysis = client.post("/api/v1/analyses", files={"file": file}).raise_for_status().json()
    while analysis["status"] in ("queued", "running"):
        time.sleep(POLL_SECONDS)
        analysis = client.get(f"/api/v1/analyses/{analysis['id']}").json()
    browse(client, GAMES, analysis=analysis["id"])


def browse(client: httpx.Client, games: int, **params: str) -> None:
    page = client.get("/api/v1/chess/games", params=params).raise_for_status().json()
    tree = client.get("/api/v1/chess/games/tree", params=params).raise_for_status().json()
    if not page["total"] == tree["games"] == games:
        sys.exit(f"Expected {games} games, but found {page['total']} and {tree['games']}.")


@contextmanager
def timed(times: dict[str, float], name: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    times[name] = round(time.perf_counter() - began, 2)


def main(table: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.pgn")
        write_pgn(table, path, GAMES * ROUNDS)
        games = re.split(r"(?=\[Event )", path.read_text(encoding="utf-8"))[1:]
        with service(Path(folder, "data")) as client:
            for number in range(ROUNDS):
                path.write_text("".join(games[number::ROUNDS]), encoding="utf-8")
                times: dict[str, float] = {}
                with timed(times, "browsable_seconds"):
                    upload_and_browse(client, path)
                with timed(times, "parsing_twice_seconds"):
                    parse_twice(path)
                with timed(times, "merged_list_and_tree_seconds"):
                    browse(client, GAMES * (number + 1))
                ratio = times["browsable_seconds"] / times["parsing_twice_seconds"]
                print(json.dumps({"round": number + 1, **times, "ratio": round(ratio, 2)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
