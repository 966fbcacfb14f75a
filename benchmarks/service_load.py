"""`conceptree serve` under load, on loopback, with its defaults: SQLite, a folder, one worker.

    python benchmarks/service_load.py VIDEO

First, the time of a chess label with the service idle, and while it analyses VIDEO. Then 50 clients
for a minute, each sending its next request as soon as the last is answered.
"""

import asyncio
import json
import random
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx
import numpy as np
from serving import ANALYSES, scratch_folders, serving

CLIENTS, SECONDS = 50, 60
DRAIN_SECONDS = 600
MIX = {"label": 40, "list": 20, "read": 28, "media": 10, "upload game": 1.6, "upload video": 0.4}
MOVES = (
    "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Be3 e5 7. Nb3 Be6 8. f3 Be7 9. Qd2 O-O "
    "10. O-O-O Nbd7 11. g4 b5 12. g5 b4 13. Ne2 Ne8 14. f4 a5 15. f5 a4"
)


def percentiles(seconds: list[float]) -> dict[str, float]:
    median, high = 1000 * np.percentile(seconds, [50, 95])
    return {"requests": len(seconds), "p50_ms": round(median, 1), "p95_ms": round(high, 1)}


def time_labels(client: httpx.Client, more: Callable[[int], bool]) -> list[float]:
    times: list[float] = []
    while more(len(times)):
        began = time.perf_counter()
        client.post("/api/v1/chess/label", json={"moves": MOVES}).raise_for_status()
        times.append(time.perf_counter() - began)
        time.sleep(0.05)
    return times


def label_latency(client: httpx.Client, video: Path) -> dict[str, Any]:
    time_labels(client, lambda count: count < 10)  # loads the checkpoint
    idle = time_labels(client, lambda count: count < 100)
    upload = client.post(ANALYSES, files={"file": (video.name, video.read_bytes())})
    address = upload.raise_for_status().headers["Location"]
    busy = time_labels(client, lambda _: not client.get(address).json()["finished_at"])
    if (analysis := client.get(address).json())["status"] != "done":
        sys.exit(f"The video was not analysed: {analysis['error']}")
    idle += time_labels(client, lambda count: count < 100)
    ratio = np.percentile(busy, 95) / np.percentile(idle, 95)
    return {"idle": percentiles(idle), "busy": percentiles(busy), "p95_ratio": round(ratio, 2)}


async def crowd(url: httpx.URL, video: bytes, stored: list[str]) -> dict[str, Any]:
    times: dict[str, list[float]] = defaultdict(list)
    answers: Counter[str] = Counter()

    async def ask(client: httpx.AsyncClient, kind: str, draw: random.Random) -> httpx.Response:
        if kind == "label":
            return await client.post("/api/v1/chess/label", json={"moves": MOVES})
        if kind == "media":
            return await client.get(f"{stored[0]}/media", headers={"Range": "bytes=0-65535"})
        if kind in ("list", "read"):
            return await client.get(ANALYSES if kind == "list" else draw.choice(stored))
        game = f'[Round "{draw.random()}"]\n\n{MOVES}'.encode()
        file = ("game.pgn", game) if kind == "upload game" else ("video.mp4", video)
        response = await client.post(ANALYSES, files={"file": file})
        if response.status_code == 202:
            stored.append(response.headers["Location"])
        return response

    async def one_client(client: httpx.AsyncClient, draw: random.Random, until: float) -> None:
        async with client:
            while (began := time.perf_counter()) < until:
                [kind] = draw.choices(list(MIX), list(MIX.values()))
                try:
                    answers[str((await ask(client, kind, draw)).status_code)] += 1
                except httpx.TransportError as error:
                    answers[type(error).__name__] += 1
                times[kind].append(time.perf_counter() - began)

    clients = [httpx.AsyncClient(base_url=url, timeout=60) for _ in range(CLIENTS)]
    until = time.perf_counter() + SECONDS
    await asyncio.gather(*(one_client(c, random.Random(n), until) for n, c in enumerate(clients)))
    return {"answers": answers, **{kind: percentiles(times[kind]) for kind in sorted(times)}}


def ends(client: httpx.Client, addresses: list[str]) -> Counter[str]:
    """How each accepted upload ended. Any but `done` is a failure of this benchmark."""
    deadline = time.monotonic() + DRAIN_SECONDS
    statuses: Counter[str] = Counter()
    for address in addresses:
        while (status := client.get(address).json()["status"]) in ("queued", "running"):
            if time.monotonic() > deadline:
                break
            time.sleep(0.2)
        statuses[str(status)] += 1
    return statuses


def main(video: Path) -> None:
    with scratch_folders() as folder, serving(folder) as client:
        print(json.dumps({"label": label_latency(client, video)}), flush=True)
        stored = [f"{ANALYSES}/{client.get(ANALYSES).json()['items'][0]['id']}"]
        load = asyncio.run(crowd(client.base_url, video.read_bytes(), stored))
        load["jobs"] = ends(client, stored[1:])
    print(json.dumps({"load": load}))
    if not load["answers"].keys() <= {"200", "202", "206", "429"} or set(load["jobs"]) != {"done"}:
        sys.exit("A request or a job failed.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
