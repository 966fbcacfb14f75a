"""What a page of GET /analyses costs among 1,000 analyses, and among 100,000.

    python benchmarks/service_listing.py [EMPTY_POSTGRES_URL ANOTHER_EMPTY_POSTGRES_URL]

The two sizes take turns, through the whole application in this process. The figures are medians of
elapsed time, since PostgreSQL's work is not this process's CPU time.
"""

import json
import random
import statistics
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from typing import Any

from fastapi.testclient import TestClient
from pydantic import SecretStr
from sqlalchemy import insert, select, text

from conceptree_app.api.app import create_app
from conceptree_app.settings import LOCAL_OWNER, ServiceSettings
from conceptree_app.store.database import Store
from conceptree_app.store.migrate import migrate
from conceptree_app.store.paging import page_of
from conceptree_app.store.tables import AnalysisRow, MediaRow, new_id, now

SIZES = (1_000, 100_000)
ROUNDS = 30


def fill(store: Store, count: int) -> None:
    """One owner's analyses: a tenth failed, a tenth chess, and 2 kB of result in each."""
    draw, began = random.Random(0), now()
    rows = [
        {
            "id": new_id(),
            "owner": LOCAL_OWNER,
            "kind": "chess" if draw.random() < 0.1 else "video",
            "status": "failed" if draw.random() < 0.1 else "done",
            "source": "dish.mp4",
            "title": (title := f"{'soup' if draw.random() < 0.1 else 'dish'} {number}"),
            "folded_title": title,
            "media_id": "shared",
            "created_at": began + timedelta(seconds=number),
            "confidence": draw.random(),
            "result": " " * 2000,
        }
        for number in range(count)
    ]
    with store.transaction() as session:
        session.add(MediaRow(id="shared", owner=LOCAL_OWNER, sha256="0"))
        session.flush()
        session.execute(insert(AnalysisRow), rows)
        if store.engine.dialect.name == "postgresql":
            session.execute(text("ANALYZE"))  # as autovacuum does within a minute


def queries(store: Store, count: int) -> dict[str, dict[str, Any]]:
    with store.session() as session:
        keys = (AnalysisRow.created_at, AnalysisRow.id)
        _, deep = page_of(
            session, select(AnalysisRow), keys=keys, cursor=None, limit=count - 100, descending=True
        )
    return {
        "first page": {},
        "a page near the end": {"cursor": deep},
        "by status": {"status": "failed"},
        "by kind": {"kind": "chess"},
        "least confident": {"order": "least_confident"},
        "a word in a tenth of titles": {"q": "soup"},
        "a word in no title": {"q": "nothing"},
    }


def main(urls: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        sides = []
        for size, url in zip(SIZES, urls or ["", ""], strict=True):
            database = SecretStr(url) if url else None
            store = Store(ServiceSettings(data_dir=Path(folder, str(size)), database_url=database))
            migrate(store)
            fill(store, size)
            client = TestClient(create_app(store), base_url="http://127.0.0.1")
            sides.append((store, client, queries(store, size)))
        for name in sides[0][2]:
            times: list[list[float]] = [[], []]
            for _ in range(ROUNDS):
                for taken, (_, client, asked) in zip(times, sides, strict=True):
                    began = time.perf_counter()
                    client.get("/api/v1/analyses", params=asked[name]).raise_for_status()
                    taken.append(1000 * (time.perf_counter() - began))
            few, many = map(statistics.median, times)
            figures = {"ms": [round(few, 1), round(many, 1)], "ratio": round(many / few, 2)}
            print(json.dumps({"query": name, **figures}))
        for store, _, _ in sides:
            store.close()


if __name__ == "__main__":
    main(sys.argv[1:])
