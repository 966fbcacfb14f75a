"""How long saving the largest tree keeps SQLite's other writers waiting."""

import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
from sqlalchemy import event

from conceptree.core.hierarchy import Concept, VideoAnalysis
from conceptree.search.frames import Frames, unit
from conceptree_app.jobs.queueing import lifecycle
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.database import Store
from conceptree_app.store.editing.edits import MOST_CONCEPTS, EditedConcept
from conceptree_app.store.editing.revisions import save_tree
from conceptree_app.store.migrate import migrate
from conceptree_app.store.search.index import index_analysis
from conceptree_app.store.tables import AnalysisRow, MediaRow

STEPS = MOST_CONCEPTS // 2  # each is given one action


def add_video(store: Store) -> None:
    whole = Concept(
        id="1",
        start=0,
        end=STEPS,
        caption="cook",
        caption_source="generated",
        confidence=0.5,
        concept_type="h:cook",
    )
    video = VideoAnalysis(source="a", checkpoint="a", length=whole.end, concepts=[whole])
    looks = np.random.default_rng(0).normal(size=(1000, 768)).astype(np.float32)
    names = dict.fromkeys(("id", "owner", "source", "title", "folded_title"), "a")
    with store.transaction() as session:
        session.add(row := AnalysisRow(**names, kind="video", media=MediaRow(owner="a")))
        lifecycle.finish(session, row, video)
        session.flush()
        index_analysis(session, "a", video, Frames(np.linspace(0, whole.end, 1000), unit(looks)))


def main(store: Store) -> None:
    migrate(store)
    add_video(store)
    writes: list[float] = []
    commits: list[float] = []

    @event.listens_for(store.engine, "before_cursor_execute", named=True)
    def note_write(statement: str, **_: object) -> None:
        if not statement.startswith("SELECT"):
            writes.append(time.perf_counter())

    event.listen(store.session, "after_commit", lambda _: commits.append(time.perf_counter()))
    for word in ("stir", "turn"):
        sent = [
            EditedConcept(id=f"{word}{n}", start=n, end=n + 1, caption=f"{word} pot {n}")
            for n in range(STEPS)
        ]
        writes.clear()
        commits.clear()
        began = time.perf_counter()
        with store.session() as session:
            save_tree(session, "a", sent, "*")
            session.commit()
        took, held = time.perf_counter() - began, commits[0] - writes[0]
        print(f"Saved in {took:.2f} s, of which others waited {held:.2f} s: {held / took:.0%}")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store(ServiceSettings(data_dir=Path(folder), database_url=None))) as opened,
    ):
        main(opened)
