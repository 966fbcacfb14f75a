"""A file of known times for the high concepts. Any text in it is ignored."""

import csv
import json
import math
import re
from pathlib import Path
from typing import Any

from conceptree.core.errors import ConceptreeError
from conceptree.core.settings import Settings
from conceptree.core.text import read_text

Spans = tuple[tuple[float, float], ...]
_NOT_A_SECOND = "duration|length|frame|milli|(?<![a-z])ms"
_EDGES = [
    re.compile(
        rf"(?!.*(?:{_NOT_A_SECOND}))(?:.*[\W_])?(?:{name})(?:time(?:code|stamp)?|sec\w*|[\W_].*)?"
    )
    for name in ("start|begin|from", "end|stop|to")
]
_MAY_NAME_A_START = re.compile("start|begin|from")
_NUMBER = re.compile(r"\d+(?:[.,]\d*)?(?:e[+-]?\d+)?|[.,]\d+")
_CLOCK = re.compile(r"(?:(\d{1,4}):(?=[0-5]\d:))?(\d{1,4}):([0-5]\d(?:[.,]\d+)?)")
_FRAMES = re.compile(r"\d+:\d\d:\d\d[:;]\d\d")
_JSON = re.compile(r'\[\s*(?:[\[{\]]|$|[-\d"])|\{')  # and not a title such as "[Pasta]"
_MOST_TITLE_ROWS = 100
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def read_spans(path: Path) -> dict[str | None, Spans]:
    return parse_spans(read_text(path, Settings().max_subtitle_bytes), str(path))


def parse_spans(text: str, source: str) -> dict[str | None, Spans]:
    """Spans by item id or source; under None, those that name neither.

    The text is a JSON list of `[start, end]` or `{"start", "end"}`; JSON Lines like truth.jsonl
    or the output of `analyze`; or a table. A time is in seconds, or as 1:02:03.5 or 2:03.
    """
    text = text.strip()
    try:
        if not _JSON.match(text):
            return {None: _table(text)}
        decoder, values, at = json.JSONDecoder(), [], 0
        while at < len(text):
            value, at = decoder.raw_decode(text, at)
            values.append(value)
            while text[at : at + 1].isspace():
                at += 1
        if isinstance(values[0], dict) and "start" in values[0]:
            values = [values]
        return dict(map(_entry, values))
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError, csv.Error) as error:
        cause = f"a record has no {error}" if isinstance(error, KeyError) else error
        raise ConceptreeError("bad_spans", f"Cannot read spans from {source}: {cause}.") from error


def _entry(value: Any) -> tuple[str | None, Spans]:
    name = None
    if isinstance(value, dict):
        name = value.get("id", value.get("source"))
        value = value["concepts"] if "concepts" in value else value["high"]
    pairs = [(span["start"], span["end"]) if isinstance(span, dict) else span for span in value]
    return None if name is None else str(name), tuple(_span(*pair) for pair in pairs)


def _table(text: str) -> Spans:
    """The columns that a header names as the start and the end; with no header, the first two."""
    lines = list(enumerate(text.lower().split("\n"), 1))
    # Whatever stands above the header is a title, even if it holds times.
    top = next((number for number, line in lines[:_MOST_TITLE_ROWS] if _header(line)), 1)
    rows: dict[int, list[str]] = {}
    columns, width, unread = [0, 1], 0, ""  # the header's, and a line that may be a header
    for number, line in lines[top - 1 :]:
        # The first separator that gives two times, so that a label may hold any other.
        for mark in "\t;, " if line.strip() else "":
            cells = _cells(line, mark)
            timed = [bool(_NUMBER.fullmatch(cell) or _CLOCK.fullmatch(cell)) for cell in cells]
            if max(columns) < len(cells) and all(timed[column] for column in columns):
                rows[number] = [cells[column] for column in columns]
                extra = cells[width or 3 :]
                if mark == "," and any(map(_NUMBER.fullmatch, extra)) and "." not in line:
                    raise ValueError(f"line {number} may have decimal commas. Write 4.5 for 4,5")
                if unread and not width and (any(timed[2:3]) or re.search(_NOT_A_SECOND, unread)):
                    raise ValueError(f"name the columns of seconds start and end, not {unread!r}")
                if len({":" in cell for cell in rows[number] if cell.strip("0")}) > 1 and not width:
                    raise ValueError(f"line {number} is unclear. Name the columns start and end")
                break
        else:
            if header := _header(line):
                columns, width = header
            elif _FRAMES.search(line):
                raise ValueError(f"line {number} counts frames. Write times like 1:02:03.5")
            elif re.search(r"\d", line):
                raise ValueError(
                    f"line {number} is not a start and an end, like 4.5,12 or 0:04,0:12"
                )
            else:
                unread = line.strip()[:80] or unread
    if not rows:
        raise ValueError("it has none")
    commas = [cell for row in rows.values() for cell in row if "," in cell]
    if commas and all(map(_THOUSANDS.fullmatch, commas)):
        raise ValueError(f"the comma in {commas[0]} may mark decimals or thousands. Write a point")
    return tuple(
        _span(*(cell.replace(",", ".") for cell in row), place=f"line {number}: ")
        for number, row in rows.items()
    )


def _cells(line: str, mark: str) -> list[str]:
    split = csv.reader([line], delimiter=mark, skipinitialspace=True)
    return [cell.strip() for cell in next(split, [])]


def _header(line: str) -> tuple[list[int], int] | None:
    """The columns of the start and the end, and how many there are."""
    for mark in "\t;," if _MAY_NAME_A_START.search(line) else "":
        cells = _cells(line, mark)
        named = [[at for at, c in enumerate(cells) if edge.fullmatch(c)] for edge in _EDGES]
        timed = any(_NUMBER.fullmatch(cell) or _CLOCK.fullmatch(cell) for cell in cells)
        if all(named) and named[0] != named[1] and not timed:
            return [found[0] for found in named], len(cells)
    return None


def _span(start: Any, end: Any, *, place: str = "") -> tuple[float, float]:
    if not 0 <= _seconds(start) <= _seconds(end) < math.inf:
        raise ValueError(f"{place}{start} to {end} is not a span of seconds")
    return _seconds(start), _seconds(end)


def _seconds(time: Any) -> float:
    if not (clock := isinstance(time, str) and _CLOCK.fullmatch(time)):
        return float(time)
    hours, minutes, seconds = clock.groups("0")
    return round(3600 * int(hours) + 60 * int(minutes) + float(seconds.replace(",", ".")), 6)
