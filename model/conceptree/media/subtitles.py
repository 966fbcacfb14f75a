"""Subtitles, from a file or from a track, as plain lines in which each phrase comes once."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import BinaryIO, NamedTuple

import pysubs2

from conceptree.core.errors import ConceptreeError
from conceptree.core.hierarchy import TimedText
from conceptree.core.settings import Settings
from conceptree.core.text import read_text
from conceptree.media.isolation import in_child
from conceptree.media.lines import sentences
from conceptree.media.reader import Reader, packet_time
from conceptree.media.tracks import Media

_TIME = r"(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[.,:](\d{1,3})\d*)?"
_TIMING = re.compile(rf"\s*{_TIME}(?:\s*-+>\s*|,(?=\d+:\d\d:)){_TIME}(?:\s.*)?")
_MARKUP = re.compile(r"<rt\b[^<>]*>[^<>]*|</?[A-Za-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}|&#\d{9,};?")
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f]")
_SOUNDS = re.compile(r"\[[^\[\]]*\]|[♪♫]+|^\s*(?:>>+|-\s)")
_ASIDES = re.compile(r"\([^()]*\)|\*[^*]*\*|♪[^♪]*♪")
_TOUCHING = 0.25  # seconds between cues that still roll into each other
_LONGEST_WORD = 1.0
_MOST_ROLLING_ROWS = 15  # a whole screen of broadcast captions


class Cue(NamedTuple):
    """What is on screen for a while, row by row."""

    start: float
    end: float
    rows: list[str]


def read_subtitles(path: Path) -> list[TimedText]:
    """SubRip, WebVTT, SBV, SubStation, TTML and others, known by content and not by name."""
    try:
        text = read_text(path, Settings().max_subtitle_bytes)
    except ConceptreeError as error:
        code = "bad_subtitles" if error.code == "not_text" else error.code
        raise ConceptreeError(code, f"Subtitles: {error.message}") from error
    if cues := list(_timed_blocks(text)):
        return spoken_lines(cues)
    if text.lstrip().startswith("WEBVTT") and "-->" not in text:
        return []
    try:  # in a child: some of pysubs2's patterns take quadratic time, and let no thread run
        return spoken_lines(in_child(other_cues, path, text))
    except ConceptreeError as error:
        cause = "has no timed lines that can be read" if text.strip() else "is empty"
        message = f"The subtitle file {cause}. Give SubRip (.srt) or WebVTT (.vtt)."
        raise ConceptreeError("bad_subtitles", message) from error


def other_cues(file: BinaryIO, text: str) -> Iterator[Cue]:
    """The cues of any format that pysubs2 knows, less comments and drawings."""
    for event in pysubs2.SSAFile.from_string(text):
        if not event.is_comment and not re.search(r"\\p[1-9]", event.text):
            said = re.sub(r"\{[^{}]*\}", "", event.text).replace(r"\h", " ")
            yield Cue(event.start / 1000, event.end / 1000, re.split(r"\\[Nn]|\n", said))


def _timed_blocks(text: str) -> Iterator[Cue]:
    """SubRip, WebVTT and SBV. pysubs2 would read their notes, styles and cue names as speech."""
    rows = text.split("\n")
    webvtt, numbered = text.lstrip().startswith("WEBVTT"), re.match(r"\s*\d+\s*\n", text)
    timings = {}
    for at, row in enumerate(rows):
        if match := _TIMING.fullmatch(row):
            timings[at] = match
        elif "-->" in row and re.match(r"\s*-?\d+:\d", row) and any(map(str.strip, rows[at + 1 :])):
            raise ConceptreeError(
                "bad_subtitles",
                f"Line {at + 1} of the subtitles, {row.strip()[:60]!r}, is no span of time. "
                "Write it as 00:01:02,500 --> 00:01:05,000.",
            )
        elif "-->" in row and re.match(r"\s*\d+:\d", row):
            rows[at] = ""  # the file was cut short here
    for at, until in pairwise([*timings, len(rows)]):
        body = rows[at + 1 : until]
        filled = [row for row in body if row.strip()]
        if until < len(rows) and filled:
            touches_next = bool(body[-1].strip())
            named = webvtt and touches_next and len(body) > 1 and not body[-2].strip()
            if named or (filled[-1].strip().isdecimal() and (touches_next or numbered)):
                body = body[: len(body) - 1 - body[::-1].index(filled[-1])]  # the next cue's name
        said = re.split(r"\n[^\S\n]*\n(?:NOTE|STYLE|REGION)\s", "\n".join(["", *body, ""]))[0]
        times = timings[at].groups("0")
        yield Cue(_seconds(*times[:4]), _seconds(*times[4:]), said.split("\n"))


def _seconds(hours: str, minutes: str, seconds: str, fraction: str) -> float:
    return round(int(hours) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}"), 3)


def embedded_cues(file: BinaryIO, media: Media, track: int, most_bytes: int) -> Iterator[Cue]:
    """The cues of one of a file's text tracks. It decodes, so it runs through `in_child`."""
    with Reader(file, media.largest_side, media.origin) as reader:
        stream = reader.stream(track)
        for packet in reader.packets(track):
            if (most_bytes := most_bytes - packet.size) < 0:
                return
            if (start := packet_time(packet)) is None:
                continue
            end = start + float((packet.duration or 0) * packet.time_base)
            for subtitle in reader.decode(stream, packet):
                text = subtitle.dialogue.decode("utf-8", "replace")
                yield Cue(start, end, text.splitlines())


def is_spoken(text: str) -> bool:
    """Whether a line has words, and does not just name a sound, as "[Music]" does."""
    return bool(re.search(r"\w", _ASIDES.sub("", _SOUNDS.sub("", text))))


def spoken_lines(cues: Iterable[Cue]) -> list[TimedText]:
    """Cues in order, without markup, named sounds or the rows that rolling captions repeat."""
    lines: list[TimedText] = []
    before = Cue(0, 0, [])
    for start, end, raw in sorted(cues, key=lambda cue: cue.start):
        rows = [row for row in map(_plain, raw) if row]
        if not rows:
            continue
        text = _new_text(before.rows, rows) if start <= before.end + _TOUCHING else " ".join(rows)
        before = Cue(start, end, rows)
        if end <= start:  # some tools give a word no time at all
            end = start + 0.001
        if end > 0 and is_spoken(text):
            lines.append(TimedText(start=round(max(start, 0), 3), end=round(end, 3), text=text))
    word_by_word = (
        len(lines) > 3
        and median(len(line.text.split()) for line in lines) <= 2
        and median(line.end - line.start for line in lines) <= _LONGEST_WORD
    )
    if not word_by_word:
        return lines
    return sentences(line.model_copy(update={"text": f" {line.text}"}) for line in lines)


def _plain(row: str) -> str:
    text = _CONTROLS.sub("", html.unescape(_MARKUP.sub("", row)))
    return " ".join(_SOUNDS.sub(" ", text).split())


def _new_text(before: list[str], rows: list[str]) -> str:
    """What a cue adds to the one before: rows scroll up, and the last may grow word by word."""
    new = " ".join(rows) + " "
    for shared in range(min(len(before), len(rows), _MOST_ROLLING_ROWS), 0, -1):
        if new.startswith(old := " ".join(before[-shared:]) + " "):
            return new.removeprefix(old).strip()
    return new.strip()
