"""The maker's own chapters: those in the file, or "0:00 Intro" lines from a description."""

import re
from collections.abc import Sequence
from itertools import pairwise

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import TimedText
from conceptree.core.options import AnalysisOptions
from conceptree.observations.record import Observations

_CLOCK = r"(?:\d{1,2}:)?\d{1,3}:[0-5]\d(?:[.,]\d{1,3})?"
_STAMP = rf"[(\[]?(?P<start>{_CLOCK})(?:\s?(?:[-–—~]|to)\s?(?P<end>{_CLOCK}))?[)\]]?"
_DASHES = " -–—:|•·►▶→"
_LEADING = re.compile(
    rf"[^\w(\[]{{0,6}}(?:\d{{1,3}}[.)] )?{_STAMP}(?![\d:]\d|\d| ?[ap]\.?m\b)(?P<title>.*)",
    re.I | re.A,
)
_TRAILING = re.compile(rf"(?:[-*•] |\d{{1,3}}[.)] )?(?P<title>.*?)(?<![\d:]){_STAMP}")
_LONGEST_LINE = 300
_UNSEEN = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
# What a disc, a recorder or an encoder calls a chapter that nobody named.
_UNNAMED = re.compile(rf"(?:chapter|chapitre|kapitel|cap[ií]tulo)?\s*(?:\d*|{_CLOCK})", re.I)


def chapters_of(seen: Observations, options: AnalysisOptions) -> list[TimedText]:
    """The file's own, unless a number of steps is asked for."""
    return [] if options.steps else _file_chapters(seen.chapters, seen.length)


def pasted_chapters(text: str | None, length: float) -> list[TimedText]:
    """Empty unless the text lists chapters. Its other lines, such as links, are passed over."""
    lines = [" ".join(x.split())[:_LONGEST_LINE] for x in _UNSEEN.sub("", text or "").splitlines()]
    lines = [part for line in lines for part in _side_by_side(line)]
    for pattern in (_LEADING, _TRAILING):
        found = [
            (match, match["title"].strip(_DASHES) or _title_alone(following))
            for line, following in pairwise([*lines, ""])
            if (match := pattern.fullmatch(line))
        ]
        starts = [_seconds(match["start"]) for match, _ in found]
        # A recipe has times too: "bake for 1:30", or a baker's day from "8:00".
        fits = pattern is _LEADING and 2 * len(found) > sum(map(bool, lines))
        within = pattern is _LEADING and starts == sorted(starts) and max(starts or [0]) < length
        if len(found) < 2 or not (min(starts) == 0 or within or (fits and min(starts) < 60)):
            continue
        if max(starts) >= length:
            late = found[starts.index(max(starts))][0]["start"]
            message = f"A chapter starts at {late}, but the video is {length:g} s long."
            raise ConceptreeError("bad_commentary", message)
        chapters = [
            TimedText(start=start, end=_seconds(x["end"]) if x["end"] else length, text=title)
            for start, (x, title) in zip(starts, found, strict=True)
        ]
        return _in_order(chapters, length)
    return []


def _file_chapters(chapters: Sequence[TimedText], length: float) -> list[TimedText]:
    """One chapter divides nothing. "Chapter 3" keeps its time, and is given no text."""
    found = [
        chapter.model_copy(update={"text": ""}) if _UNNAMED.fullmatch(chapter.text) else chapter
        for chapter in _in_order(chapters, length)
    ]
    return found if len(found) > 1 else []


def _in_order(chapters: Sequence[TimedText], length: float) -> list[TimedText]:
    """Each ends by the next one's start. Those that start together are one."""
    titles: dict[float, list[str]] = {}
    ends: dict[float, float] = {}
    for chapter in sorted(chapters, key=lambda chapter: chapter.start):
        if (start := round(chapter.start, 3)) < round(length, 3):
            titles.setdefault(start, []).append(chapter.text)
            ends[start] = round(chapter.end, 3)
    return [
        TimedText(
            start=start,
            end=ends[start] if start < ends[start] < following - 1 else following,
            text="; ".join(dict.fromkeys(filter(None, titles[start]))),
        )
        for start, following in pairwise([*titles, length])
    ]


def _side_by_side(line: str) -> list[str]:
    """ "0:08 Chop / 0:20 Fry" is two lines, but "0:08 Bake for 1:30" is one."""
    ways = [
        (_LEADING, rf"(?: [/|•·–—-]|[,;]) (?=[(\[]?{_CLOCK}\W+[^\W\d])", 2),
        (_TRAILING, r"(?<=:\d\d)(?: [/|•·]|[,;]) ", 2),
        (_LEADING, rf" (?=[(\[]?{_CLOCK}\W+[^\W\d])", 3),
    ]
    for pattern, between, fewest in ways:
        parts = re.split(between, line)
        found = [x for x in map(pattern.fullmatch, parts) if x and x["title"].strip(_DASHES)]
        starts = [_seconds(match["start"]) for match in found]
        if len(found) == len(parts) >= fewest and starts == sorted(starts):
            return parts
    return [line]


def _title_alone(line: str) -> str:
    """Copied from YouTube's page, a title may come on the line after its time."""
    return "" if _LEADING.fullmatch(line) else line


def _seconds(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").split(":"))
    return sum(float(part) * 60**place for place, part in enumerate(parts))
