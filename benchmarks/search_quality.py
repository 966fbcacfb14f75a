"""How often search gives the right moment first, and how often it rightly gives nothing.

python benchmarks/search_quality.py DATA [QUESTIONS.toml ...] [--misses]

Each file of questions has a library of its own, which is stored and searched as the service does.
"""

import argparse
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from sqlalchemy.orm import Session

from conceptree import analyze
from conceptree.core.options import Options
from conceptree.media.subtitles import is_subtitle_file
from conceptree.observations.file import observe
from conceptree.search.frames import Frames
from conceptree.search.question import ENCODER
from conceptree_app.jobs.queueing.lifecycle import finish
from conceptree_app.settings import ServiceSettings
from conceptree_app.store.database import Store
from conceptree_app.store.library.analyses import set_title
from conceptree_app.store.migrate import migrate
from conceptree_app.store.search.index import index_analysis
from conceptree_app.store.search.questions import find
from conceptree_app.store.tables import AnalysisRow, MediaRow, new_id

QUESTIONS = sorted(Path(__file__).with_name("search_questions").glob("*.toml"))
EARLY = 2.0  # seconds: a hit may land this much before its answer, and never after it


def add(session: Session, title: str, file: Path) -> None:
    result = analyze(file)
    frames = None if is_subtitle_file(file) else Frames.of(observe(file, Options()))
    media = MediaRow(owner="local", sha256=new_id())
    row = AnalysisRow(id=new_id(), owner="local", kind="video", source=file.name, media=media)
    set_title(row, title)
    session.add(row)
    finish(session, row, result)
    index_analysis(session, row.id, result, frames, ENCODER if frames else None)


def report(
    session: Session, answered: dict[str, dict[str, list[list[float]]]], unanswered: list[str]
) -> tuple[str, list[str]]:
    """The figures, and a line for each miss."""
    right = found = false = 0
    misses = []
    for text in [*answered, *unanswered]:
        hits = find(session, "local", text, within=None, limit=20).hits
        found += bool(hits) and text in answered
        false += bool(hits) and text not in answered
        if hits:
            title, first = hits[0].row.title, hits[0].moment
            spans = answered.get(text, {}).get(title, [])
            if any(start - EARLY <= first.time <= end for start, end in spans):
                right += 1
                continue
            caption = first.concept and first.concept.caption
            misses.append(
                f"{text} {title} {first.time:.0f} {first.matched} {caption}: {first.text}"
            )
        elif text in answered:
            misses.append(f"{text} nothing")
    figures = (
        f"of {len(answered)} with an answer, {found} get a hit and {right} the right one first; "
        f"of {len(unanswered)} without, {false} get one"
    )
    return figures, misses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("questions", type=Path, nargs="*", default=QUESTIONS)
    parser.add_argument("--misses", action="store_true", help="print each of them")
    arguments = parser.parse_args()
    for path in arguments.questions:
        questions = tomllib.loads(path.read_text(encoding="utf-8"))
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Store(ServiceSettings(data_dir=Path(folder), database_url=None))) as store,
        ):
            migrate(store)
            with store.transaction() as session:
                for title, file in questions["library"].items():
                    add(session, title, arguments.data / file)
            with store.session() as session:
                figures, misses = report(session, questions["answered"], questions["unanswered"])
        print(f"{path.stem}: {figures}", *(misses if arguments.misses else ()), sep="\n  ")


if __name__ == "__main__":
    main()
