"""CPU time of a library's questions as it grows, on SQLite, with made-up ten-minute videos.

python benchmarks/search_speed.py
"""

import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from timeit import repeat
from unittest.mock import patch

import numpy as np
from sqlalchemy.orm import Session

from conceptree.core.hierarchy import Concept, TimedText, VideoAnalysis
from conceptree.search import question
from conceptree.search.frames import Frames, Vectors, unit
from conceptree_app.jobs.lifecycle import finish
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.analyses import set_title
from conceptree_app.store.database import Store
from conceptree_app.store.index import index_analysis
from conceptree_app.store.migrate import migrate
from conceptree_app.store.search import find
from conceptree_app.store.similar import similar
from conceptree_app.store.tables import AnalysisRow, MediaRow, new_id

SIZES = (100, 1000)
random = np.random.default_rng(0)


def vectors(count: int) -> Vectors:
    return unit(random.standard_normal((count, 768), np.float32))


def words(count: int) -> str:
    return " ".join(f"w{number}" for number in random.integers(2000, size=count))


def concept(id: str, start: int, end: int, children: list[Concept]) -> Concept:
    return Concept(
        id=id,
        start=start,
        end=end,
        caption=words(6),
        caption_source="generated",
        confidence=0.5,
        concept_type=f"{'h' if children else 'l'}{random.integers(64)}",
        children=children,
    )


def add_video(session: Session) -> AnalysisRow:
    """10 steps, 30 actions, 150 spoken lines and 300 frames."""
    steps = [
        concept(
            f"{s}", s, s + 60, [concept(f"{s}.{a}", a, a + 20, []) for a in range(s, s + 60, 20)]
        )
        for s in range(0, 600, 60)
    ]
    lines = [TimedText(start=s, end=s + 4, text=words(10)) for s in range(0, 600, 4)]
    result = VideoAnalysis(source="a", checkpoint="c", length=600, concepts=steps, transcript=lines)
    file = MediaRow(owner="local", sha256=new_id())
    row = AnalysisRow(id=new_id(), owner="local", kind="video", source="a", media=file)
    set_title(row, "a")
    session.add(row)
    finish(session, row, result)
    frames = Frames(np.arange(0.0, 600, 2), vectors(300))
    index_analysis(session, row.id, result, frames, question.ENCODER)
    return row


def milliseconds(work: Callable[[], object]) -> str:
    first, *later = (1000 * x for x in repeat(work, timer=time.process_time, repeat=4, number=1))
    return f"{min(later):.0f} ms ({first:.0f} at first)"


def report(session: Session, row: AnalysisRow, size: int) -> None:
    """The "library" question has an answer in half of the videos."""
    questions: dict[str, Callable[[], object]] = {
        "one video": lambda: find(session, "local", "w1 w2", within=row, limit=20),
        "library": lambda: find(session, "local", "w1", within=None, limit=20),
        "no answer": lambda: find(session, "local", "zzzqqq", within=None, limit=20),
        "more like this": lambda: similar(session, row, "0.0", 20),
    }
    print(f"{size} videos:", {name: milliseconds(work) for name, work in questions.items()})


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(ServiceSettings(data_dir=Path(folder), database_url=None))) as store,
        patch.object(question, "_embed", lambda text: vectors(1)[0]),  # the same at any size
    ):
        migrate(store)
        for before, size in zip((0, *SIZES), SIZES, strict=False):
            with store.transaction() as session:
                for _ in range(size - before):
                    row = add_video(session)
            with store.session() as session:
                report(session, session.get_one(AnalysisRow, row.id), size)


if __name__ == "__main__":
    main()
