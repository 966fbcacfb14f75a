"""Inputs of any size for features.py, put together from real captions, speech and games."""

import json
import re
import subprocess
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from itertools import cycle
from pathlib import Path

import numpy as np
import pysubs2

from conceptree.activities.types import type_of
from conceptree.core.hierarchy import Concept, Ingredient, TimedText, VideoAnalysis
from conceptree.datasets.collection import read_items
from conceptree.encoders import siglip
from conceptree.media.subtitles import read_subtitles
from conceptree.search.frames import Frames, unit
from conceptree_app.jobs.queueing.lifecycle import finish
from conceptree_app.settings import LOCAL_OWNER, ServiceSettings
from conceptree_app.store.database import Store
from conceptree_app.store.library.analyses import set_title
from conceptree_app.store.search.index import index_analysis
from conceptree_app.store.tables import AnalysisRow, MediaRow, new_id
from conceptree_app.store.uploads.media import original_key

_FOODS = ("flour", "sugar", "milk", "butter", "rice", "water", "cheese", "oil")
_random = np.random.default_rng(0)


@cache
def _captions(data: Path) -> list[str]:
    return [line for item in read_items(data / "youcook2") for line in item.commentary or []]


def tree(data: Path, minutes: int) -> VideoAnalysis:
    """Each minute has a step, three actions, an ingredient and 15 spoken lines."""
    captions = _captions(data)

    def caption() -> str:
        return captions[_random.integers(len(captions))]

    def concept(id: str, start: int, end: int, children: list[Concept]) -> Concept:
        return Concept(
            id=id,
            start=start,
            end=end,
            caption=(text := caption()),
            caption_source="generated",
            confidence=0.5,
            concept_type=type_of(text, "high" if children else "low"),
            children=children,
            key_frame=(start + end) / 2,
        )

    length, starts = 60 * minutes, range(0, 60 * minutes, 60)
    actions = {s: [concept(f"{s}.{a}", s + a, s + a + 20, []) for a in (0, 20, 40)] for s in starts}
    return VideoAnalysis(
        source="dish.mp4",
        checkpoint="made-up",
        length=length,
        language="en",
        concepts=[concept(str(s), s, s + 60, actions[s]) for s in starts],
        transcript=[TimedText(start=s, end=s + 4, text=caption()) for s in range(0, length, 4)],
        servings="4",
        ingredients=[
            Ingredient(name=food, text=f"2 cups {food}", start=s, amount=2, unit="cup")
            for s, food in zip(starts, cycle(_FOODS))
        ],
    )


def looped_video(data: Path, minutes: int, path: Path) -> Path:
    source = str(data / "video/cooking/pizza_bread.mp4")
    looped = ["-stream_loop", "-1", "-i", source, "-t", str(60 * minutes), "-c", "copy", str(path)]
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-y", *looped], check=True)
    return path


def shelve(trees: list[VideoAnalysis], video: Path) -> list[str]:
    """Put them in the library as analyses of one file, with random embeddings. Gives their ids."""
    with closing(Store(ServiceSettings())) as store:
        file = MediaRow(id=new_id(), owner=LOCAL_OWNER, sha256=new_id(), size=video.stat().st_size)
        file.media_type, file.has_picture, file.playback = "video/mp4", True, "ready"
        media_id, ids = file.id, [new_id() for _ in trees]
        with store.transaction() as session:
            session.add(file)
            for number, (id, result) in enumerate(zip(ids, trees, strict=True)):
                row = AnalysisRow(id=id, owner=LOCAL_OWNER, kind="video", source=result.source)
                row.media = file
                set_title(row, f"Dish {number}")
                session.add(row)
                finish(session, row, result)
                times = np.arange(0.0, result.length, 2)
                looks = unit(_random.standard_normal((len(times), siglip.DIMENSION), np.float32))
                index_analysis(session, id, result, Frames(times, looks), siglip.NAME)
        store.files.write_file(original_key(media_id), video)
    return ids


def write_transcript(data: Path, seconds: float, path: Path) -> Path:
    """Real cooks' subtitles, one video after another."""
    subtitles = pysubs2.SSAFile()
    for line in _spoken(data):
        if line.end > seconds:
            break
        times = round(1000 * line.start), round(1000 * line.end)
        subtitles.append(pysubs2.SSAEvent(*times, line.text))
    subtitles.save(str(path))
    return path


def _spoken(data: Path) -> Iterator[TimedText]:
    offset = 0.0
    for item in read_items(data / "youcook2"):
        if lines := read_subtitles(item.subtitles) if item.subtitles else []:
            offset -= lines[0].start
            for line in lines:
                yield TimedText(start=offset + line.start, end=offset + line.end, text=line.text)
            offset += lines[-1].end


def new_player(pgn: Path, site: Path) -> str:
    """One whose games these are, as the files of Chess.com's API, a hundred to a month."""
    games = re.split(r"(?=\[Event )", pgn.read_text("utf-8"))[1:]
    player = f"player{new_id()[-12:]}"
    folder, months = site / f"pub/player/{player}/games", []
    for number, first in enumerate(range(0, len(games), 100)):
        months.append(f"{2020 - number // 12}/{12 - number % 12:02}")
        (month := folder / months[-1]).parent.mkdir(parents=True, exist_ok=True)
        played = [{"pgn": game, "rules": "chess"} for game in games[first : first + 100]]
        month.write_text(json.dumps({"games": played}), "utf-8")
    (folder / "archives").write_text(json.dumps({"archives": [f"/{x}" for x in months]}), "utf-8")
    return player
