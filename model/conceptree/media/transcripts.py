"""What speech recognisers print and save: Whisper's own forms, and those of its usual ports."""

import csv
import io
import json
import re
from collections.abc import Iterator
from statistics import median
from typing import Any

from conceptree.core.errors import ConceptreeError
from conceptree.media.cues import Cue

_CLOCK = r"\d{1,6}(?::\d\d){0,2}(?:[.,]\d{1,20})?"
_LINE = re.compile(rf"\s*+\[\s*+({_CLOCK})s?\s*+-+>\s*+({_CLOCK})s?\s*+\](.*)")
_MEANT_AS_LINE = re.compile(r"\s*+\[[^\]]{0,40}->[^\]]{0,40}\]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
# Whisper puts the whole text first, so the head of its file may hold nothing else.
_JSON = re.compile(
    r'\s*+(?:\{\s*+"(?:(?:text|systeminfo|task)"|(?:.*")?(?:segments|transcription|chunks)"\s*:\s*\[)'
    r'|\[\s*+\{(?=[^{}]*"start"\s*:)(?=[^{}]*"text"\s*:))',
    re.DOTALL,
)
_COLUMNS = ("start", "end", "text")
_LISTS = ("segments", "transcription", "chunks")
_SHORTEST_LINE = 0.1  # seconds


def is_transcript(head: str) -> bool:
    return bool(_JSON.match(head) or _table_mark(head)) or any(map(_LINE.match, _rows(head)))


def transcript_cues(text: str, head: str) -> list[Cue]:
    """For a text whose head `is_transcript`."""
    if _JSON.match(head):
        try:
            return list(_json_cues(json.loads(text)))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            message = "The JSON is cut short, or holds no timed segments such as Whisper writes."
            raise ConceptreeError("bad_subtitles", message) from error
    mark = _table_mark(head)
    return _table_cues(text, mark) if mark else list(_printed_cues(text))


def _rows(text: str) -> list[str]:
    return _COLOUR.sub("", text).split("\n")


def _printed_cues(text: str) -> Iterator[Cue]:
    """Lines like "[00:01.000 --> 00:04.000] Chop it." The others are the program's own remarks."""
    for number, row in enumerate(_rows(text), 1):
        if line := _LINE.match(row):
            yield Cue(_seconds(line[1]), _seconds(line[2]), [line[3]])
        elif _MEANT_AS_LINE.match(row):
            raise _no_span(number, "[00:01.000 --> 00:04.000]")


def _no_span(line: int, example: str) -> ConceptreeError:
    message = f"Line {line} of the subtitles has no span of time. Write it as {example}."
    return ConceptreeError("bad_subtitles", message)


def _json_cues(saved: Any) -> Iterator[Cue]:
    if isinstance(saved, dict):
        saved = next((saved[name] for name in _LISTS if name in saved), None)
    end = 0.0
    for segment in saved:
        if "offsets" in segment:  # whisper.cpp
            times = [segment["offsets"][edge] / 1000 for edge in ("from", "to")]
        else:  # Transformers gives a pair, and no end for speech that is cut off
            times = segment.get("timestamp") or [segment["start"], segment["end"]]
        start = end if times[0] is None else float(times[0])
        end = start if times[1] is None else float(times[1])
        if not 0 <= start + end < 1e9:
            raise ValueError("no time")
        yield Cue(start, end, [segment["text"].encode(errors="replace").decode()])


def _table_mark(head: str) -> str | None:
    """The separator, if the first line is that of Whisper's TSV or whisper.cpp's CSV."""
    first = head.lstrip().partition("\n")[0].lower()
    named = ({cell.strip(' "') for cell in first.split(mark)} for mark in "\t,;")
    return next((x for x, names in zip("\t,;", named, strict=True) if names >= {*_COLUMNS}), None)


def _table_cues(text: str, mark: str) -> list[Cue]:
    bare = mark == "\t" and not text.lstrip().startswith('"')  # Whisper quotes nothing
    rows = csv.reader(
        io.StringIO(text), delimiter=mark, quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL
    )
    filled, cues = (row for row in rows if "".join(row).strip()), []
    try:
        names = [name.strip(' "').lower() for name in next(filled)]
        for row in filled:
            start, end, said = (row[names.index(name)] for name in _COLUMNS)
            cues.append(Cue(int(start) / 1000, int(end) / 1000, said.split("\n")))
    except (ValueError, LookupError, OverflowError, csv.Error) as error:
        raise _no_span(rows.line_num, "whole milliseconds") from error
    if cues and median(cue.end - cue.start for cue in cues) < _SHORTEST_LINE:
        message = "The table's times seem to be in seconds. Give milliseconds, as Whisper does."
        raise ConceptreeError("bad_subtitles", message)
    return cues


def _seconds(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * 60.0**place for place, part in enumerate(parts)), 3)
