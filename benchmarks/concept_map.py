"""CPU time of the map's answers as a library grows, on SQLite, with made-up videos.

python benchmarks/concept_map.py [FOLDER]

A folder keeps the library, for `conceptree serve` to show.
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from timeit import repeat

import numpy as np
from fastapi.testclient import TestClient
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Concept, TimedText, VideoAnalysis
from conceptree_app.api.app import create_app
from conceptree_app.jobs.queueing.lifecycle import finish
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.database import Store
from conceptree_app.store.library.analyses import set_title
from conceptree_app.store.migrate import migrate
from conceptree_app.store.search.index import index_analysis
from conceptree_app.store.tables import AnalysisRow, MediaRow, new_id

SIZES = (100, 1000)
ACTS = ("add", "cut", "fry", "boil", "mix", "season", "bake", "drain")
COMMONEST = "/concept-types/any/h:add-thing1"
ROUTES = {
    "the picture": "/concept-map/videos",
    "the list": "/concept-types?limit=24",
    "a concept": COMMONEST,
    "its picture": "/concept-map/videos?concept_type=h:add-thing1",
    "its clips": f"{COMMONEST}/occurrences",
}
random = np.random.default_rng(0)


def concept(id: str, start: int, end: int, children: list[Concept]) -> Concept:
    """Types follow Zipf's law, so a few are in every video and most are in one."""
    thing, act = divmod(int(random.zipf(1.15)) % 10**6 - 1, len(ACTS))
    return Concept(
        id=id,
        start=start,
        end=end,
        caption=f"{ACTS[act]} the thing{thing + 1}",
        caption_source="generated",
        confidence=random.random(),
        concept_type=f"{'h' if children else 'l'}:{ACTS[act]}-thing{thing + 1}",
        children=children,
    )


def add_video(session: Session) -> None:
    """10 steps, 30 actions and 150 spoken lines."""
    steps = [
        concept(
            f"{s}", s, s + 60, [concept(f"{s}.{a}", a, a + 20, []) for a in (s, s + 20, s + 40)]
        )
        for s in range(0, 600, 60)
    ]
    lines = [TimedText(start=s, end=s + 4, text="word " * 10) for s in range(0, 600, 4)]
    result = VideoAnalysis(source="a", checkpoint="c", length=600, concepts=steps, transcript=lines)
    file = MediaRow(owner="local", sha256=new_id())
    row = AnalysisRow(id=new_id(), owner="local", kind="video", source="a", media=file)
    set_title(row, "a")
    session.add(row)
    finish(session, row, result)
    index_analysis(session, row.id, result)


def milliseconds(client: TestClient, route: str) -> str:
    def ask() -> None:
        client.get(f"/api/v1{route}").raise_for_status()

    first, *later = (1000 * x for x in repeat(ask, timer=time.process_time, repeat=4, number=1))
    return f"{min(later):.0f} ms ({first:.0f} at first)"


def main(folder: Path) -> None:
    settings = ServiceSettings(data_dir=folder, database_url=None, api_keys="local:benchmark")
    with closing(Store(settings)) as store:
        migrate(store)
        key = {"Authorization": "Bearer benchmark"}
        with TestClient(create_app(store), "http://127.0.0.1", headers=key) as client:
            milliseconds(client, "/analyses")  # whatever any first request loads
            for before, size in zip((0, *SIZES), SIZES, strict=False):
                with store.transaction() as session:
                    for _ in range(size - before):
                        add_video(session)
                print(size, {name: milliseconds(client, x) for name, x in ROUTES.items()})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1] if sys.argv[1:] else temporary))
