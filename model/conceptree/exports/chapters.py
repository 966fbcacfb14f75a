"""The video itself with the concepts as chapters."""

import shutil
from itertools import pairwise
from pathlib import Path
from typing import IO

from conceptree.core.hierarchy import TimedText
from conceptree.exports.exportable import Exportable
from conceptree.exports.plain import milliseconds, one_line
from conceptree.exports.remux import extension_of, remuxed

_SHORTEST_INTRO = 1.0  # seconds


def chaptered_extension(path: Path) -> str:
    from conceptree.media.probe import probe

    return extension_of(probe(path))


def write_chaptered(item: Exportable, out: IO[bytes]) -> None:
    with remuxed(item.required_media(), _chapters(item)) as copy, copy.open("rb") as whole:
        shutil.copyfileobj(whole, out)


def _chapters(item: Exportable) -> list[TimedText]:
    """From zero and with no gap, because MP4 stores only where each chapter starts."""
    starts = {milliseconds(concept.start): one_line(concept.caption) for concept in item.concepts}
    first = min(starts, default=0)
    opening = starts.pop(first, "Intro") if first < milliseconds(_SHORTEST_INTRO) else "Intro"
    starts = {0: opening, **starts}
    edges = pairwise([*starts, milliseconds(item.analysis.length)])
    return [TimedText(start=a / 1000, end=b / 1000, text=starts[a]) for a, b in edges]
