"""Text on screen, read where nobody speaks."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

from conceptree.core.cores import cores
from conceptree.core.hierarchy import TimedText
from conceptree.core.progress import Progress
from conceptree.encoders.ocr import Printed, read_picture
from conceptree.media.cues import is_spoken
from conceptree.media.isolation import in_child
from conceptree.media.stills import stills_at
from conceptree.media.tracks import Media
from conceptree.observations.watch import Seen

_SHORTEST_SILENCE = 3.0
_SAME_VIEW = 0.002  # cosine distance
_PIXELS = 640 * 360
_WITNESSES = 4
_SURE = 0.85
_SMALLEST_PRINT = 0.028  # of the shorter side: below it are labels on packets, and credits
_WORD_OR_AMOUNT = re.compile(r"\b[^\W\d_]{3,}\b|\b\d+\s*°?[^\W\d_]+\b|[\u2e80-\ud7af]{2}")
_ADVERT = re.compile(
    r"[@©®™]|www\.|https?:|\.(com|net|org|tv|co)\b|subscribe|(like|follow) (us|me|for)|facebook"
    r"|instagram|tiktok|youtube|pinterest|link in",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class View:
    """A span in which the picture stays much the same, and the second that stands for it."""

    start: float
    end: float
    second: float


def choose_views(seen: Seen, transcript: Sequence[TimedText], length: float) -> list[View]:
    """Views of the silences, divided where the embeddings jump most, as when a title appears."""
    silences = _silences(transcript, length)
    quiet = sum(end - start for start, end in silences)
    budget = round(min(quiet / 1.5, 30 + quiet / 6))
    jumps = 1 - np.einsum("ij,ij->i", seen.embeddings[:-1], seen.embeddings[1:])
    between = (seen.times[:-1] + seen.times[1:]) / 2
    for cut in seen.cuts:
        if 0 < (after := np.searchsorted(seen.times, cut)) < len(seen.times):
            between[after - 1] = cut
    spans = np.array(silences).ravel()
    eligible = np.flatnonzero((np.searchsorted(spans, between) % 2 == 1) & (jumps > _SAME_VIEW))
    divisions = np.sort(between[eligible[np.argsort(-jumps[eligible], kind="stable")][:budget]])
    return [
        View(round(start, 2), round(end, 2), (start + end) / 2)
        for first, last in silences
        for start, end in pairwise(
            [first, *divisions[(divisions > first) & (divisions < last)].tolist(), last]
        )
    ]


def _silences(transcript: Sequence[TimedText], length: float) -> list[tuple[float, float]]:
    gaps, quiet_from = [], 0.0
    for line in transcript:
        gaps.append((quiet_from, line.start))
        quiet_from = max(quiet_from, line.end)
    gaps.append((quiet_from, length))
    return [(start, end) for start, end in gaps if end - start >= min(_SHORTEST_SILENCE, length)]


def read_screen(
    path: Path, media: Media, views: Sequence[View], progress: Progress
) -> list[TimedText]:
    """What the views say."""
    assert media.picture
    width, height = media.picture.width, media.picture.height
    scale = min(1.0, (_PIXELS / (width * height)) ** 0.5)
    size = [min(max(32, round(side * scale)), 1280) for side in (width, height)]
    printed: list[list[Printed]] = []
    progress("screen", 0.0)
    # A watermark shows only by comparison, so a few views need company.
    spread = (np.arange(_WITNESSES) + 0.5) * media.length / _WITNESSES
    witnesses = spread.tolist() if len(views) < _WITNESSES else []
    seconds = sorted({view.second for view in views}.union(witnesses))
    with (
        closing(in_child(stills_at, path, media, seconds, size[0], size[1])) as stills,
        ThreadPoolExecutor(cores()) as pool,
    ):
        while batch := [picture for _, picture in islice(stills, 4 * cores())]:
            printed += pool.map(read_picture, batch)
            progress("screen", len(printed) / len(seconds))
    return titles(views, dict(zip(seconds, printed, strict=False)), max(1.0, height / width))


def titles(
    views: Sequence[View], printed: Mapping[float, list[Printed]], tallness: float = 1.0
) -> list[TimedText]:
    """One line for each title, without watermarks, adverts, small print or misreadings."""
    marks = _watermarks(list(printed.values()))
    found: list[tuple[float, float, list[tuple[str, float]]]] = []
    for view in views:
        rows = [
            row
            for row in printed.get(view.second, [])
            if row.confidence >= _SURE
            and (row.bottom - row.top) * tallness >= _SMALLEST_PRINT
            and not any(_same_mark(row, mark) for mark in marks)
        ]
        if _is_advert(rows):
            continue
        rows = [row for row in rows if not _ADVERT.search(row.text) and re.search(r"\w", row.text)]
        text = " ".join(row.text for row in rows)
        if not _WORD_OR_AMOUNT.search(text) or not is_spoken(text):
            continue
        reading = text, sum(row.confidence**8 * len(row.text) for row in rows)
        if found and found[-1][1] == view.start and _alike(found[-1][2][-1][0], text):
            found[-1] = found[-1][0], view.end, [*found[-1][2], reading]
        else:
            found.append((view.start, view.end, [reading]))
    return [TimedText(start=start, end=end, text=_best(readings)) for start, end, readings in found]


def _is_advert(rows: list[Printed]) -> bool:
    """Whether the picture is an end card, which asks to be followed in its largest letters."""
    tallest = max((row.bottom - row.top for row in rows), default=0)
    return any(
        _ADVERT.search(row.text) and " " in row.text and row.bottom - row.top > 0.7 * tallest
        for row in rows
    )


def _watermarks(printed: Sequence[list[Printed]]) -> list[Printed]:
    """Text near an edge that stays in its place through most of the pictures."""
    if len(printed) < _WITNESSES:
        return []
    at_edge = [
        row
        for rows in printed
        for row in rows
        if (row.bottom < 0.25 or row.top > 0.75 or row.right < 0.3 or row.left > 0.7)
        # A brief clip may well keep one centred title throughout.
        and (len(printed) > 3 * _WITNESSES or abs(row.left + row.right - 1) > 0.3)
    ]
    examples = {row.text: row for row in at_edge}
    common = [examples[text] for text, _ in Counter(row.text for row in at_edge).most_common(8)]
    return [
        mark for mark in common if sum(_same_mark(row, mark) for row in at_edge) > len(printed) / 2
    ]


def _same_mark(row: Printed, mark: Printed) -> bool:
    near = abs(row.top - mark.top) < 0.04 and abs(row.left - mark.left) < 0.06
    return near and SequenceMatcher(None, row.text.lower(), mark.text.lower()).ratio() > 0.7


def _alike(one: str, other: str) -> bool:
    """Whether two readings are of one title, of which a hand may hide a part."""
    one, other = sorted((re.sub(r"\W", "", text.lower()) for text in (one, other)), key=len)
    if not set(re.findall(r"\d+", one)) <= set(re.findall(r"\d+", other)):
        return False  # "Step 1" and "Step 2"
    matching = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    return matching >= 0.85 * len(one)


def _best(readings: list[tuple[str, float]]) -> str:
    return max(readings, key=lambda reading: reading[1])[0]
